"""What memory.py has a board do with the solver alone: seeded rounds through wordle32.api."""

import random

from wordle32.api import Words, feedback, load


def play(pack: str, seed: int, games: int) -> None:
    random.seed(seed)
    words = load(pack)
    for _ in range(games):
        solve(words, random.random() < 0.3)


def draw(words: Words) -> str:
    """Straight from the pack, since `game` would load code that the solver does not need."""
    pack = words._pack
    return pack.alphabet.decode(pack.word_at(random.randrange(pack.answer_count)))


def solve(words: Words, hard: bool) -> None:
    """From the solver's opener or any other, with now and then a word refused."""
    answer, guess = draw(words), draw(words)
    if random.random() < 0.3:
        guess = words.suggest((), hard).suggest[0]
    rows: list[tuple[str, str]] = []
    refused: list[str] = []
    while guess != answer:
        if rows and random.random() < 0.1:
            refused.append(guess)
        else:
            rows.append((guess, feedback(guess, answer)))
        words.fitting(rows, 20)
        guess = words.suggest(rows, hard, refused).suggest[0]

"""Replays an opening book with the firmware's rules and none of the planner's code."""

from collections import defaultdict

from wordle32.alphabet import Alphabet
from wordle32.rules import SOLVED, hard_mode_breach, score


def groups_of(guess, candidates):
    groups = defaultdict(list)
    for word in candidates:
        groups[score(guess, word)].append(word)
    return groups


def walk(book_move, candidates, hard, rows=()):
    """Yield (word, guesses). Where the book stops, a candidate has to tell the others apart.

    `book_move(rows)` is the book's guess, or None.
    """
    guess = book_move(rows)
    if guess is None:
        splitters = (w for w in candidates if len(groups_of(w, candidates)) == len(candidates))
        guess = next(splitters, None)
        assert guess is not None, f"the book stops at {len(candidates)} words after {rows}"
    assert not (hard and hard_mode_breach(guess, rows))
    for feedback, group in groups_of(guess, candidates).items():
        if feedback == SOLVED:
            yield guess, len(rows) + 1
        else:
            yield from walk(book_move, group, hard, (*rows, (guess, feedback)))


def replay(wordlist, book, hard):
    """The guesses that each answer takes."""
    alphabet = Alphabet(wordlist.letters, wordlist.folds_text())

    def book_move(rows):
        move = book
        for _, feedback in rows:
            move = move and move.replies.get(feedback)
        return move and alphabet.encode(move.guess)

    answers = [alphabet.encode(w) for tier in wordlist.tiers if tier.answers for w in tier.words]
    return {alphabet.decode(word): guesses for word, guesses in walk(book_move, answers, hard)}


def moves(book):
    yield book
    for reply in book.replies.values():
        yield from moves(reply)

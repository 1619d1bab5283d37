"""Plans a pack's opening books: the best opener and the replies to it, for both modes.

The search is limited by work done and uses integers only, so a list gives the same books on
every machine. Among equal moves it keeps the first in this order: lowest estimate, candidates
before other words, then heavier tiers, then the order of Python's strings.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from wordle32_host.errors import UsageError
from wordle32_host.words.planner.book import make_book
from wordle32_host.words.planner.lexicon import Lexicon
from wordle32_host.words.planner.search import Game
from wordle32_host.words.planner.tournament import HEATS, STEPS, Tournament, rank_openers
from wordle32_host.words.wordlist import Books, WordList

EQUAL_PENALTY = 1 << 17
"""With equal weights, no saving of guesses makes up for a lost game."""
WEIGHTED_PENALTY = 64
"""With weights, the rarest words must not dictate how the common ones are played."""


def plan(
    wordlist: WordList, opener: str | None = None, effort: int = 1, progress: bool = True
) -> Books:
    """Plan both books. `effort` multiplies the work, and the number of openers tried."""
    playable = {word for tier in wordlist.tiers if not tier.blocked for word in tier.words}
    if opener is not None and opener not in playable:
        raise UsageError(f"the opener {opener} is not among the words that the pack may suggest")
    if effort < 1:
        raise UsageError(f"the effort must be 1 or more, not {effort}")
    if not playable:
        return Books()
    with _progress(2 * STEPS, progress) as step:
        lexicon = Lexicon(wordlist, opener)
        normal, hard = _game(lexicon, hard=False), _game(lexicon, hard=True)
        ranking = rank_openers(normal)
        openers = ranking.tolist() if opener is None else [lexicon.words.index(opener)]
        books = [
            make_book(game, *Tournament(game, ranking, effort, step).run(openers))
            for game in (normal, hard)
        ]
    return Books(*books)


def best_openers(wordlist: WordList, hard: bool, progress: bool = True) -> list[str]:
    """The few openers from which `plan` would make its choice, best first."""
    with _progress(len(HEATS), progress) as step:
        lexicon = Lexicon(wordlist)
        ranking = rank_openers(_game(lexicon, hard=False))
        lines = Tournament(_game(lexicon, hard), ranking, 1, step).run_heats(ranking.tolist())
    return [lexicon.words[line.guess] for line in lines]


def _game(lexicon: Lexicon, hard: bool) -> Game:
    return Game(lexicon, hard, WEIGHTED_PENALTY if lexicon.is_weighted else EQUAL_PENALTY)


@contextmanager
def _progress(steps: int, shown: bool) -> Iterator[Callable[[], object]]:
    # Steps differ too much in length for a rate or a forecast to mean anything.
    layout = "Planning {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=steps, disable=not shown, leave=False, bar_format=layout, mininterval=0) as bar:
        yield bar.update

"""Marks each move of a game for skill and luck. docs/playing.md defines the scores."""

from __future__ import annotations

from collections import namedtuple

from ..compat import const
from ..kernels.letters import log2
from ..playout import LOSS, NO_BOUND
from ..rules import SOLVED
from ..search import MAX_PLAYED_OUT, rank
from .groups import group_sizes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..rules import Rows
    from ..solver import Solver

_TOP_SCORE = const(99)
_AMPLE_TURNS = const(7)

# `expected` and `best_expected` are the guesses still needed, this one included, in hundredths.
Move = namedtuple("Move", ("before", "after", "best", "expected", "best_expected", "skill", "luck"))


def review(solver: Solver, rows: Rows, hard: bool = False) -> Iterator[Move]:
    """A Move for each row, as it is worked out. Some word must fit all the rows."""
    for turn, (guess, feedback) in enumerate(rows):
        earlier = rows[:turn]
        advice = solver.advise(earlier, hard)
        best = advice.suggest[0]
        solver.load(earlier, hard)
        rank(solver.playout, always_the_pool=True)  # fills the pool that later guesses come from
        best_expected = _expected(solver, best)
        expected = best_expected if guess == best else _expected(solver, guess)
        # A wasted guess costs one more than the best, which is a hundred hundredths.
        skill = min(max(_TOP_SCORE - (expected - best_expected), 0), _TOP_SCORE)
        luck = _luck(solver, guess, feedback)
        after = solver.select(rows[: turn + 1]).left()
        yield Move(advice.left, after, best, expected, best_expected, skill, luck)


def _expected(solver: Solver, guess: int) -> int:
    playout = solver.playout
    if playout.total > MAX_PLAYED_OUT:
        return _estimated(solver, guess)
    playout.gather()
    cost = playout.cost(playout.entry(guess), _AMPLE_TURNS, NO_BOUND)
    guesses = 2 * playout.weight - playout.heaviest + cost % LOSS + cost // LOSS
    return (200 * guesses + playout.weight) // (2 * playout.weight)


def _estimated(solver: Solver, guess: int) -> int:
    """For too many words to play out: a group of n takes about 2 - 1/n + log2(n)/9 guesses."""
    sizes = group_sizes(solver.candidates, solver.playout.tiers, guess)
    later = sum(200 * n - 100 + n * log2(n) // 92 for n in sizes[:SOLVED] if n)
    return 100 + later // solver.playout.total


def _luck(solver: Solver, guess: int, feedback: int) -> int:
    """How often the answer would have left more to do than it did, with ties counting half."""
    weights = group_sizes(solver.candidates, solver.contenders(), guess, True)
    if not weights[feedback]:  # the answer is a word that the pack gives no chance
        weights = group_sizes(solver.candidates, solver.pack.tiers, guess)
    total = sum(weights)
    if feedback == SOLVED:
        same = weights[SOLVED]
        worse = total - same
    else:
        others = weights[:SOLVED]
        same = sum(weight for weight in others if weight == weights[feedback])
        worse = sum(weight for weight in others if weight > weights[feedback])
    return (_TOP_SCORE * (2 * worse + same) + total) // (2 * total)

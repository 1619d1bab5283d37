"""Dordle and Quordle: one guess for several boards at once."""

from __future__ import annotations

from ..compat import const
from ..rules import SOLVED, WORD_MASK, fits
from ..search import rank
from ..solver import SUGGESTIONS, Advice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..rules import Rows
    from ..solver import Solver

_NOMINEES = const(24)


def advise(solver: Solver, boards: Sequence[Rows], refused: Sequence[int] = ()) -> Advice:
    """Counts are summed over the unsolved boards; `possible` words could solve one of them."""
    boards = [rows for rows in boards if not rows or rows[-1][1] != SOLVED]
    left = likely = 0
    known = []
    for rows in boards:
        candidates = solver.select(rows, refused)
        left += candidates.left()
        likely += candidates.likely()
        if sum(candidates.count(tier) for tier in solver.contenders()) == 1:
            known.append(next(candidates.words()))
    if known:
        # Such a word must be played some time, and it tells most about the others if played now.
        suggest = sorted(set(known))
    elif boards and not boards[0]:
        suggest = solver.suggest((), False, refused)
    else:
        suggest = _best_for_all(solver, boards, refused)
    possible = [word for word in suggest if any(fits(word, rows) for rows in boards)]
    return Advice(left, likely, suggest, possible)


def _best_for_all(solver: Solver, boards: Sequence[Rows], refused: Sequence[int]) -> list[int]:
    """Each board nominates its best guesses, and those are priced on every board."""
    playout = solver.playout
    nominees = set()
    for rows in boards:
        if not solver.load(rows, False, refused):
            return []
        leaders = rank(playout, always_the_pool=True)
        for at in range(1, min(len(leaders), 2 * _NOMINEES), 2):
            nominees.add(leaders[at] & WORD_MASK)
    prices = dict.fromkeys(nominees, 0)
    for rows in boards:
        solver.load(rows, False, refused)
        # Per unit of weight, so that each board counts alike. A sample has its share of it.
        weight = playout.weight * playout.count // playout.total
        for word in nominees:
            prices[word] += playout.ranking.price(playout.entry(word), playout.count) * 64 // weight
    return [word for _, word in sorted((prices[word], word) for word in nominees)[:SUGGESTIONS]]

"""Spots hard-mode guesses that can lock a player into a family of words, such as -ight."""

from __future__ import annotations

from ..compat import const
from ..rules import MAX_TURNS, SOLVED
from .groups import answer_tiers, group_sizes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..rules import Rows
    from ..solver import Solver


def is_trap(solver: Solver, rows: Rows, word: int) -> bool:
    """Whether four greens could leave more answers than turns, where the solver's move cannot.

    Openers are exempt: nearly any of them meets some family, and very seldom.
    """
    if not 0 < len(rows) < MAX_TURNS - 1 or not _risks_a_family(solver, rows, word):
        return False
    best = solver.suggest(rows, True)[0]
    return not _risks_a_family(solver, rows, best)


def _risks_a_family(solver: Solver, rows: Rows, word: int) -> bool:
    candidates = solver.select(rows)
    sizes = group_sizes(candidates, answer_tiers(candidates), word)
    turns_after = MAX_TURNS - len(rows) - 1
    return any(sizes[SOLVED - 2 * 3**position] > turns_after for position in range(5))

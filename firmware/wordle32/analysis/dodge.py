"""Absurdle: an opponent with no fixed answer, and how to corner it."""

from __future__ import annotations

from ..buffers import zeros
from ..compat import const
from ..kernels.tallying import tally_feedbacks
from ..rules import GREEN, SOLVED, WORD_MASK, YELLOW, score_all
from ..search import rank
from ..solver import SUGGESTIONS
from .groups import answer_tiers, count_marks, group_sizes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..rules import Rows
    from ..solver import Advice, Solver


def dodge(solver: Solver, rows: Rows, guess: int) -> int:
    """The feedback that keeps most answers; of equals, the one with fewest greens, then yellows."""
    candidates = solver.select(rows)
    sizes = group_sizes(candidates, answer_tiers(candidates), guess)
    largest = max(sizes)
    return min(
        (count_marks(feedback, GREEN), count_marks(feedback, YELLOW), feedback)
        for feedback in range(SOLVED + 1)
        if sizes[feedback] == largest
    )[2]


def advise(solver: Solver, rows: Rows, refused: Sequence[int] = ()) -> Advice:
    """The guesses whose largest group is smallest, since the opponent keeps that one."""
    solver.select(rows, refused)
    tiers = solver.contenders()
    if not tiers or (rows and rows[-1][1] == SOLVED):
        return solver.advice(rows, refused, [])
    playout = solver.playout
    playout.load(solver.candidates, [tier for tier in tiers if tier.answers] or tiers, False)
    leaders = rank(playout)
    ranked = []
    for at in range(1, len(leaders), 2):
        score_all(leaders[at], playout.ranking.words, 0, playout.count, playout.feedbacks)
        largest = tally_feedbacks(zeros("I", SOLVED + 1), playout.feedbacks, playout.count, 1)
        ranked.append((largest, at))
    ranked.sort()
    return solver.advice(rows, refused, [leaders[at] & WORD_MASK for _, at in ranked[:SUGGESTIONS]])

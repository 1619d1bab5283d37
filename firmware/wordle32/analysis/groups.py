"""How a guess divides the words that fit."""

from __future__ import annotations

from ..buffers import zeros
from ..compat import const
from ..kernels.tallying import tally_feedbacks
from ..rules import SOLVED, WORD_LENGTH, mark_at, score_all

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence

    from ..candidates import Candidates
    from ..pack import Tier


def group_sizes(
    candidates: Candidates, tiers: Sequence[Tier], guess: int, weighted: bool = False
) -> array[int]:
    """By feedback: how many of the candidates in `tiers` give it, or else what they weigh."""
    sizes = zeros("I", SOLVED + 1)
    for tier in tiers:
        amount = (tier.weight or 1) if weighted else 1
        for count in candidates.blocks((tier,)):
            score_all(guess, candidates.pack.block, 0, count, candidates.feedbacks)
            tally_feedbacks(sizes, candidates.feedbacks, count, amount)
    return sizes


def answer_tiers(candidates: Candidates) -> list[Tier]:
    return [tier for tier in candidates.pack.tiers if tier.answers]


def count_marks(feedback: int, mark: int) -> int:
    return sum(mark_at(feedback, i) == mark for i in range(WORD_LENGTH))

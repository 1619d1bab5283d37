"""What a strategy is told, and the little that the strategies have in common."""

from __future__ import annotations

from ..compat import const
from ..rules import WORD_MASK

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Iterable, Iterator

    from ..rules import Rows
    from ..solver import Solver

_FEW = const(10)


class Situation:
    """The rows so far and the `count` words left: the answers that fit, or else other words."""

    def __init__(self, solver: Solver, rows: Rows) -> None:
        self.solver, self.rows = solver, rows
        tiers = solver.contenders()
        self._tiers = [tier for tier in tiers if tier.answers] or tiers
        self.count = sum(solver.candidates.count(tier) for tier in self._tiers)

    def runs(self) -> Iterator[array[int]]:
        """The words left, as the kernels' entries, a few hundred at a time."""
        for count in self.solver.candidates.blocks(self._tiers):
            yield self.solver.pack.block[:count]

    def entries(self) -> Iterator[int]:
        for run in self.runs():
            yield from run

    def entries_avoiding_repeats(self) -> Iterator[int]:
        """A repeated letter wastes a tile, so such words wait until few are left, or no others."""
        found = False
        if self.count > _FEW:
            for entry in self.entries():
                if not _repeats_a_letter(entry):
                    found = True
                    yield entry
        if not found:
            yield from self.entries()


def _repeats_a_letter(word: int) -> bool:
    a, b, c, d, e = word >> 20 & 31, word >> 15 & 31, word >> 10 & 31, word >> 5 & 31, word & 31
    return a in (b, c, d, e) or b in (c, d, e) or c in (d, e) or d == e


def cheapest(
    entries: Iterable[int], price: Callable[[int], int], count: int, ideal: int | None = None
) -> list[int]:
    """The `count` words of lowest price. Ties go by entry: candidates, heavier tiers, alphabet.

    A word may come twice. Given an `ideal` price, it stops at enough words as cheap as that.
    """
    leaders: list[tuple[int, int]] = []
    for entry in entries:
        cost = price(entry)
        if len(leaders) == count and cost > leaders[-1][0]:
            continue
        if all((entry ^ other) & WORD_MASK for _, other in leaders):
            leaders = sorted(leaders + [(cost, entry)])[:count]
        if len(leaders) == count and leaders[-1][0] == ideal:
            break
    return [entry & WORD_MASK for _, entry in leaders]

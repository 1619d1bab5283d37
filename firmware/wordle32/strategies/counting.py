"""`frequency`, `positional` and `rescored`: the word that is made of the commonest letters.

A common letter would count twice if repeated, so all three avoid repeats while many words are left.
"""

from __future__ import annotations

from ..buffers import zeros
from ..compat import const
from ..kernels.letters import tally_letters
from .situation import cheapest

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterable, Iterator

    from ..pack import Pack
    from .situation import Situation

_LETTERS = const(32)
_TABLE_SIZE = const(160)  # 32 letters for each position, the last position first


def common_letters(situation: Situation, count: int) -> list[int]:
    table = _count_letters(_whole_list(situation.solver.pack))
    totals = [
        sum(table[at] for at in range(letter, _TABLE_SIZE, _LETTERS)) for letter in range(_LETTERS)
    ]
    ranks = [sum(other < total for other in totals) for total in totals]
    for at in range(_TABLE_SIZE):
        table[at] = ranks[at % _LETTERS]
    return _highest_sums(situation, table, count)


def common_places(situation: Situation, count: int) -> list[int]:
    table = _count_letters(_whole_list(situation.solver.pack))
    return _highest_sums(situation, table, count)


def common_places_left(situation: Situation, count: int) -> list[int]:
    return _highest_sums(situation, _count_letters(situation.runs()), count)


def _whole_list(pack: Pack) -> Iterator[array[int]]:
    for tier in pack.tiers:
        if tier.answers:
            for block in tier.blocks:
                yield pack.block[: pack.read_block(block)]


def _count_letters(runs: Iterable[array[int]]) -> array[int]:
    """How many of the words have each letter at each position."""
    table = zeros("I", _TABLE_SIZE)
    tallies = zeros("I", _TABLE_SIZE + _LETTERS)
    equal_weights = bytearray(b"\1" * 16)
    for run in runs:
        tally_letters(tallies, run, 0, len(run), equal_weights)
        for at in range(_TABLE_SIZE):
            table[at] += tallies[at]
    return table


def _highest_sums(situation: Situation, table: array[int], count: int) -> list[int]:
    def price(word: int) -> int:
        total = 0
        for row in range(0, _TABLE_SIZE, _LETTERS):
            total += table[row + (word & 31)]
            word >>= 5
        return -total

    return cheapest(situation.entries_avoiding_repeats(), price, count)

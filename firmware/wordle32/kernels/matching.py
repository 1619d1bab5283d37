"""The kernel that finds many words at once. Only a player who keeps past answers loads it."""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr8, ptr32

FOUND = const(1 << 25)
_WORD = const(0x1FFFFFF)


@micropython.viper
def find_listed(
    listed: ptr32, size: int, words: ptr32, count: int, bits: ptr8, first_bit: int
) -> int:
    """Set the bit of each entry that is among the sorted `listed` words, and mark that FOUND.

    Returns how many were found.
    """
    found = 0
    for i in range(count):
        word = words[i] & _WORD
        low = 0
        high = size - 1
        while low < high:
            middle = (low + high) >> 1
            if listed[middle] & _WORD < word:
                low = middle + 1
            else:
                high = middle
        if listed[low] == word:
            listed[low] = word | FOUND
            bits[(first_bit + i) >> 3] |= 1 << ((first_bit + i) & 7)
            found += 1
    return found

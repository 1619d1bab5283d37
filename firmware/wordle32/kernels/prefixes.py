"""Finds the letters that continue a word, for a display's letter wheel."""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr32


@micropython.viper
def tally_next_letters(
    tallies: ptr32, entries: ptr32, count: int, prefix: int, length: int, weight: int
) -> int:
    """Add `weight` to the letter that follows, for each word that starts with `prefix`."""
    shift = 20 - 5 * length
    for i in range(count):
        start = (entries[i] & 0x1FFFFFF) >> shift
        if start >> 5 == prefix:
            tallies[start & 31] += weight
    return 0

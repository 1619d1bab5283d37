"""The kernels that count: each feedback's words, and the letters that continue a word."""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr8, ptr16, ptr32

_FEEDBACKS = const(243)
_LOGARITHMS = const(512)


@micropython.viper
def tally_feedbacks(sizes: ptr32, feedbacks: ptr8, words: ptr32, count: int, weights: ptr8) -> int:
    """Add each entry's weight, by its grade, to the size of its feedback. Returns the largest."""
    largest = 0
    for i in range(count):
        size = sizes[feedbacks[i]] + weights[words[i] >> 25]
        sizes[feedbacks[i]] = size
        if size > largest:
            largest = size
    return largest


@micropython.viper
def drain_groups(sizes: ptr32, logs: ptr16) -> int:
    """Sum size times log2(size) over the groups, in 1024ths, and leave them all empty.

    `logs` has the logarithms of sizes under 512. The sum of 65,535 words is just under 2**30.
    """
    total = 0
    for feedback in range(_FEEDBACKS):
        size = sizes[feedback]
        if size:
            sizes[feedback] = 0
            halvings = 0
            while size >> halvings >= _LOGARITHMS:
                halvings += 1
            total += size * (logs[size >> halvings] + (halvings << 10))
    return total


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

"""Counts feedbacks, for the modes that need the size of every group."""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr8, ptr32


@micropython.viper
def tally_feedbacks(sizes: ptr32, feedbacks: ptr8, count: int, amount: int) -> int:
    """Add `amount` to the size of each of the first `count` feedbacks. Returns the largest."""
    largest = 0
    for i in range(count):
        size = sizes[feedbacks[i]] + amount
        sizes[feedbacks[i]] = size
        if size > largest:
            largest = size
    return largest

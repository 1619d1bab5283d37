"""Measures how unevenly a guess has split the candidates, for the entropy strategy."""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr16, ptr32

_FEEDBACKS = const(243)
_LOGARITHMS = const(512)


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

"""Arrays of zeros, made without a list of that length on the way."""

from __future__ import annotations

from array import array


def zeros(typecode: str, count: int) -> array[int]:
    """`typecode` is "H" for a kernel's ptr16 and "I" for its ptr32."""
    # MicroPython sizes the array once from a range's length. From bytes it would briefly need
    # twice the memory.
    numbers = array(typecode, range(count))
    for i in range(count):
        numbers[i] = 0
    return numbers

"""Logarithms without floats, which differ between a board and a computer."""


def log2(number: int) -> int:
    """1024 times the base-2 logarithm of a positive integer, at most two too low."""
    whole = 0
    while number >> whole + 1:
        whole += 1
    # Squaring a mantissa in [1, 2) doubles its logarithm, which brings up the next binary digit.
    mantissa = number << 14 - whole if whole < 14 else number >> whole - 14
    result = whole
    for _ in range(10):
        mantissa = mantissa * mantissa >> 14
        digit = mantissa >> 15
        mantissa >>= digit
        result = result << 1 | digit
    return result

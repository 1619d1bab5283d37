"""A quick guess at a word's worth: the information in each of its letters, taken one by one."""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr8, ptr16, ptr32

_ANYWHERE = const(160)  # tables have 32 letters for each position, then the same again


@micropython.viper
def log2(number: int) -> int:
    """1024 times the logarithm, or up to two less. Floats differ between boards and computers."""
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


@micropython.viper
def tally_letters(tallies: ptr32, words: ptr32, start: int, end: int, weights: ptr8) -> int:
    """Weigh the words that have each letter at each position, and anywhere. Returns the total."""
    for i in range(_ANYWHERE + 32):
        tallies[i] = 0
    total = 0
    for i in range(start, end):
        word = words[i]
        weight = weights[word >> 25]
        total += weight
        seen = 0
        row = 0
        while row < _ANYWHERE:
            letter = word & 31
            tallies[row + letter] += weight
            if not seen >> letter & 1:
                seen |= 1 << letter
                tallies[_ANYWHERE + letter] += weight
            word >>= 5
            row += 32
    return total


@micropython.viper
def rate_letters(entropy: ptr8, tallies: ptr32, scale: int, gains: ptr8) -> int:
    """Turn tallies into the information of each letter at each position.

    A tally times `scale`, less 21 bits, is its share in 256ths, and `entropy` holds -p log p for
    those, scaled so that three of them fit a byte. The first half of `gains` is for a letter's
    first use (green, yellow or grey), the second for a repeat (green or not).
    """
    for letter in range(32):
        present = (tallies[_ANYWHERE + letter] * scale + 0x100000) >> 21
        grey = entropy[256 - present]
        i = letter
        while i < _ANYWHERE:
            green = (tallies[i] * scale + 0x100000) >> 21
            gain = entropy[green]
            gains[i] = gain + entropy[present - green] + grey
            gains[i + _ANYWHERE] = gain + entropy[256 - green]
            i += 32
    return 0


@micropython.viper
def keep_promising(
    gains: ptr8,
    scores: ptr16,
    words: ptr32,
    start: int,
    end: int,
    best: ptr32,
    size: int,
    vacant: int,
) -> int:
    """Merge words[start:end] into best[vacant:size], keeping those whose letters gain most.

    `best` and `scores` form a heap with the weakest on top. It fills from the bottom, so it is in
    order by the time that it is full. Returns how many places are still vacant.
    """
    for i in range(start, end):
        word = words[i]
        # Unrolled, because this runs for every word of the dictionary.
        a = word & 31
        b = word >> 5 & 31
        c = word >> 10 & 31
        d = word >> 15 & 31
        e = word >> 20 & 31
        seen = 1 << a
        score = gains[a] + gains[b + (192 if seen >> b & 1 else 32)]
        seen |= 1 << b
        score += gains[c + (224 if seen >> c & 1 else 64)]
        seen |= 1 << c
        score += gains[d + (256 if seen >> d & 1 else 96)]
        seen |= 1 << d
        score += gains[e + (288 if seen >> e & 1 else 128)]

        if vacant:
            vacant -= 1
        elif score <= scores[0]:
            continue
        hole = vacant
        child = hole * 2 + 1
        while child < size:
            if child + 1 < size and scores[child + 1] < scores[child]:
                child += 1
            if scores[child] >= score:
                break
            scores[hole] = scores[child]
            best[hole] = best[child]
            hole = child
            child = hole * 2 + 1
        scores[hole] = score
        best[hole] = word
    return vacant

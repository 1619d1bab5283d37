"""The kernels that weigh guesses: quickly, by each letter's information, and then exactly, by the
groups that a guess's feedback tells apart.
"""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr8, ptr16, ptr32

_ANYWHERE = const(160)  # tables have 32 letters for each position, then the same again
_SOLVED = const(242)
_BASE = const(243)  # the slot after the bins
_NO_BOUND = const(0x3F000000)

# The parts of a tariff.
_BY_GREENS = const(0)
_BY_LIT = const(32)
_MISS = const(64)
_JOIN = const(65)


@micropython.viper
def log2(number: int) -> int:
    """1024 times the logarithm, or up to two less. Floats differ between boards and computers."""
    whole = 0
    while number >> (whole + 1):
        whole += 1
    # Squaring a mantissa in [1, 2) doubles its logarithm, which brings up the next binary digit.
    mantissa = number << (14 - whole) if whole < 14 else number >> (whole - 14)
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


@micropython.viper
def rank_guesses(
    spots: ptr16,
    words: ptr32,
    start: int,
    end: int,
    guesses: ptr32,
    first: int,
    last: int,
    in_base_3: ptr8,
    bins: ptr16,
    weights: ptr8,
    tariff: ptr8,
    logs: ptr8,
    leaders: ptr32,
    places: int,
) -> int:
    """Price guesses[first:last] against words[start:end], and keep the cheapest in `leaders`.

    The words are in order, heaviest first. For each unit of its weight, a word that joins a group
    of k costs the tariff's `join` plus a slope times logs[k]. The slope depends on which letters
    are green and lit. A guess pays `miss` for each unit that it weighs less than the first word.

    `leaders` has a count, the least price wanted, then up to `places` pairs of price and guess,
    cheapest first. `spots` is 32 zeros, and is left so. Returns the work done, in pairs scored.
    """
    work = 0
    heaviest = weights[words[start] >> 25]
    join = tariff[_JOIN] * 4
    base = bins[_BASE]
    for g in range(first, last):
        guess = guesses[g]
        bound = _NO_BOUND
        if leaders[0] == places:
            bound = leaders[places * 2]
            if guess > leaders[places * 2 + 1]:
                bound -= 1
        price = (heaviest - weights[guess >> 25]) * tariff[_MISS]
        if price > bound:
            continue

        # Bins count up from a base that rises with each guess, which saves clearing them.
        if base > 60000:
            base = 0
            for i in range(_BASE):
                bins[i] = 0

        # This is score_words again, unrolled, with green bits above lit bits in one key.
        a = guess >> 20 & 31
        b = guess >> 15 & 31
        c = guess >> 10 & 31
        d = guess >> 5 & 31
        e = guess & 31
        spots[a] = 0x021
        spots[b] |= 0x042
        spots[c] |= 0x084
        spots[d] |= 0x108
        spots[e] |= 0x210
        repeats = spots[b] & 1 | spots[c] & 3 | spots[d] & 7 | spots[e] & 15

        i = start
        while i < end:
            word = words[i]
            i += 1
            key = (
                spots[word >> 20 & 31] & 0x03F
                | spots[word >> 15 & 31] & 0x05F
                | spots[word >> 10 & 31] & 0x09F
                | spots[word >> 5 & 31] & 0x11F
                | spots[word & 31] & 0x21F
            )
            if key & repeats:
                green = key >> 5
                key = green * 33
                shift = 20
                while shift >= 0:
                    if not green & 1:
                        dark = spots[word >> shift & 31] & (key ^ 31) & 31
                        key |= dark & (32 - dark)
                    green >>= 1
                    shift -= 5
            feedback = in_base_3[key & 31] + in_base_3[key >> 5]
            size = bins[feedback] - base
            if size <= 0:
                bins[feedback] = base + 1
                continue
            bins[feedback] = base + size + 1
            slope = tariff[_BY_GREENS + (key >> 5)] + tariff[_BY_LIT + (key & 31)]
            price += (join + (slope * logs[size if size < 127 else 127] >> 4)) * weights[word >> 25]
            if price > bound:
                break
        work += i - start + 2
        spots[a] = spots[b] = spots[c] = spots[d] = spots[e] = 0

        # A dictionary word that turns out to be a candidate has had its turn as one.
        seen_before = guess >> 29 if bins[_SOLVED] > base else 0
        base += end - start
        if price > bound or price < leaders[1] or seen_before:
            continue
        if leaders[0] < places:
            leaders[0] += 1
        at = leaders[0] * 2
        while at > 2 and (
            leaders[at - 2] > price or (leaders[at - 2] == price and leaders[at - 1] > guess)
        ):
            leaders[at] = leaders[at - 2]
            leaders[at + 1] = leaders[at - 1]
            at -= 2
        leaders[at] = price
        leaders[at + 1] = guess
    bins[_BASE] = base
    return work


@micropython.viper
def sort_groups(feedbacks: ptr8, words: ptr32, start: int, end: int, weights: ptr8) -> int:
    """Shell-sort entries by feedback, then value. Returns the weight of all but groups' firsts."""
    gap = (end - start) >> 2 | 1
    while gap:
        for i in range(start + gap, end):
            feedback = feedbacks[i]
            word = words[i]
            hole = i
            other = i - gap
            while other >= start and (
                feedbacks[other] > feedback
                or (feedbacks[other] == feedback and words[other] > word)
            ):
                feedbacks[hole] = feedbacks[other]
                words[hole] = words[other]
                hole = other
                other -= gap
            feedbacks[hole] = feedback
            words[hole] = word
        gap = (gap * 3 >> 3) | 1 if gap > 1 else 0

    followers = 0
    for i in range(start + 1, end):
        if feedbacks[i] == feedbacks[i - 1]:
            followers += weights[words[i] >> 25]
    return followers


@micropython.viper
def end_of_grades(words: ptr32, start: int, end: int, stop: int) -> int:
    """Where, in sorted entries, the grades below `stop` end."""
    while start < end and words[start] >> 25 < stop:
        start += 1
    return start


@micropython.viper
def next_group(feedbacks: ptr8, start: int, end: int) -> int:
    """The next run of three or more equal feedbacks, as its start << 12 | its end, or 0."""
    while start < end:
        stop = start + 1
        while stop < end and feedbacks[stop] == feedbacks[start]:
            stop += 1
        if stop - start > 2:
            return start << 12 | stop
        start = stop
    return 0

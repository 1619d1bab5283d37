"""Splits candidates into the groups that a guess's feedback tells apart, and prices the split."""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr8, ptr16, ptr32

_ALL_GREEN = const(1023)  # a group's key here is five green bits above five lit bits
_BASE = const(1024)  # the slot after the bins
_NO_BOUND = const(0x3F000000)


@micropython.viper
def rank_guesses(
    spots: ptr16,
    words: ptr32,
    start: int,
    end: int,
    guesses: ptr32,
    first: int,
    last: int,
    bins: ptr16,
    weights: ptr8,
    steps: ptr16,
    last_step: int,
    leaders: ptr32,
    places: int,
) -> int:
    """Price guesses[first:last] against words[start:end], heaviest first, and keep the cheapest.

    A word that joins a group of k costs its weight times steps[k]. A guess also pays steps[0]
    for each unit of weight by which it is less likely than the likeliest candidate.
    `leaders` holds a count, a gap, then up to `places` pairs of price and guess, cheapest first.
    Returns the work done, in guess and word pairs.
    """
    work = 0
    heaviest = weights[words[start] >> 25]
    base = bins[_BASE]
    for g in range(first, last):
        guess = guesses[g]
        bound = _NO_BOUND
        if leaders[0] == places:
            bound = leaders[places * 2]
            if guess > leaders[places * 2 + 1]:
                bound -= 1
        price = (heaviest - weights[guess >> 25]) * steps[0]
        if price > bound:
            continue

        # Bins count up from a base that rises with each guess, which saves clearing them.
        if base > 60000:
            base = 0
            for i in range(_BASE):
                bins[i] = 0

        # As in score_words, but with the positions in both halves of a key.
        repeats = 0
        bit = 33
        shift = 0
        while shift < 25:
            letter = guess >> shift & 31
            repeats |= spots[letter]
            spots[letter] |= bit
            bit <<= 1
            shift += 5

        i = start
        while i < end:
            word = words[i]
            i += 1
            key = (
                spots[word & 31] & 0x03F
                | spots[word >> 5 & 31] & 0x05F
                | spots[word >> 10 & 31] & 0x09F
                | spots[word >> 15 & 31] & 0x11F
                | spots[word >> 20 & 31] & 0x21F
            )
            if key & repeats:
                green = key >> 5
                key = green * 33
                shift = 0
                while shift < 25:
                    if not green & 1:
                        dark = spots[word >> shift & 31] & (key ^ 31) & 31
                        key |= dark & (32 - dark)
                    green >>= 1
                    shift += 5
            size = bins[key] - base
            if size <= 0:
                bins[key] = base + 1
                continue
            bins[key] += 1
            price += steps[size if size < last_step else last_step] * weights[word >> 25]
            if price > bound:
                break
        work += i - start + 2

        spots[guess & 31] = 0
        spots[guess >> 5 & 31] = 0
        spots[guess >> 10 & 31] = 0
        spots[guess >> 15 & 31] = 0
        spots[guess >> 20 & 31] = 0

        # A dictionary word that turns out to be a candidate has had its turn as one.
        seen_before = guess >> 28 if bins[_ALL_GREEN] > base else 0
        base += end - start
        if price > bound or seen_before:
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
        gap = gap * 3 >> 3 | 1 if gap > 1 else 0

    followers = 0
    for i in range(start + 1, end):
        if feedbacks[i] == feedbacks[i - 1]:
            followers += weights[words[i] >> 25]
    return followers


@micropython.viper
def next_group(feedbacks: ptr8, start: int, end: int, least: int) -> int:
    """The next run of at least `least` equal feedbacks, as its size << 12 | its start, or 0."""
    while start < end:
        stop = start + 1
        while stop < end and feedbacks[stop] == feedbacks[start]:
            stop += 1
        if stop - start >= least:
            return (stop - start) << 12 | start
        start = stop
    return 0

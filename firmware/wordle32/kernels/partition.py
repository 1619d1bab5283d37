"""Splits candidates into the groups that a guess's feedback tells apart, and prices the split."""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr8, ptr16, ptr32

_SOLVED = const(242)
_BASE = const(243)  # the slot after the bins
_NO_BOUND = const(0x3F000000)

# The parts of a tariff.
_BY_GREENS = const(0)
_BY_LIT = const(32)
_MISS = const(64)
_JOIN = const(65)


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
        seen_before = guess >> 28 if bins[_SOLVED] > base else 0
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
        gap = gap * 3 >> 3 | 1 if gap > 1 else 0

    followers = 0
    for i in range(start + 1, end):
        if feedbacks[i] == feedbacks[i - 1]:
            followers += weights[words[i] >> 25]
    return followers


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

"""Picks words out of a decoded block: by the candidates' bit set, by feedback or by value."""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr8, ptr32

_WORD = const(0x1FFFFFF)
_WORD_AND_TIER = const(0xFFFFFFF)


@micropython.viper
def find_word(words: ptr32, count: int, word: int) -> int:
    """Where `word` is among the first `count` entries, or -1."""
    for i in range(count):
        if words[i] & _WORD == word:
            return i
    return -1


@micropython.viper
def take_members(bits: ptr8, words: ptr32, count: int, offset: int, places: ptr8) -> int:
    """Move the entries whose bit is set to the front as candidates, and say how many there are.

    The block's bits begin at byte `offset`. `places` gets the position that each came from.
    """
    taken = 0
    for byte in range((count + 7) >> 3):
        members = bits[offset + byte]
        i = byte << 3
        while members and i < count:
            if members & 1:
                words[taken] = words[i] & _WORD_AND_TIER
                places[taken] = i
                taken += 1
            members >>= 1
            i += 1
    return taken


@micropython.viper
def keep_matching(
    feedbacks: ptr8, words: ptr32, places: ptr8, count: int, mask: int, wanted: int
) -> int:
    """Keep the entries, and their places, whose feedback under `mask` is `wanted`."""
    kept = 0
    for i in range(count):
        if feedbacks[i] & mask == wanted:
            words[kept] = words[i]
            places[kept] = places[i]
            kept += 1
    return kept


@micropython.viper
def store_members(bits: ptr8, places: ptr8, count: int, offset: int) -> int:
    """Leave set, of a block's 256 bits, only those that `places` names."""
    for byte in range(32):
        bits[offset + byte] = 0
    for i in range(count):
        place = places[i]
        bits[offset + (place >> 3)] |= 1 << (place & 7)
    return count


@micropython.viper
def copy_sample(source: ptr32, count: int, seen: int, total: int, target: ptr32, size: int) -> int:
    """Copy this run's part of an even sample, of `size` entries out of `total`, into `target`.

    `seen` entries came before this run. Returns how many have been seen after it.
    """
    # Viper's division calls the runtime, so find the place in `target` by subtracting.
    at = 0
    credit = seen * size
    while credit >= total:
        credit -= total
        at += 1
    for i in range(count):
        credit += size
        if credit >= total and at < size:
            credit -= total
            target[at] = source[i]
            at += 1
    return seen + count

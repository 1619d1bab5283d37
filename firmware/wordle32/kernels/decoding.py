"""Turns one compressed block of a pack into words. docs/pack-format.md describes the bits."""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr8, ptr16, ptr32

_LONGEST_CODE = const(12)
_CODE_SLOTS = const(26)  # of `limits`, for each code: a pair for each length, and a stop


@micropython.viper
def decode_block(
    limits: ptr16,
    data: ptr8,
    size: int,
    symbols: ptr8,
    step_code: int,
    letters: ptr32,
    key: int,
    tag: int,
    words: ptr32,
    count: int,
) -> int:
    """Fill `words`, starting from the first word's `key`, and mark each with `tag`.

    Returns the last key, or -1 unless `size` bytes hold exactly `count` valid words. The data may
    be anything: this is also how a pack is checked. `data` needs two spare bytes after `size`.
    """
    end = size << 3
    bit = 0
    done = 0
    while key >> 25 == 0:
        word = (
            letters[key & 31]
            | letters[(key >> 5 & 31) + 32]
            | letters[(key >> 10 & 31) + 64]
            | letters[(key >> 15 & 31) + 96]
            | letters[(key >> 20) + 128]
        )
        if word >> 25:  # a rank that no letter has
            return -1
        words[done] = word | tag
        done += 1
        if done == count:
            return key if (bit + 7) >> 3 == size else -1

        # One symbol says which letter steps up and how far; one more follows per letter below it.
        code = step_code
        while code >= 0:
            if bit >= end:
                return -1
            at = bit >> 3
            window = (data[at] << 16 | data[at + 1] << 8 | data[at + 2]) >> (12 - (bit & 7)) & 4095
            slot = code * _CODE_SLOTS
            length = 1
            while window >= limits[slot]:
                slot += 2
                length += 1
            if length > _LONGEST_CODE:
                return -1
            bit += length
            symbol = symbols[(limits[slot + 1] + (window >> (_LONGEST_CODE - length))) & 4095]
            if code == step_code:
                code = symbol >> 5
                key = ((key >> code * 5) + (symbol & 31)) << code * 5
            else:
                key |= symbol << code * 5
            code -= 1
    return -1

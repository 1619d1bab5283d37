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
    word = 0
    for position in range(5):
        word |= letters[position * 32 + (key >> position * 5 & 31)]
    step_slots = step_code * _CODE_SLOTS
    bits = held = at = done = 0  # `bits` has `held` bits that were read from before data[at]

    while word >> 25 == 0:  # a rank that no letter has sets a higher bit
        words[done] = word | tag
        done += 1
        if done == count:
            return key if at - (held >> 3) == size else -1

        # One symbol says which letter steps up and how far; one more follows per letter below it.
        first_slot = step_slots
        position = -1
        while position:
            while held < _LONGEST_CODE:
                if at > size + 1:
                    return -1
                bits = (bits & 4095) << 8 | data[at]
                at += 1
                held += 8
            window = bits >> (held - _LONGEST_CODE) & 4095
            slot = first_slot
            while window >= limits[slot]:
                slot += 2
            unused = _LONGEST_CODE - 1 - ((slot - first_slot) >> 1)
            if unused < 0:
                return -1
            held += unused - _LONGEST_CODE
            rank = symbols[(limits[slot + 1] + (window >> unused)) & 4095]

            if position < 0:
                position = rank >> 5
                shift = position * 5
                key = (key >> shift) + (rank & 31)
                if key & 31 < rank & 31:  # it stepped past the last rank
                    return -1
                rank = key & 31
                key <<= shift
                word &= (1 << 20 - shift) - 1
            else:
                position -= 1
                key |= rank << position * 5
            word |= letters[position * 32 + rank]
            first_slot = (position - 1) * _CODE_SLOTS
    return -1

"""The hot loops. One source runs as viper machine code on a board and as plain Python elsewhere.

This module has those that read a pack: they decode a block, score it, and pick words out of it.
`guesses` has the search's, and `tallies` those that count.

Kernels use only pointers, integers and constants of their own module, so they allocate nothing
and call nothing. Viper checks no bounds: every index here is masked, or limited by the caller.
Never load from a constant index over 255: mpy-cross 1.29 miscompiles that for Xtensa.

They work on *entries*: a word in bits 0 to 24 (five bits a letter, the first letter highest), its
*grade* in bits 25 to 28, and bit 29 set unless it is a candidate. A grade is twice the word's tier,
or an odd number for a past answer. So in ascending order candidates come first, then heavier words,
then the alphabet. That order breaks every tie in the solver.
"""

from __future__ import annotations

from array import array

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr8, ptr16, ptr32

BLOCK_WORDS = const(256)  # so that a word's place in its block fits a byte
_WORD = const(0x1FFFFFF)
_LONGEST_CODE = const(12)
_SHORT_CODE = const(5)
# `codes` has this many for each: by its first five bits, a short code's length and symbol; then for
# the longer ones, a pair for each length, and a stop.
_CODE_SLOTS = const(48)
_FIRST_PAIR = const(32)
_LAST_ENDING = const(1023)


def zeros(typecode: str, count: int) -> array[int]:
    """A buffer for a kernel: `typecode` is "H" for its ptr16 and "I" for its ptr32."""
    # MicroPython sizes the array once from a range's length. From bytes it would briefly need
    # twice the memory.
    return clear(array(typecode, range(count)))


def clear(numbers: array[int]) -> array[int]:
    for i in range(len(numbers)):
        numbers[i] = 0
    return numbers


@micropython.viper
def decode_block(
    codes: ptr16,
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
    be anything: this is also how a pack is checked. `data` needs four spare bytes after `size`.
    docs/formats.md describes the bits.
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
            if held < _LONGEST_CODE:
                if at > size + 2:
                    return -1
                bits = (bits & 4095) << 16 | data[at] << 8 | data[at + 1]
                at += 2
                held += 16
            rank = codes[first_slot + (bits >> (held - _SHORT_CODE) & 31)]
            if rank:
                held -= rank >> 8
                rank &= 255
            else:
                window = bits >> (held - _LONGEST_CODE) & 4095
                slot = first_slot + _FIRST_PAIR
                unused = _LONGEST_CODE - _SHORT_CODE - 1
                while window >= codes[slot]:
                    slot += 2
                    unused -= 1
                if unused < 0:
                    return -1
                held += unused - _LONGEST_CODE
                rank = symbols[(codes[slot + 1] + (window >> unused)) & 4095]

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


@micropython.viper
def rule_out_blocks(
    wanted: ptr8, first_keys: ptr32, tiers: ptr8, count: int, letters: ptr32, banned: ptr8
) -> int:
    """Clear wanted[block] if, by the index alone, all its words end in `banned` letters.

    That has 32 flags for the fourth letter, then 32 for the last. A key's top ten bits rank those.
    """
    for block in range(count):
        ending = first_keys[block] >> 15
        last = _LAST_ENDING
        if block + 1 < count and tiers[block + 1] == tiers[block]:
            last = first_keys[block + 1] >> 15
        while wanted[block]:
            fifth = letters[128 + (ending >> 5)]
            fourth = letters[96 + (ending & 31)]
            if fifth >> 25 or banned[32 + (fifth & 31)]:
                ending |= 31
            elif not (fourth >> 25 or banned[fourth >> 5 & 31]):
                break
            ending += 1
            if ending > last:
                wanted[block] = 0
    return count


@micropython.viper
def score_words(
    spots: ptr32, words: ptr32, start: int, end: int, guess: int, in_base_3: ptr8, feedbacks: ptr8
) -> int:
    """Write the feedback that `guess` gets from each of words[start:end].

    `spots` is scratch for 32. `in_base_3` rereads five bits as five ternary digits.
    """
    # For each letter, where the guess has it: bit 0 is the first position.
    for letter in range(32):
        spots[letter] = 0
    repeats = 0
    for position in range(5):
        letter = guess >> (20 - position * 5) & 31
        repeats |= spots[letter]
        spots[letter] |= 1 << position

    for i in range(start, end):
        word = words[i]
        first = spots[word >> 20 & 31]
        second = spots[word >> 15 & 31]
        third = spots[word >> 10 & 31]
        fourth = spots[word >> 5 & 31]
        fifth = spots[word & 31]
        green = first & 1 | second & 2 | third & 4 | fourth & 8 | fifth & 16
        lit = first | second | third | fourth | fifth
        if lit & repeats:
            # Greens come first. Each other letter of the word lights the leftmost dark copy.
            lit = green
            for position in range(5):
                if not green >> position & 1:
                    dark = spots[word >> (20 - position * 5) & 31] & (lit ^ 31)
                    lit |= dark & (32 - dark)
        feedbacks[i] = in_base_3[lit] + in_base_3[green]
    return end


@micropython.viper
def keep_legal(tallies: ptr32, words: ptr32, start: int, end: int, guess: int, marks: int) -> int:
    """Swap the words that hard mode allows after one row to the front; return where they end.

    `marks` has two bits a position, the last position lowest. `tallies` is scratch for 32.
    """
    # Each revealed letter gets a 4-bit counter, set to reach 8 when a word has enough copies.
    for letter in range(32):
        tallies[letter] = 0
    fixed = 0
    counters = 0x88888
    for position in range(5):
        mark = marks >> position * 2 & 3
        letter = guess >> position * 5 & 31
        if mark == 2:
            fixed |= 31 << position * 5
        if mark:
            if not tallies[letter]:
                tallies[letter] = 1 << position * 4
            counters -= tallies[letter]

    kept = start
    for i in range(start, end):
        word = words[i]
        if (word ^ guess) & fixed:
            continue
        reached = (
            counters
            + tallies[word >> 20 & 31]
            + tallies[word >> 15 & 31]
            + tallies[word >> 10 & 31]
            + tallies[word >> 5 & 31]
            + tallies[word & 31]
        )
        if reached & 0x88888 == 0x88888:
            words[i] = words[kept]
            words[kept] = word
            kept += 1
    return kept


@micropython.viper
def find_word(words: ptr32, count: int, word: int) -> int:
    """Where `word` is among the first `count` entries, or -1."""
    for i in range(count):
        if words[i] & _WORD == word:
            return i
    return -1


@micropython.viper
def drop_word(words: ptr32, count: int, word: int) -> int:
    """Take `word` out of the first `count` entries, and return how many are left."""
    kept = 0
    for i in range(count):
        if words[i] & _WORD != word:
            words[kept] = words[i]
            kept += 1
    return kept


@micropython.viper
def keep_matching(feedbacks: ptr8, words: ptr32, count: int, mask: int, wanted: int) -> int:
    """Keep the entries whose feedback under `mask` is `wanted`, and return how many."""
    kept = 0
    for i in range(count):
        if feedbacks[i] & mask == wanted:
            words[kept] = words[i]
            kept += 1
    return kept


@micropython.viper
def regrade(words: ptr32, count: int, bits: ptr8, first_bit: int, grade: int) -> int:
    """Give `grade` to the entries whose bit is set."""
    for i in range(count):
        bit = first_bit + i
        if bits[bit >> 3] >> (bit & 7) & 1:
            words[i] = words[i] & _WORD | grade << 25
    return count


@micropython.viper
def tally_grades(counts: ptr16, words: ptr32, count: int) -> int:
    for i in range(count):
        counts[words[i] >> 25 & 15] += 1
    return count


@micropython.viper
def copy_grades(source: ptr32, count: int, lowest: int, stop: int, target: ptr32, at: int) -> int:
    """Copy the entries of range(lowest, stop)'s grades to target[at:]; return where they end."""
    for i in range(count):
        grade = source[i] >> 25
        if grade >= lowest and grade < stop:  # viper cannot chain comparisons
            target[at] = source[i]
            at += 1
    return at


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

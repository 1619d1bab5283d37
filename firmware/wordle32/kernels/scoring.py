"""Wordle's two rules, a run of words at a time: what a guess scores, and what hard mode allows."""

from __future__ import annotations

from ..compat import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..compat import ptr8, ptr32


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

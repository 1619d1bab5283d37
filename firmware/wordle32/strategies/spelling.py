"""`alphabetical` and `distance`: choices that look at nothing but the word itself."""

from __future__ import annotations

from ..compat import const
from ..rules import WORD_LENGTH, WORD_MASK, letter_at
from .situation import cheapest

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .situation import Situation

# log2 of 1 to 10 in 4096ths. Products' logarithms add up exactly, so equal distances stay equal.
_ONE = const(4096)
_LOG2 = (0, 0, 4096, 6492, 8192, 9511, 10588, 11499, 12288, 12984, 13607)


def first_in_order(situation: Situation, count: int) -> list[int]:
    return cheapest(situation.entries(), lambda entry: entry & WORD_MASK, count)


def furthest(situation: Situation, count: int) -> list[int]:
    if not situation.rows:  # there is no guess to be far from yet
        from .counting import common_letters

        return common_letters(situation, count)
    previous = situation.rows[-1][0]
    return cheapest(situation.entries(), lambda entry: -entropy_ncd(previous, entry), count)


def entropy_ncd(first: int, second: int) -> int:
    """The normalised compression distance in 4096ths, with entropy standing in for a compressor."""
    one = [letter_at(first, i) for i in range(WORD_LENGTH)]
    other = [letter_at(second, i) for i in range(WORD_LENGTH)]
    smaller, larger = sorted((_size(one), _size(other)))
    return (_size(one + other) - smaller) * _ONE // larger


def _size(letters: list[int]) -> int:
    """One plus the entropy of five or ten letters, in 40960ths of a bit."""
    surprise = sum(_LOG2[len(letters)] - _LOG2[letters.count(letter)] for letter in letters)
    return 10 * _ONE + surprise * 10 // len(letters)

"""The rules of Wordle.

A word is an integer: five 5-bit letter numbers, the first letter highest. A feedback is five marks
as a base-3 number, the first mark highest. A row is a guessed word and its feedback. On a board
these are small integers, which take no heap.
"""

from __future__ import annotations

from .buffers import zeros
from .compat import const
from .kernels.scoring import keep_legal, score_words

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import TypeAlias

    from .compat import ptr8, ptr32

    Row: TypeAlias = tuple[int, int]
    Rows: TypeAlias = Sequence[Row]

WORD_LENGTH = const(5)
WORD_MASK = const(0x1FFFFFF)  # takes the word out of a kernel's entry
MAX_TURNS = const(6)
GREY = const(0)
YELLOW = const(1)
GREEN = const(2)
SOLVED = const(242)

_PLACE_VALUES = (81, 27, 9, 3, 1)
# Five bits, the first position lowest, reread as five ternary digits.
IN_BASE_3 = bytearray(1)
for _value in _PLACE_VALUES:
    IN_BASE_3.extend(bytes(_value + lower for lower in IN_BASE_3))
_scratch = zeros("I", 32)
_one_word = zeros("I", 1)
_one_feedback = bytearray(1)


def letter_at(word: int, position: int) -> int:
    return word >> (20 - 5 * position) & 31


def mark_at(feedback: int, position: int) -> int:
    return feedback // _PLACE_VALUES[position] % 3


def feedback_of(marks: Iterable[int]) -> int:
    feedback = 0
    for mark in marks:
        feedback = feedback * 3 + mark
    return feedback


def format_feedback(feedback: int) -> str:
    return "".join("-=+"[mark_at(feedback, i)] for i in range(WORD_LENGTH))


def score(guess: int, answer: int) -> int:
    """The feedback for `guess`. Greens are given out first, then yellows from the left."""
    _one_word[0] = answer
    score_all(guess, _one_word, 0, 1, _one_feedback)
    return _one_feedback[0]


def score_all(guess: int, answers: ptr32, start: int, end: int, feedbacks: ptr8) -> None:
    """Set feedbacks[i] to the score of `guess` against answers[i], from `start` to `end`."""
    score_words(_scratch, answers, start, end, guess, IN_BASE_3, feedbacks)


def fits(word: int, rows: Rows) -> bool:
    """Whether `word` could be the answer."""
    return all(score(guess, word) == feedback for guess, feedback in rows)


def keep_legal_words(words: ptr32, start: int, end: int, guess: int, feedback: int) -> int:
    """Move the words that hard mode allows after one row to the front; return where they end."""
    marks = 0
    for place_value in _PLACE_VALUES:
        marks = marks << 2 | feedback // place_value % 3
    return keep_legal(_scratch, words, start, end, guess, marks) if marks else end

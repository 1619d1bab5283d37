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
IN_BASE_3 = bytearray(
    sum(_PLACE_VALUES[i] for i in range(WORD_LENGTH) if bits >> i & 1) for bits in range(32)
)
_spots = bytearray(32)
_tallies = zeros("I", 32)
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
    score_words(_spots, answers, start, end, guess, IN_BASE_3, feedbacks)


def fits(word: int, rows: Rows) -> bool:
    """Whether `word` could be the answer."""
    return all(score(guess, word) == feedback for guess, feedback in rows)


def is_possible(guess: int, feedback: int) -> bool:
    """Whether any five letters, a word or not, would give `guess` this feedback."""
    letters = [letter_at(guess, i) for i in range(WORD_LENGTH)]
    marks = [mark_at(feedback, i) for i in range(WORD_LENGTH)]
    open_letters = [letters[i] for i in range(WORD_LENGTH) if marks[i] != GREEN]
    for letter in open_letters:
        its_marks = [marks[i] for i in range(WORD_LENGTH) if letters[i] == letter]
        # A yellow needs a place to move to, and never follows a grey copy of itself.
        if its_marks.count(YELLOW) > len(open_letters) - open_letters.count(letter):
            return False
        if GREY in its_marks and YELLOW in its_marks[its_marks.index(GREY) :]:
            return False
    return True


def keep_legal_words(words: ptr32, start: int, end: int, guess: int, feedback: int) -> int:
    """Move the words that hard mode allows after one row to the front; return where they end."""
    marks = 0
    for place_value in _PLACE_VALUES:
        marks = marks << 2 | feedback // place_value % 3
    return keep_legal(_tallies, words, start, end, guess, marks) if marks else end


def hard_mode_breach(word: int, rows: Rows) -> tuple[int, int, int] | None:
    """Why hard mode refuses `word`: (letter, its position or -1, copies needed). None if legal.

    Greens must stay and revealed letters must be reused. A yellow may stay put, a grey may return.
    """
    letters = [letter_at(word, i) for i in range(WORD_LENGTH)]
    for guess, feedback in rows:
        revealed = []
        for i in range(WORD_LENGTH):
            letter, mark = letter_at(guess, i), mark_at(feedback, i)
            if mark == GREEN and letters[i] != letter:
                return letter, i, 1
            if mark != GREY:
                revealed.append(letter)
        for letter in revealed:
            if letters.count(letter) < revealed.count(letter):
                return letter, -1, revealed.count(letter)
    return None

"""The rules of Wordle.

A word is an integer: five 5-bit letter numbers, the first letter highest. A feedback is five marks
as a base-3 number, the first mark highest. A row is a guessed word and its feedback. On a board
these are small integers, which take no heap.
"""

from __future__ import annotations

from .compat import const
from .errors import InputError
from .kernels import keep_legal, score_words, zeros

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
MARK_SPELLINGS = "-=+byg012xyg.=+_"  # each way to write a mark, in turn for grey, yellow and green

_PLACE_VALUES = const((81, 27, 9, 3, 1))
# Five bits, the first position lowest, reread as five ternary digits.
IN_BASE_3 = bytearray(1)
for _value in _PLACE_VALUES:
    IN_BASE_3.extend(bytes(_value + lower for lower in IN_BASE_3))
_scratch = zeros("I", 32)
_one_word = zeros("I", 1)
_one_feedback = bytearray(1)


def letter_at(word: int, position: int) -> int:
    return word >> (20 - 5 * position) & 31


def letters_of(word: int) -> list[int]:
    return [word >> 20 & 31, word >> 15 & 31, word >> 10 & 31, word >> 5 & 31, word & 31]


def word_of(letters: Iterable[int]) -> int:
    word = 0
    for letter in letters:
        word = word << 5 | letter
    return word


def mark_at(feedback: int, position: int) -> int:
    return feedback // _PLACE_VALUES[position] % 3


def marks_of(feedback: int) -> list[int]:
    return [feedback // 81, feedback // 27 % 3, feedback // 9 % 3, feedback // 3 % 3, feedback % 3]


def feedback_of(marks: Iterable[int]) -> int:
    feedback = 0
    for mark in marks:
        feedback = feedback * 3 + mark
    return feedback


def format_feedback(feedback: int) -> str:
    return "".join(["-=+"[mark] for mark in marks_of(feedback)])


def read_feedbacks(text: str, count: int) -> list[int]:
    """Read `count` feedbacks. Spaces may come between marks, but no group may span two."""
    marks: list[int] = []
    in_step = True
    for group in text.split():
        if group.lower().strip(MARK_SPELLINGS):
            raise InputError(f"'{group}' is not feedback. Use + green, = yellow, - grey.")
        room = WORD_LENGTH - len(marks) % WORD_LENGTH
        in_step &= len(group) <= room or (room == WORD_LENGTH and len(group) % room == 0)
        marks += [MARK_SPELLINGS.index(mark) % 3 for mark in group.lower()]
    if count == 1 and len(marks) != WORD_LENGTH:
        raise InputError(f"Feedback has five marks, like --=-+, and that has {len(marks)}.")
    if len(marks) != count * WORD_LENGTH or not in_step:
        raise InputError(f"Give five marks for each of the {count} unsolved boards, in order.")
    return [feedback_of(marks[i : i + WORD_LENGTH]) for i in range(0, len(marks), WORD_LENGTH)]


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


def is_solved(rows: Rows) -> bool:
    return len(rows) > 0 and rows[-1][1] == SOLVED


def is_possible(guess: int, feedback: int) -> bool:
    """Whether any five letters, a word or not, would give `guess` this feedback."""
    tiles = list(zip(letters_of(guess), marks_of(feedback)))
    open_letters = [letter for letter, mark in tiles if mark != GREEN]
    for letter in open_letters:
        its_marks = [mark for other, mark in tiles if other == letter]
        # A yellow needs a place to move to, and never follows a grey copy of itself.
        if its_marks.count(YELLOW) > len(open_letters) - open_letters.count(letter):
            return False
        if GREY in its_marks and YELLOW in its_marks[its_marks.index(GREY) :]:
            return False
    return True


def letter_marks(rows: Rows) -> dict[int, int]:
    """The best mark that each letter has had so far, as the game's keyboard shows it."""
    best: dict[int, int] = {}
    for word, feedback in rows:
        for letter, mark in zip(letters_of(word), marks_of(feedback)):
            best[letter] = max(best.get(letter, GREY), mark)
    return best


def hard_mode_breach(word: int, rows: Rows) -> tuple[int, int, int] | None:
    """Why hard mode refuses `word`: (letter, its position or -1, copies needed). None if legal.

    Greens must stay and revealed letters must be reused. A yellow may stay put, a grey may return.
    """
    letters = letters_of(word)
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


def check_hard_mode(word: int, rows: Rows, letter_names: str) -> None:
    breach = hard_mode_breach(word, rows)
    if breach:
        letter, position, copies = letter_names[breach[0]], breach[1], breach[2]
        if position >= 0:
            raise InputError(f"Hard mode: letter {position + 1} must be {letter}.")
        amount = ("", "two ", "three ", "four ", "five ")[copies - 1]
        raise InputError(f"Hard mode: the word must contain {amount}{letter}.")


def keep_legal_words(words: ptr32, start: int, end: int, guess: int, feedback: int) -> int:
    """Move the words that hard mode allows after one row to the front; return where they end."""
    marks = 0
    for place_value in _PLACE_VALUES:
        marks = marks << 2 | feedback // place_value % 3
    return keep_legal(_scratch, words, start, end, guess, marks) if marks else end

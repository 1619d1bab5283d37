"""Why a row or a guess cannot stand. Only commands ask, so this need not stay in memory."""

from __future__ import annotations

from .compat import const
from .rules import GREEN, GREY, WORD_LENGTH, YELLOW, letter_at, mark_at

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .rules import Rows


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

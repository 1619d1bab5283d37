"""Reading rows in the forms that people type them, and checking that they can be true."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..rules import SOLVED, WORD_LENGTH, feedback_of, fits, format_feedback

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..alphabet import Alphabet
    from ..rules import Rows
    from ..session import Reply, Session

# Each way to write a mark, in turn for grey, yellow and green.
_MARKS = "-=+byg012xyg.=+_"
_SYMBOLS = "-=+012._"
_LONGEST_WORD = const(10)  # characters: five letters, each with a combining accent


def split_row(text: str) -> tuple[str, str]:
    """Split a line into its word and its marks. Either may be empty."""
    text = text.replace(",", " ").replace(":", " ").replace(";", " ").strip()
    if not text.lower().strip(_MARKS + " "):
        return "", text
    word, _, marks = text.partition(" ")
    bare_word = word.rstrip(_SYMBOLS)
    if len(word) > WORD_LENGTH:  # crane--=--
        return bare_word, (word[len(bare_word) :] + " " + marks).strip()
    return word, marks.strip()


def read_word(alphabet: Alphabet, text: str) -> int:
    if len(text) > _LONGEST_WORD:
        raise InputError(f"A word has five letters, and that has {len(text)}.")
    return alphabet.encode(text)


def read_feedbacks(text: str, count: int) -> list[int]:
    """Read `count` feedbacks. Spaces may come between marks, but no group may span two."""
    marks: list[int] = []
    in_step = True
    for group in text.split():
        if group.lower().strip(_MARKS):
            raise InputError(f"'{group}' is not feedback. Use + green, = yellow, - grey.")
        room = WORD_LENGTH - len(marks) % WORD_LENGTH
        in_step &= len(group) <= room or (room == WORD_LENGTH and len(group) % room == 0)
        marks.extend(_MARKS.index(mark) % 3 for mark in group.lower())
    if count == 1 and len(marks) != WORD_LENGTH:
        raise InputError(f"Feedback has five marks, like --=-+, and that has {len(marks)}.")
    if len(marks) != count * WORD_LENGTH or not in_step:
        raise InputError(f"Give five marks for each of the {count} unsolved boards, in order.")
    return [feedback_of(marks[i : i + WORD_LENGTH]) for i in range(0, len(marks), WORD_LENGTH)]


def check_possible(alphabet: Alphabet, word: int, feedback: int) -> None:
    from ..legality import is_possible

    if not is_possible(word, feedback):
        row = f"{format_feedback(feedback)} for {alphabet.decode(word)}"
        raise InputError(f"No word can give {row}. Check the marks.")


def check_hard_mode(alphabet: Alphabet, word: int, rows: Rows) -> None:
    from ..legality import hard_mode_breach

    breach = hard_mode_breach(word, rows)
    if breach:
        letter, position, copies = alphabet.letters[breach[0]], breach[1], breach[2]
        if position >= 0:
            raise InputError(f"Hard mode: letter {position + 1} must be {letter}.")
        amount = ("", "two ", "three ", "four ", "five ")[copies - 1]
        raise InputError(f"Hard mode: the word must contain {amount}{letter}.")


def find_conflict(session: Session, rows: Rows, refused: list[int]) -> Reply | None:
    """The error for rows that no word fits, or None if some word does."""
    word, feedback = rows[-1]
    # A solved row may name a word that the pack lacks.
    if (feedback == SOLVED and fits(word, rows)) or session.solver.select(rows, refused).left():
        return None
    from .conflict import explain_conflict

    return explain_conflict(session.solver, rows)

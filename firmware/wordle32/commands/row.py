"""A move in a solver round: a word, its feedback, both, or `0` for a word that was refused."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from . import position
from .parse import (
    check_hard_mode,
    check_possible,
    find_conflict,
    read_feedbacks,
    read_word,
    split_row,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..round import Round
    from ..session import Reply, Session

_BYTES_FOR_ROWS = const(96)  # in the saved round, where a row takes 4 and 1 for each board
_MAX_REFUSED = const(50)


def take_row(session: Session, round_: Round, line: str) -> Reply:
    if round_.state != "playing":
        raise InputError("This round is solved. /solve starts another, /review looks back at it.")
    text, marks = split_row(line)
    if not (text or marks):
        raise InputError("Type a word and its feedback, like crane --=-+.")
    if not text and not round_.guesses and len(round_.grid) < round_.grid_rows:
        from .share import add_grid_rows

        return add_grid_rows(session, round_, marks)
    word = read_word(session.pack.alphabet, text.rstrip("!")) if text else _meant_word(round_)
    if marks == "0":
        return _refuse(session, round_, word)
    if session.in_hard_mode():
        check_hard_mode(session.pack.alphabet, word, round_.boards[0])
    turn = len(round_.guesses)
    if marks:
        return _add_row(session, round_, word, read_feedbacks(marks, len(round_.open_boards())))
    if turn < len(round_.grid):
        return _add_row(session, round_, word, [round_.grid[turn]])
    round_.pending = word
    text = session.pack.alphabet.decode(word)
    return {"pending": text, "message": f"Now the feedback for {text}, like --=-+."}


def _meant_word(round_: Round) -> int:
    """The word that bare feedback is about."""
    if round_.pending is not None:
        return round_.pending
    if not (round_.advice and round_.advice.suggest):
        raise InputError("No word was suggested. Type the word you played, then its feedback.")
    return int(round_.advice.suggest[0])


def _refuse(session: Session, round_: Round, word: int) -> Reply:
    if len(round_.refused) >= _MAX_REFUSED:
        raise InputError(f"That game has refused {_MAX_REFUSED} words. Try another word list.")
    if word in round_.guesses:
        raise InputError("That word has been played already, so the game knows it.")
    steps = round_.steps if word in round_.refused else round_.steps + [(word, [])]
    session.round = changed = round_.with_steps(steps)
    message = f"Leaving out {session.pack.alphabet.decode(word)}."
    if not session.solver.select(changed.boards[changed.open_boards()[0]], changed.refused).left():
        message += " No other word in this list fits; /undo goes back."
    return position(message)


def _add_row(session: Session, round_: Round, word: int, feedbacks: list[int]) -> Reply:
    most_rows = _BYTES_FOR_ROWS // (4 + len(round_.boards))
    if len(round_.guesses) >= most_rows:
        raise InputError(f"A round holds at most {most_rows} rows. /solve starts another.")
    for feedback in feedbacks:
        check_possible(session.pack.alphabet, word, feedback)
    changed = round_.with_steps(round_.steps + [(word, feedbacks)])
    for board in round_.open_boards():
        conflict = find_conflict(session, changed.boards[board], changed.refused)
        if conflict:
            if len(changed.boards) > 1:
                conflict["board"] = board + 1
                conflict["error"] = f"Board {board + 1}: {conflict['error']}"
            if round_.guesses:
                conflict["error"] += " This one was not added; /undo takes back the one before."
            return conflict
    session.round = changed
    return position(_remark(session, changed, word))


def _remark(session: Session, round_: Round, word: int) -> str:
    if round_.state == "won":
        return f"Solved in {len(round_.guesses)}!"
    if session.pack.find(word) < 0:
        return f"{session.pack.alphabet.decode(word)} is not in this list; your game may know it."
    return "Now the next word." if len(round_.guesses) < len(round_.grid) else ""

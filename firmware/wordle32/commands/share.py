"""Share grids: /share prints one, and a pasted one supplies the feedback for a round."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..legality import hard_mode_breach
from ..round import Round
from ..rules import MAX_TURNS, SOLVED, WORD_LENGTH, format_feedback, mark_at
from . import no_argument, position
from .parse import read_feedbacks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..game import Game
    from ..rules import Rows
    from ..session import Reply, Session

_SQUARES = ("⬛", "🟨", "🟩")
_HIGH_CONTRAST_SQUARES = ("⬛", "🟦", "🟧")


def do_share(session: Session, argument: str) -> Reply:
    no_argument(argument)
    mode = session.mode
    if not mode.guesses or (mode.state == "playing" and len(mode.guesses) < mode.turn_limit):
        raise InputError("There is a grid to share once the game is over.")
    squares = _HIGH_CONTRAST_SQUARES if session.contrast else _SQUARES
    lines = [_heading(session, mode)]
    for first in range(0, len(mode.boards), 2):  # two boards abreast
        pair = mode.boards[first : first + 2]
        lines.append("")
        for turn in range(max(len(rows) for rows in pair)):
            lines.append(" ".join(_row_of_squares(rows, turn, squares) for rows in pair))
    return {"share": (line for line in lines), "text": lines}


def do_grid(session: Session, argument: str) -> Reply:
    no_argument(argument)
    return _await_grid(session, _grid_round(MAX_TURNS, session.hard), "", "A grid.")


def read_header(session: Session, line: str) -> Reply:
    """A line like `Wordle 1,010 X/6*`. The rows may follow on the same line."""
    before, _, rest = line.partition("/6")
    title, _, result = before.rpartition(" ")
    if not title or result not in ("1", "2", "3", "4", "5", "6", "X", "x"):
        raise InputError("That is not a share grid's heading, which is like Wordle 1,010 4/6.")
    lost, hard, puzzle = result in "Xx", rest.startswith("*"), _puzzle_number(title)
    message = "A grid" if puzzle is None else f"Puzzle {puzzle}"
    message += (", lost" if lost else f", won in {result}") + (", hard mode." if hard else ".")
    round_ = _grid_round(MAX_TURNS if lost else int(result), hard)
    reply = _await_grid(session, round_, rest.lstrip("*").strip(), message)
    reply.update(puzzle=puzzle, lost=lost, hard=hard)
    return reply


def add_grid_rows(session: Session, round_: Round, marks: str) -> Reply:
    _extend_grid(round_, marks)
    if len(round_.grid) < round_.grid_rows:
        return {"grid": [format_feedback(feedback) for feedback in round_.grid]}
    return position(_next_step(round_))


def _grid_round(rows: int, hard: bool) -> Round:
    round_ = Round("wordle", [])
    round_.grid_rows, round_.grid_hard = rows, hard
    return round_


def _await_grid(session: Session, round_: Round, marks: str, message: str) -> Reply:
    if marks:
        _extend_grid(round_, marks)
    session.round, session.solving = round_, True
    return position(f"{message} {_next_step(round_)}")


def _extend_grid(round_: Round, marks: str) -> None:
    grid = round_.grid + read_feedbacks(marks, max(1, len(marks.replace(" ", "")) // WORD_LENGTH))
    if len(grid) > round_.grid_rows or SOLVED in grid[:-1]:
        raise InputError("That is more rows than this grid has.")
    round_.grid = grid
    if grid[-1] == SOLVED:
        round_.grid_rows = len(grid)


def _next_step(round_: Round) -> str:
    if len(round_.grid) < round_.grid_rows:
        return "Paste its rows."
    return "Now type the words that were played, one to a line."


def _puzzle_number(title: str) -> int | None:
    """The number in a title, however the locale groups its thousands."""
    for separator in (",", ".", "'", "’", "#"):
        title = title.replace(separator, "")
    digits = "".join(part for part in title.split() if not part.strip("0123456789"))
    return int(digits) if 0 < len(digits) < 11 else None


def _heading(session: Session, mode: Game | Round) -> str:
    parts = ["Wordle" if mode.solving and mode.kind == "wordle" else "wordle32"]
    if mode.kind not in ("wordle", "daily"):
        parts.append(mode.kind)
    if mode.kind == "daily":
        from .dates import format_date

        parts.append(format_date(session.game.number))
    elif not mode.solving and mode.kind != "absurdle":
        parts.append(str(session.game.number))
    rows = mode.boards[0]
    kept_to_hard = not any(hard_mode_breach(rows[i][0], rows[:i]) for i in range(len(rows)))
    won = mode.state == "won" and len(mode.guesses) <= mode.turn_limit
    result = f"{len(mode.guesses) if won else 'X'}/{mode.turn_limit}"
    parts.append(result + ("*" if session.in_hard_mode() and kept_to_hard else ""))
    return " ".join(parts)


def _row_of_squares(rows: Rows, turn: int, squares: tuple[str, ...]) -> str:
    if turn >= len(rows):
        return "⬜" * WORD_LENGTH
    return "".join(squares[mark_at(rows[turn][1], i)] for i in range(WORD_LENGTH))

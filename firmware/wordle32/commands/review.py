"""/review: each move's skill and luck, with a remark. docs/playing.md defines the scores."""

from __future__ import annotations

from ..analysis.review import review
from ..compat import const
from ..errors import InputError
from ..rules import format_feedback
from . import read_number

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..analysis.review import Move
    from ..rules import Rows
    from ..session import Reply, Session
    from ..solver import Solver

_COLUMNS = "{:<3}{:<7}{:<7}{:>13}  {:>8}  {:<7}{:>8}  {:>5}  {:>4}"


def do_review(session: Session, argument: str) -> Reply:
    """With several boards, the argument picks the one to review as if it had been alone."""
    mode = session.mode
    board = read_number(argument, 1, len(mode.boards)) if argument else 1
    if not mode.solving and mode.state == "playing":
        raise InputError("A review would spoil this game. Finish it first, or /giveup.")
    given = 1 if mode.kind == "drill" else 0
    if len(mode.guesses) <= given:
        raise InputError("There are no moves to review.")
    reply = review_rows(session.solver, mode.boards[board - 1], session.in_hard_mode(), given)
    if len(mode.boards) > 1:
        reply["board"] = board
        reply["message"] = f"Board {board}, as if it were alone. /review N shows another."
    return reply


def review_rows(solver: Solver, rows: Rows, hard: bool, given: int = 0) -> Reply:
    """The first `given` rows were not the player's choice, and are left out."""
    if not solver.select(rows).left():
        raise InputError("The answer is not in this word list, so the moves cannot be judged.")
    marked = list(review(solver, rows, hard))
    moves = [_describe(solver, rows[: turn + 1], move) for turn, move in enumerate(marked)][given:]
    reply: Reply = {"moves": moves}
    for score in ("skill", "luck"):
        reply[score] = (2 * sum(move[score] for move in moves) + len(moves)) // (2 * len(moves))
    reply["text"] = _table(reply)
    return reply


def _describe(solver: Solver, rows: Rows, move: Move) -> Reply:
    from .remarks import remark

    alphabet = solver.pack.alphabet
    return {
        "turn": len(rows),
        "guess": alphabet.decode(rows[-1][0]),
        "feedback": format_feedback(rows[-1][1]),
        "before": move.before,
        "after": move.after,
        "best": alphabet.decode(move.best),
        "expected": move.expected / 100,
        "best_expected": move.best_expected / 100,
        "skill": move.skill,
        "luck": move.luck,
        "remark": remark(alphabet, rows, move),
    }


def _table(reply: Reply) -> Iterator[str]:
    yield _COLUMNS.format(
        "", "guess", "marks", "words left", "expected", "solver", "expected", "skill", "luck"
    )
    for move in reply["moves"]:
        yield _COLUMNS.format(
            move["turn"],
            move["guess"],
            move["feedback"],
            f"{move['before']} > {move['after']}",
            f"{move['expected']:.2f}",
            move["best"],
            f"{move['best_expected']:.2f}",
            move["skill"],
            move["luck"],
        )
        yield "   " + move["remark"]
    yield f"Skill {reply['skill']}, luck {reply['luck']}, out of 99."

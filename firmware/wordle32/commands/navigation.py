"""/show and /resume."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..round import Round
from ..rules import format_feedback
from . import introduce, no_argument, read_choice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Reply, Session


def do_show(session: Session, argument: str) -> Reply:
    no_argument(argument)
    reply = introduce()
    if not session.solving and session.game.state != "playing":
        from .ending import outcome

        reply["message"] = outcome(session)
    decode = session.pack.alphabet.decode
    reply["turns"] = session.mode.turn_limit
    reply["rows"] = [
        [decode(word) + ":" + format_feedback(feedback) for word, feedback in rows]
        for rows in session.mode.boards
    ]
    return reply


def do_resume(session: Session, argument: str) -> Reply:
    wanted = read_choice(argument, ("game", "round"))
    if wanted == "game" and session.game.state != "playing":
        from .practice import do_play

        return do_play(session, "")
    if wanted == "round" and not (session.round and session.round.state == "playing"):
        session.round = Round("wordle", [])
    if not (wanted or session.round):
        raise InputError("There is no solver round to go back to. /solve starts one.")
    session.solving = wanted == "round" if wanted else not session.solving
    return do_show(session, "")

"""/show and /resume: where things stand, and what to type next."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..round import Round
from ..rules import format_feedback
from .parse import no_argument, read_choice
from .position import enter_round, in_hard_mode, position

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..session import Reply, Session


def do_show(session: Session, argument: str) -> Reply:
    no_argument(argument, "show")
    reply = introduce(session)
    decode = session.pack.alphabet.decode
    reply["turns"] = session.mode.turn_limit
    reply["rows"] = [
        [decode(word) + ":" + format_feedback(feedback) for word, feedback in rows]
        for rows in session.mode.boards
    ]
    return reply


def do_resume(session: Session, argument: str) -> Reply:
    wanted = read_choice(argument, "resume", ("", "game", "round"))
    round_ = session.round
    if wanted == "round" and not (round_ and round_.state == "playing"):
        round_ = Round("wordle", [])
    if wanted == "game" or (not wanted and session.solving):
        if wanted and session.game.state != "playing":
            from .practice import do_play

            return do_play(session, "")
        session.solving = False
    elif round_:
        enter_round(session, round_)
    else:
        raise InputError("There is no solver round to go back to. /solve starts one.")
    return do_show(session, "")


def introduce(session: Session, message: str = "") -> Reply:
    """The position, with enough words for someone who has just sat down."""
    reply = position(session, message)
    reply["text"] = _guide_round(session, reply) if session.solving else _guide_game(session)
    return reply


def _guide_game(session: Session) -> Iterator[str]:
    game = session.game
    if game.state != "playing":
        from .guess import outcome

        yield outcome(session, game) + " /play starts another game; /help lists the rest."
        return
    words = {1: "the five-letter word", 2: "two words at once", 4: "four words at once"}
    turns = game.turn_limit - len(game.guesses)
    hard = ", hard mode" if in_hard_mode(session, game) else ""
    yield f"Find {words[len(game.boards)]}. Type a guess ({turns} left{hard})."
    yield "Marks: + right place, = elsewhere in the word, - not in it."
    yield "/hint helps, /solve is for a game you play elsewhere, /help lists the rest."


def _guide_round(session: Session, reply: Reply) -> Iterator[str]:
    if reply["state"] != "playing":
        yield "This round is solved. /solve starts another; /help lists the rest."
    elif "grid" in reply:
        if len(session.mode.guesses) < len(reply["grid"]):
            yield "Type the words that were played, one to a line."
    elif "pending" in reply:
        yield f"Now the feedback for {reply['pending']}, like --=-+."
    else:
        marks = " --=-+" * len(session.mode.open_boards())
        yield f"Play any word in your game, then type it here with its colours: crane{marks}"
        yield "Marks: + green, = yellow, - grey. For the first word suggested, the marks will do."
        yield "0 if your game refuses that word, /undo after a slip, /list for the words left."

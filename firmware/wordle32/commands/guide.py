"""What to type next, for someone who has just sat down."""

from __future__ import annotations

from ..compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..session import Reply, Session


def guide(session: Session, reply: Reply) -> Iterator[str]:
    mode = session.mode
    if mode.state != "playing":
        again = "/solve starts another round" if mode.solving else "/play starts another game"
        yield again + ". See also /review, /share, /stats and /help."
    elif not mode.solving:
        goal = ("the five-letter word", "two words at once", "four words at once")
        hard = ", in hard mode" if session.in_hard_mode() else ""
        turns = mode.turn_limit - len(mode.guesses)
        yield f"Find {goal[len(mode.boards) // 2]}{hard}. Type a guess; you have {turns} left."
        yield "Marks: + right place, = elsewhere in the word, - not in it."
        yield "/hint helps, /solve is for a game you play elsewhere, /help lists the rest."
    elif "grid" in reply:
        if len(mode.guesses) < len(reply["grid"]):
            yield "Type the words that were played, one to a line."
    elif "pending" in reply:
        yield f"Now the feedback for {reply['pending']}, like --=-+."
    else:
        marks = " --=-+" * len(mode.open_boards())
        yield f"Type the word you played and its colours: crane{marks}"
        yield "Marks: + green, = yellow, - grey. If you played the suggestion, marks will do."
        yield "0 if your game refuses that word, /undo after a slip, /list for the words left."

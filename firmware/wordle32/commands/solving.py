"""Starting a solver round, taking a step back, and the opener."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..round import Round
from . import introduce, no_argument, position, read_choice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Reply, Session


def do_solve(session: Session, argument: str) -> Reply:
    kind = read_choice(argument, ("absurdle", "dordle", "quordle"))
    session.solver.seed = session.new_seed()  # for the strategies that draw lots
    session.round, session.solving = Round(kind or "wordle", []), True
    return introduce()


def do_undo(session: Session, argument: str) -> Reply:
    """Take back the last thing entered: a word without feedback, a row or a refusal."""
    no_argument(argument)
    round_ = session.round
    if not (session.solving and round_):
        raise InputError("A guess in a practice game stands. /undo is for solver rounds.")
    if round_.pending is not None:
        word, round_.pending = round_.pending, None
    elif round_.steps:
        word = round_.steps[-1][0]
        session.round = round_.with_steps(round_.steps[:-1])
    else:
        raise InputError("There is nothing to undo.")
    return position(f"Took back {session.pack.alphabet.decode(word)}.")


def do_opener(session: Session, argument: str) -> Reply:
    from .settings import readvise

    alphabet = session.pack.alphabet
    if argument:
        automatic = argument.lower() == "auto"
        session.opener = None if automatic else alphabet.encode(argument.rstrip("!"))
    if session.opener is None:
        opener, message = "auto", "The solver picks the opener. /opener WORD sets your own."
    else:
        opener = alphabet.decode(session.opener)
        message = f"Rounds open with {opener}."
        if session.pack.find(session.opener) < 0:
            message += " It is not in this list; your game may know it."
    return readvise(session, {"opener": opener, "message": message})

"""The switches. With no argument, each says how it is set."""

from __future__ import annotations

from ..compat import const
from . import position, read_choice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Reply, Session


def do_hard(session: Session, argument: str) -> Reply:
    session.hard = _read_switch(argument, session.hard)
    message = "Hard mode is off."
    if session.hard:
        message = "Hard mode is on: greens must stay and yellows must be reused."
        if session.mode.kind not in ("wordle", "daily"):
            message += f" It does not apply to this {session.mode.kind}."
    return readvise(session, {"hard": session.hard, "message": message})


def do_contrast(session: Session, argument: str) -> Reply:
    session.contrast = _read_switch(argument, session.contrast)
    colours = "orange and blue" if session.contrast else "green and yellow"
    return {"contrast": session.contrast, "message": f"Tiles are {colours}."}


def do_colour(session: Session, argument: str) -> Reply:
    session.colour = read_choice(argument, ("on", "off", "auto")) or session.colour
    setting = "on where the terminal has it" if session.colour == "auto" else session.colour
    return {"colour": session.colour, "message": f"Colour is {setting}."}


do_color = do_colour


def do_terminal(session: Session, argument: str) -> Reply:
    terminal = read_choice(argument, ("colour", "plain"))
    if terminal:
        session.terminal_has_colour = terminal == "colour"
    terminal = "colour" if session.terminal_has_colour else "plain"
    return {"terminal": terminal, "message": f"This is a {terminal} terminal."}


def do_json(session: Session, argument: str) -> Reply:
    session.json = _read_switch(argument, session.json)
    return {"json": session.json}


def readvise(session: Session, reply: Reply) -> Reply:
    """Renew a round's advice after a setting, and show it: bare feedback refers to it."""
    old = session.round
    if old:
        session.round = old.with_steps(old.steps)
        session.round.pending = old.pending
    if session.solving:
        reply.update(position())
    return reply


def _read_switch(argument: str, current: bool) -> bool:
    return read_choice(argument, ("on", "off")) == "on" if argument else current

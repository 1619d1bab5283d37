"""Everything that a line can ask for. A module here is imported when a line needs it.

A command `/name` is a function `do_name(session, argument) -> Reply`. It raises InputError before
it changes anything, and does its thinking before it changes anything too, so that Ctrl-C or a
full heap leaves the session as it was.
"""

from __future__ import annotations

from ..compat import const
from ..errors import InputError, PackError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Reply, Session

# A module, and the commands in it.
COMMANDS = (
    ("practice", "play dordle quordle absurdle giveup"),
    ("solving", "solve undo opener"),
    ("lookup", "suggest list"),
    ("navigation", "show resume"),
    ("settings", "hard contrast colour color terminal json"),
    ("strategy", "strategy"),
    ("language", "lang"),
    ("about", "info stats"),
    ("help", "help"),
    ("hint", "hint"),
    ("review", "review"),
    ("share", "share grid"),
    ("daily", "daily date"),
    ("drill", "drill"),
)
_NEED_NO_PACK = ("json", "help", "lang", "terminal", "date")


def dispatch(session: Session, line: str) -> Reply:
    if len(line.encode()) != len(line):
        from .symbols import to_ascii

        line = to_ascii(line)
    line = line.strip()
    reply = _command(session, line[1:]) if line.startswith("/") else _move(session, line)
    session.asked_date = "question" in reply
    return reply


def _command(session: Session, line: str) -> Reply:
    name, _, argument = line.partition(" ")
    name = name.lower()
    if session.problem and name not in _NEED_NO_PACK:
        raise PackError(session.problem)
    for module_name, names in COMMANDS:
        if name in names.split():
            module = __import__("wordle32.commands." + module_name, None, None, ("",))
            reply: Reply = getattr(module, "do_" + name)(session, argument.strip())
            return reply
    raise InputError(f"There is no command /{name}. /help lists them.")


def _move(session: Session, line: str) -> Reply:
    if session.problem:
        raise PackError(session.problem)
    if session.asked_date and (line[:1].isdigit() or line.lower() in ("y", "yes")):
        from .daily import answer_question

        return answer_question(session, line)
    if "/6" in line:
        from .share import read_header

        return read_header(session, line)
    if session.solving and session.round:
        from .row import take_row

        return take_row(session, session.round, line)
    from .guess import take_guess

    return take_guess(session, line)

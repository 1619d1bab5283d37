"""Everything that a line can ask for. A module here is imported when a line needs it.

A command `/name` is a function `do_name(session, argument) -> Reply`. If it raises InputError,
it does so before it changes anything.
"""

from __future__ import annotations

from ..compat import const
from ..errors import InputError, PackError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Reply, Session

# A module, and the commands in it. One string takes a quarter of the heap of one for each line.
COMMANDS = """\
practice: play dordle quordle absurdle giveup
solving: solve undo opener
suggest: suggest
listing: list
navigation: show resume
info: info
settings: json hard contrast colour color terminal
strategy: strategy
language: lang
stats: stats
help: help
hint: hint
review: review
share: share grid
daily: daily date
drill: drill
bench: bench"""
_NEED_NO_PACK = "json help lang terminal date"


def dispatch(session: Session, line: str) -> Reply:
    if len(line.encode()) != len(line):
        from .symbols import to_ascii

        line = to_ascii(line)
    line = line.strip()
    reply = _command(session, line[1:]) if line.startswith("/") else _move(session, line)
    session.asked_date = "question" in reply
    return reply


def position(message: str = "") -> Reply:
    """A reply that the session goes on to fill with where the game or the round stands."""
    return {"position": True, "message": message} if message else {"position": True}


def introduce(message: str = "") -> Reply:
    """The position, with instructions."""
    reply = position(message)
    reply["guide"] = True
    return reply


def no_argument(text: str) -> None:
    if text:
        raise InputError("That command takes nothing after it.")


def read_choice(text: str, choices: tuple[str, ...]) -> str:
    """One of `choices`, or nothing."""
    if text and text.lower() not in choices:
        options = ", ".join(choices[:-1]) + " or " + choices[-1]
        raise InputError(f"That command takes {options}, not {text}.")
    return text.lower()


def read_number(text: str, lowest: int, highest: int) -> int:
    # Not isdigit(), which CPython also grants to characters that int() refuses.
    if text.strip("0123456789") or not lowest <= int(text) <= highest:
        raise InputError(f"That command takes a whole number from {lowest} to {highest}.")
    return int(text)


def _command(session: Session, line: str) -> Reply:
    typed, _, argument = line.partition(" ")
    name = typed.lower()
    if session.problem and name not in _NEED_NO_PACK.split():
        raise PackError(session.problem)
    module = __import__("wordle32.commands." + _module_of(typed), None, None, ("",))
    reply: Reply = getattr(module, "do_" + name)(session, argument.strip())
    return reply


def _module_of(command: str) -> str:
    for entry in COMMANDS.split("\n"):
        module, names = entry.split(":")
        if command.lower() in names.split():
            return module
    raise InputError(f"There is no command /{command}. /help lists them.")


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

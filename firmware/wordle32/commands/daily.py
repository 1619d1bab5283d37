"""/daily: one word a day for everyone with the same pack. /date tells the board what day it is."""

from __future__ import annotations

from ..chance import draw
from ..compat import const
from ..errors import InputError
from ..game import Game
from . import introduce
from .dates import day_number, format_date, next_day, read_date

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Reply, Session

_SHUFFLE_ROUNDS = const(4)


def do_date(session: Session, argument: str) -> Reply:
    session.today = read_date(argument)
    date = format_date(session.today)
    return {"date": date, "message": f"Today is {date}."}


def do_daily(session: Session, argument: str) -> Reply:
    from .practice import start

    date = read_date(argument) if argument else session.today
    if not date:
        return _ask_date(session)
    message = f"The word for {format_date(date)}."
    if (session.game.kind, session.game.number) == ("daily", date):
        session.solving = False
        reply = introduce(message)
    else:
        answer = session.pack.word_at(_shuffled(day_number(date), session.pack.answer_count))
        reply = start(session, Game("daily", [answer], date), message)
    session.last_daily = date
    reply["date"] = format_date(date)
    return reply


def answer_question(session: Session, line: str) -> Reply:
    if line[:1].isdigit():
        return do_daily(session, line)
    if not session.last_daily:
        raise InputError("Type the date as year-month-day.")
    return do_daily(session, format_date(next_day(session.last_daily)))


def _ask_date(session: Session) -> Reply:
    offer = format_date(next_day(session.last_daily)) if session.last_daily else None
    message = "What is the date? Type it as year-month-day"
    message += f", or y for {offer}." if offer else "."
    return {"question": "date", "offer": offer, "message": message}


def _shuffled(day: int, count: int) -> int:
    """The day's place in a fixed shuffle of range(count), so no word returns until all have come.

    A Feistel network shuffles the numbers below a power of four. It is applied again while the
    result is too large.
    """
    half = 1
    while 1 << 2 * half < count:
        half += 1
    mask = (1 << half) - 1
    place = day % count
    while True:
        high, low = place >> half, place & mask
        for n in range(_SHUFFLE_ROUNDS):
            high, low = low, high ^ draw(low, n) & mask
        place = high << half | low
        if place < count:
            return place

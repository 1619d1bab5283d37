"""The word of the day, and the calendar that it needs. MicroPython has no `datetime`.

A date is a number like 20261225.
"""

from __future__ import annotations

from .chance import draw
from .compat import const
from .errors import InputError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .pack import Pack
    from .state import State

_FIRST_YEAR = const(2000)
_LAST_YEAR = const(2099)  # so every fourth year is a leap year
_MONTH_DAYS = const((31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31))
_SHUFFLE_ROUNDS = const(4)


def daily_answer(pack: Pack, date: int) -> int:
    """The same for everyone with this pack."""
    return pack.word_at(_shuffled(day_number(date), pack.answer_count))


def date_to_offer(state: State) -> int:
    """For a board with no calendar: that of an unfinished daily, or else the next; or else 0."""
    daily = state.daily
    if daily and not daily.is_over():
        return daily.number
    return next_day(state.last_daily) if state.last_daily else 0


def make_date(year: int, month: int, day: int) -> int:
    known_month = _FIRST_YEAR <= year <= _LAST_YEAR and 1 <= month <= 12
    if not (known_month and 1 <= day <= _days_in(year, month)):
        raise _not_a_date()
    return year * 10000 + month * 100 + day


def split_date(date: int) -> tuple[int, int, int]:
    return date // 10000, date // 100 % 100, date % 100


def read_date(text: str) -> int:
    parts = text.replace("/", "-").replace(".", "-").split("-")
    if len(parts) != 3 or not all(part and not part.strip("0123456789") for part in parts):
        raise _not_a_date()
    return make_date(int(parts[0]), int(parts[1]), int(parts[2]))


def format_date(date: int) -> str:
    year, month, day = split_date(date)
    return f"{year}-{month:02}-{day:02}"


def next_day(date: int) -> int:
    year, month, day = split_date(date)
    if day < _days_in(year, month):
        return date + 1
    year, month = (year, month + 1) if month < 12 else (year + 1, 1)
    return year * 10000 + month * 100 + 1


def day_number(date: int) -> int:
    """Days since the first of January 2000."""
    year, month, day = split_date(date)
    years = year - _FIRST_YEAR
    earlier_months = sum(_days_in(year, earlier) for earlier in range(1, month))
    return years * 365 + (years + 3) // 4 + earlier_months + day - 1


def _days_in(year: int, month: int) -> int:
    return 29 if month == 2 and year % 4 == 0 else _MONTH_DAYS[month - 1]


def _not_a_date() -> InputError:
    return InputError(f"A date is year-month-day, from {_FIRST_YEAR}-01-01 to {_LAST_YEAR}-12-31.")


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

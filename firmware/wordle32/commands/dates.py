"""Dates as numbers like 20261225. A board has no calendar, and MicroPython no `datetime`."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError

_FIRST_YEAR = const(2000)
_LAST_YEAR = const(2099)  # so every fourth year is a leap year
_MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def read_date(text: str) -> int:
    parts = text.replace("/", "-").replace(".", "-").split("-")
    if len(parts) == 3 and all(part and not part.strip("0123456789") for part in parts):
        year, month, day = (int(part) for part in parts)
        known_month = _FIRST_YEAR <= year <= _LAST_YEAR and 1 <= month <= 12
        if known_month and 1 <= day <= _days_in(year, month):
            return _join(year, month, day)
    raise InputError(f"A date is year-month-day, from {_FIRST_YEAR}-01-01 to {_LAST_YEAR}-12-31.")


def format_date(date: int) -> str:
    year, month, day = _split(date)
    return f"{year}-{month:02}-{day:02}"


def next_day(date: int) -> int:
    year, month, day = _split(date)
    if day < _days_in(year, month):
        return date + 1
    return _join(year, month + 1, 1) if month < 12 else _join(year + 1, 1, 1)


def day_number(date: int) -> int:
    """Days since the first of January 2000."""
    year, month, day = _split(date)
    years = year - _FIRST_YEAR
    return (
        years * 365 + (years + 3) // 4 + sum(_days_in(year, m) for m in range(1, month)) + day - 1
    )


def _days_in(year: int, month: int) -> int:
    return 29 if month == 2 and year % 4 == 0 else _MONTH_DAYS[month - 1]


def _split(date: int) -> tuple[int, int, int]:
    return date // 10000, date // 100 % 100, date % 100


def _join(year: int, month: int, day: int) -> int:
    return year * 10000 + month * 100 + day

"""Asks for the daily puzzle's date, since a board on its own has no calendar."""

from __future__ import annotations

from ...compat import const
from .menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..ui import Ui
    from .menu import Item

_FIRST_OFFER = "2027-01-01"  # before any daily game has been played
_FIELDS = ("Year", "Month", "Day")
_YEARS_EACH_WAY = const(4)


def ask_date(ui: Ui, offer: str | None) -> None:
    _show(ui, [int(part) for part in (offer or _FIRST_OFFER).split("-")])


def _show(ui: Ui, date: list[int], title: str = "Today's date?") -> None:
    items: list[Item] = [("Play {}-{:02}-{:02}".format(*date), _play, date)]
    for field in (2, 1, 0):
        items.append((f"{_FIELDS[field]}: {date[field]} >", _ask_field, (date, field)))
    ui.screen = None
    ui.screen = Menu(ui, title, items)


def _ask_field(ui: Ui, wanted: tuple[list[int], int]) -> None:
    date, field = wanted
    years = range(date[0] - _YEARS_EACH_WAY, date[0] + _YEARS_EACH_WAY + 1)
    values = (years, range(1, 13), range(1, 32))[field]
    items: list[Item] = [
        (str(value), _show, date[:field] + [value] + date[field + 1 :]) for value in values
    ]
    ui.screen = Menu(ui, _FIELDS[field], items, date[field] - values.start)


def _play(ui: Ui, date: list[int]) -> None:
    ui.screen = None
    if not ui.session.handle("/daily {}-{}-{}".format(*date))["ok"]:
        _show(ui, date, "No such date")

"""The history: a list of finished games, any of which can be reviewed."""

from __future__ import annotations

from ..actions.record import games, with_entry
from ..compat import const
from ..errors import InputError
from ..game import WORDLE, kind_named
from .pages import Menu, Page, paragraph
from .styles import day_and_month

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..history import Entry
    from .scene import Scene

_LISTED = const(7)  # with the two ways on, they fill a touch screen
_LEAP = const(100)


def open_history(scene: Scene, first: int = 0, at: int = 0) -> None:
    """From that game on. The newest is 0."""
    menu, count = Menu(scene, f"From game {first + 1}" if first else "History"), 0
    with scene.player.pulse:
        for entry in games(scene.player, first + _LEAP + 1):
            if first <= count < first + _LISTED:
                menu.add(_label(scene, entry), "record.review_game", first, count)
            count += 1
    if not count:
        raise InputError("No game has been finished yet.")
    if count > first + _LISTED:
        menu.add("Older games >", "record.open_history", first + _LISTED)
    if count > first + _LEAP:
        menu.add(f"{_LEAP} games older >", "record.open_history", first + _LEAP)
    if first:
        menu.add("Newer games >", "record.open_history", max(0, first - _LISTED))
    menu.open(at)


def review_game(scene: Scene, first: int, place: int) -> None:
    with scene.player.pulse:
        for found in games(scene.player, place + 1):
            entry = found
    heading = ", ".join(_facts(entry) + ["with hints"] * ("hinted" in entry.flags))
    after = "record.open_history", first, place - first
    if entry.rows:
        scene.call("review", None, with_entry(scene.player, entry), heading, *after)
    else:
        text = heading + "\nGiven up with no guess."
        Page(scene, "History", lambda: [paragraph(scene, text)]).open(*after)


def _facts(entry: Entry) -> list[str]:
    """The most telling first."""
    rules, date = kind_named(entry.kind), int(entry.date)
    turns = entry.rows.count(":") if entry.state == "won" else "X"
    result = f"{turns}/{rules.turns}" + "*" * ("hard" in entry.flags)
    source = {"game": [], "round": ["solver"], "grid": ["pasted"]}[entry.source]
    if rules.boards > 1 or not entry.answers:
        facts = [f"{entry.kind} {result}"] + source + [entry.answers] * bool(entry.answers)
    else:
        facts = [f"{entry.answers} {result}"] + [entry.kind] * (rules is not WORDLE) + source
    return facts + ([f"{day_and_month(date)} {date // 10000}"] if date else [])


def _label(scene: Scene, entry: Entry) -> str:
    facts = _facts(entry)
    while len(facts) > 1 and scene.canvas.font.width(", ".join(facts)) > scene.layout.width - 8:
        facts.pop()
    return ", ".join(facts)

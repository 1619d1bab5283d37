"""/history and /progress."""

from __future__ import annotations

from ..actions.record import games, recall
from ..compat import const
from ..daily import format_date
from ..errors import InputError
from ..game import WORDLE, kind_named
from .parsing import read_number

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..actions.progress import Progress
    from ..history import Entry
    from ..player import Player
    from .replies import Connection, Reply

_USUALLY_LISTED = const(10)
_MOST_LISTED = const(100_000)
_BAR_POINTS = const(3)  # of skill, for each mark of a bar


def do_history(connection: Connection, argument: str) -> Reply:
    player = connection.player
    word, _, place = argument.partition(" ")
    if word.lower() == "review":
        state = recall(player, read_number(place.strip() or "1", 1, _MOST_LISTED))
        player.make_room("console.review")
        from .review import review_of

        return review_of(connection, state)
    if argument[:1].isalpha():
        raise InputError("That command takes a number of games, or review and a game's number.")
    most = read_number(argument, 1, _MOST_LISTED) if argument else _USUALLY_LISTED
    return {"games": map(_keys, games(player, most)), "text": _history_lines(player, most)}


def _keys(entry: Entry) -> Reply:
    return {
        "kind": entry.kind,
        "mode": "game" if entry.source == "game" else "round",
        "pasted": entry.source == "grid",
        "pack": entry.pack,
        "date": format_date(int(entry.date)) if int(entry.date) else None,
        "state": entry.state,
        "hard": "hard" in entry.flags,
        "hinted": "hinted" in entry.flags,
        "answer": entry.answers or None,
        "rows": entry.rows.split(",") if entry.rows else [],
    }


def _history_lines(player: Player, most: int) -> Iterator[str]:
    place = 0
    for place, entry in enumerate(games(player, most), 1):
        game, rules = _keys(entry), kind_named(entry.kind)
        kind = "practice" if rules is WORDLE else entry.kind
        if entry.source != "game":
            kind = "grid" if game["pasted"] else "solver" + (" " + kind) * (rules is not WORDLE)
        turns = len(game["rows"]) if entry.state == "won" else "X"
        result = f"{turns}/{rules.turns}" + "*" * game["hard"]
        notes = ["hinted"] * game["hinted"] + [entry.pack] * (entry.pack != player.state.pack_name)
        line = f"{place:>4}  {game['date'] or 'no date':<10}  {kind:<15} {result:<5} "
        yield line + (entry.answers or "not found") + (f" ({', '.join(notes)})" if notes else "")
    if place:
        yield "The newest is first. /history review N looks back at one."
    else:
        yield "No game has been finished yet."


def do_progress(connection: Connection, argument: str) -> Reply:
    connection.player.make_room("actions.progress")
    from ..actions.progress import FEWEST_GAMES, progress

    found = progress(connection.player)
    return {
        "skills": found.skills,
        "earlier": found.earlier,
        "recent": found.recent,
        "trend": found.trend,
        "slip": found.slip,
        "slipped": found.slipped,
        "drill": found.drill,
        "text": list(_progress_lines(found, FEWEST_GAMES)),
    }


def _progress_lines(found: Progress, fewest: int) -> Iterator[str]:
    count = len(found.skills)
    if count:
        yield "Skill out of 99 in your latest unhinted games, oldest first:"
    for skill in found.skills:
        yield f"  {skill:>2} |" + "#" * (skill // _BAR_POINTS)
    if found.trend:
        recent = f"{found.recent} in the last {count - count // 2} games"
        yield f"Your skill is {found.trend}: {recent}, {found.earlier} in the {count // 2} before."
    else:
        yield f"A trend takes {fewest} unhinted games with this word list, and you have {count}."
    if found.slip:
        yield f"Your commonest slip is {found.slip}: in {found.slipped} of {count} games."
        yield f"/drill {found.drill} trains it."
    elif found.trend:
        yield "No slip keeps coming back."

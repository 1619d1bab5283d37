"""The list of games that /history gives."""

from __future__ import annotations

from ..actions.record import MOST_GAMES, games
from ..compat import const
from ..daily import format_date
from ..game import WORDLE, kind_named
from .parsing import read_number

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..history import Entry
    from ..player import Player
    from .replies import Reply

_USUALLY_LISTED = const(10)


def list_games(player: Player, argument: str) -> Reply:
    most = read_number(argument, 1, MOST_GAMES) if argument else _USUALLY_LISTED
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

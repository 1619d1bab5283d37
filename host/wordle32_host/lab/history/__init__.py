"""The player's record, as the console's own lines give it on a board or on this computer."""

import datetime
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wordle32.game import kind_named
from wordle32_host.board.link import FLASH_HINT, Reply
from wordle32_host.errors import CommandError

MOST_GAMES = 2000  # more than a history holds


@dataclass(frozen=True)
class Record:
    games: list[Reply]  # the newest first
    stats: Reply
    progress: Reply


def fetch(request: Callable[[str], Reply], place: str) -> Record:
    def ask(line: str) -> Reply:
        reply = request(line)
        if not reply["ok"]:
            raise CommandError(reply["error"])
        return {key: value for key, value in reply.items() if key not in ("ok", "text")}

    request(f"/date {datetime.date.today()}")  # or a streak that has lapsed would still show
    stats = ask("/stats")
    if "daily" not in stats:
        raise CommandError(
            f"The wordle32 on {place} is too old to keep a history.{FLASH_HINT} "
            "Its statistics carry on, and games are recorded from then on."
        )
    return Record(ask(f"/history {MOST_GAMES}")["games"], stats, ask("/progress"))


def guesses_to_win(game: Reply) -> int | None:
    return len(game["rows"]) if game["state"] == "won" else None


def by_wordles_rules(games: Sequence[Reply]) -> list[Reply]:
    """Only these can be compared by their number of guesses."""
    return [game for game in games if kind_named(game["kind"]).classic]


def headline(games: Sequence[Reply]) -> str:
    """Such as "12 games, 11 won (91%), in 3.91 guesses on average"."""
    wins = list(filter(None, map(guesses_to_win, games)))
    text = f"{counted(len(games), 'game')}, {len(wins):,} won ({100 * len(wins) // len(games)}%)"
    return text + (f", in {statistics.mean(wins):.2f} guesses on average" if wins else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

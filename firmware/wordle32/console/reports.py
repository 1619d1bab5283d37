"""The commands that only report: the share grid, the statistics, and what is installed."""

from __future__ import annotations

import gc

from .. import __version__
from ..compat import const
from ..errors import InputError
from ..game import WORDLE, Game
from ..rules import WORD_LENGTH, marks_of
from ..stats import daily_tally, other_kinds, real_tally, tally

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..rules import Rows
    from ..state import State
    from ..stats import Tally
    from .replies import Connection, Reply

_LONGEST_BAR = const(30)


def do_share(connection: Connection, argument: str) -> Reply:
    state = connection.player.state
    puzzle = state.puzzle
    if not puzzle.guesses or not (puzzle.is_over() or len(puzzle.guesses) >= puzzle.turn_limit):
        raise InputError("There is a grid to share once the game is over.")
    squares = ("⬛", "🟦", "🟧") if state.contrast else ("⬛", "🟨", "🟩")
    lines = [_share_heading(state)]
    for first in range(0, len(puzzle.boards), 2):  # two boards abreast
        pair = puzzle.boards[first : first + 2]
        lines.append("")
        for turn in range(max(len(rows) for rows in pair)):
            lines.append(" ".join([_row_of_squares(rows, turn, squares) for rows in pair]))
    return {"share": lines, "text": lines}


def _share_heading(state: State) -> str:
    puzzle = state.puzzle
    parts = ["Wordle" if puzzle.solving and puzzle.rules is WORDLE else "wordle32"]
    if not puzzle.rules.classic:
        parts.append(puzzle.kind)
    if isinstance(puzzle, Game) and puzzle.rules.origin == "date":
        from ..daily import format_date

        parts.append(format_date(puzzle.number))
    elif isinstance(puzzle, Game) and puzzle.rules.origin == "friend":
        from ..secret import code_for

        parts.append(code_for(state.pack.alphabet, puzzle.answers[0]))
    elif isinstance(puzzle, Game) and puzzle.rules.origin != "dodge":
        parts.append(f"{puzzle.habit} {puzzle.number}".strip())
    result = f"{len(puzzle.guesses) if puzzle.is_won_in_time() else 'X'}/{puzzle.turn_limit}"
    parts.append(result + "*" * state.kept_hard_mode(puzzle))
    return " ".join(parts)


def _row_of_squares(rows: Rows, turn: int, squares: tuple[str, ...]) -> str:
    if turn >= len(rows):
        return "⬜" * WORD_LENGTH
    return "".join([squares[mark] for mark in marks_of(rows[turn][1])])


def do_stats(connection: Connection, argument: str) -> Reply:
    state = connection.player.state
    counts = state.counts
    reply = _tally_keys(tally(counts, hinted=False))
    reply["hinted"] = _tally_keys(tally(counts, hinted=True))
    reply["daily"], reply["real"] = _tally_keys(daily_tally(state)), _tally_keys(real_tally(state))
    for kind, played, won in other_kinds(counts):
        reply[kind] = {"played": played, "won": won}
    reply["text"] = list(_stats_lines(state))
    return reply


def _tally_keys(games: Tally) -> Reply:
    return {
        "played": games.played,
        "won": games.won,
        "streak": games.streak,
        "best_streak": games.best_streak,
        "distribution": games.distribution,
    }


def _stats_lines(state: State) -> Iterator[str]:
    yield from _tally_lines("Played", tally(state.counts))
    for title, games, unit in (
        ("With hints: played", tally(state.counts, hinted=True), ""),
        ("Daily: played", daily_tally(state), "day"),
        ("Real games, by solver or grid: played", real_tally(state), ""),
    ):
        if games.played:
            yield from _tally_lines(title, games, unit)
    for kind, played, won in other_kinds(state.counts):
        if played:
            yield f"In {kind}: played {played}, won {won}."
    if state.serial or real_tally(state).played:
        yield "/progress says if your skill is rising, and /history lists the games."


def _tally_lines(title: str, games: Tally, unit: str = "") -> Iterator[str]:
    share = f" ({100 * games.won // games.played}%)" if games.played else ""
    unit = f" {unit}{'s' * (games.streak != 1)}" if unit else ""
    streaks = f"Streak {games.streak}{unit}, best {games.best_streak}."
    yield f"{title} {games.played}, won {games.won}{share}. {streaks}"
    if games.won:
        scale = max(_LONGEST_BAR, max(games.distribution))
        for turn, wins in enumerate(games.distribution):
            bar = "#" * ((wins * _LONGEST_BAR + scale - 1) // scale)
            yield f"  {turn + 1} |{bar} {wins}"


def do_info(connection: Connection, argument: str) -> Reply:
    player, state = connection.player, connection.player.state
    gc.collect()
    free = gc.mem_free() if hasattr(gc, "mem_free") else None  # CPython does not say
    text = [
        f"wordle32 {__version__}, word list {state.pack_name} with {state.pack.size} words.",
        f"Hard mode is {'on' if state.hard else 'off'}; the strategy is {state.strategy}.",
    ]
    if free is not None:
        text.append(f"{free} bytes of memory are free.")
    return {
        "free": free,
        "version": __version__,
        "words": state.pack.size,
        "language": state.pack.language,
        "pack": state.pack_name,
        "packs": list(player.pack_names),
        "hard": state.hard,
        "strategy": state.strategy,
        "warnings": list(player.warnings),
        "text": text + player.warnings,
    }

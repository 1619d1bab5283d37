"""The commands that only report: the share grid, the statistics, and what is installed."""

from __future__ import annotations

import gc

from .. import __version__
from ..compat import const
from ..errors import InputError
from ..game import WORDLE, Game
from ..rules import WORD_LENGTH, hard_mode_breach, marks_of
from ..stats import other_kinds, tally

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
    elif isinstance(puzzle, Game) and puzzle.rules.origin != "dodge":
        parts.append(str(puzzle.number))
    rows = puzzle.boards[0]
    kept_to_hard = not any(hard_mode_breach(rows[i][0], rows[:i]) for i in range(len(rows)))
    won = puzzle.state == "won" and len(puzzle.guesses) <= puzzle.turn_limit
    result = f"{len(puzzle.guesses) if won else 'X'}/{puzzle.turn_limit}"
    parts.append(result + ("*" if state.in_hard_mode() and kept_to_hard else ""))
    return " ".join(parts)


def _row_of_squares(rows: Rows, turn: int, squares: tuple[str, ...]) -> str:
    if turn >= len(rows):
        return "⬜" * WORD_LENGTH
    return "".join([squares[mark] for mark in marks_of(rows[turn][1])])


def do_stats(connection: Connection, argument: str) -> Reply:
    counts = connection.player.state.counts
    reply = _tally_keys(tally(counts, hinted=False))
    reply["hinted"] = _tally_keys(tally(counts, hinted=True))
    for kind, played, won in other_kinds(counts):
        reply[kind] = {"played": played, "won": won}
    reply["text"] = list(_stats_lines(counts))
    return reply


def _tally_keys(games: Tally) -> Reply:
    return {
        "played": games.played,
        "won": games.won,
        "streak": games.streak,
        "best_streak": games.best_streak,
        "distribution": games.distribution,
    }


def _stats_lines(counts: list[int]) -> Iterator[str]:
    yield from _tally_lines("Played", tally(counts, hinted=False))
    hinted = tally(counts, hinted=True)
    if hinted.played:
        yield from _tally_lines("With hints: played", hinted)
    for kind, played, won in other_kinds(counts):
        if played:
            yield f"In {kind}: played {played}, won {won}."


def _tally_lines(title: str, games: Tally) -> Iterator[str]:
    share = f" ({100 * games.won // games.played}%)" if games.played else ""
    streaks = f"Streak {games.streak}, best {games.best_streak}."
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

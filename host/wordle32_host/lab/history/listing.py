"""A record as text: for the terminal, and for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from wordle32.game import WORDLE, kind_named
from wordle32_host.board.link import Reply
from wordle32_host.lab.history import Record, by_wordles_rules, counted, guesses_to_win, headline

_COLUMNS = (
    *("date", "kind", "mode", "pack", "state", "guesses", "answer", "opener"),
    *("hard", "hinted", "pasted", "rows"),
)


def table(games: Sequence[Reply]) -> Iterator[str]:
    """The newest last, where a terminal leaves it in view. The numbers are /history's."""
    rows = [["", "date", "game", "result", "answer", "pack", "guesses"]]
    for number, game in reversed(list(enumerate(games, 1))):
        result = f"{guesses_to_win(game) or 'X'}/{kind_named(game['kind']).turns}"
        cells = [str(number), game["date"] or "-", _kind(game), result + "*" * game["hard"]]
        cells += [game["answer"] or "-", game["pack"], " ".join(_words(game))]
        rows.append(["".join(c if c.isprintable() else "?" for c in cell) for cell in cells])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join([row[0].rjust(widths[0]), *map(str.ljust, row[1:], widths[1:])]).rstrip()


def summary(record: Record) -> Iterator[str]:
    if plain := by_wordles_rules(record.games):
        yield f"Listed, by Wordle's rules: {headline(plain)}."
    stats, progress = record.stats, record.progress
    for title, tally, unit in (
        ("practice and dailies with no hint", stats, "game"),
        ("with hints", stats["hinted"], "game"),
        ("dailies", stats["daily"], "day"),
        ("real games, by solver or grid", stats["real"], "game"),
    ):
        if tally["played"]:
            yield (
                f"In all, {title}: played {tally['played']:,}, won {tally['won']:,}. "
                f"Streak {counted(tally['streak'], unit)}, best {tally['best_streak']:,}."
            )
    if progress["trend"]:
        yield (
            f"Your skill is {progress['trend']}: from {progress['earlier']} to "
            f"{progress['recent']} out of 99, in the last {len(progress['skills'])} unhinted games."
        )
    if progress["slip"]:
        yield f"Your commonest slip is {progress['slip']}. /drill {progress['drill']} trains it."


def spreadsheet(games: Sequence[Reply]) -> bytes:
    """The oldest first. Excel needs the byte order mark to read accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for game in reversed(games):
        cells = game | {"opener": "".join(_words(game)[:1]), "rows": " / ".join(game["rows"])}
        cells |= {key: _as_text(cells[key] or "") for key in ("pack", "answer", "opener", "rows")}
        writer.writerow(cells | {"guesses": len(game["rows"])})
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(cell: str) -> str:
    """An apostrophe keeps what begins with no letter from being taken for a formula or a number.

    Where a spreadsheet's lists are parted by semicolons or tabs, a cell may begin after one.
    """
    return re.sub(r"(?:^|(?<=[;\t\r\n]))(?=[\W\d_])", "'", cell)


def _kind(game: Reply) -> str:
    if game["mode"] == "game":
        name = "practice" if game["kind"] == WORDLE.name else game["kind"]
    else:
        name = "grid" if game["pasted"] else f"solver {game['kind']}".removesuffix(" wordle")
    return str(name + ", hinted" * game["hinted"])


def _words(game: Reply) -> list[str]:
    return [row.rpartition(":")[0] for row in game["rows"]]

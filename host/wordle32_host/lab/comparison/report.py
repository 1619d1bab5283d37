"""What `compare` and `openers` share: their options, and the table, JSON and CSV that they give."""

import argparse
import csv
import io
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from wordle32.errors import InputError
from wordle32.pack import Pack
from wordle32.rules import MAX_TURNS
from wordle32_host import resources
from wordle32_host.errors import UsageError
from wordle32_host.lab.comparison import Standing
from wordle32_host.micropython_runner import find_micropython
from wordle32_host.words.packing import check_writable, write_atomically

PICTURE_ENDINGS = (".png", ".svg", ".pdf")
DEFAULT_RUNS = 100
MAX_RUNS = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pack", default=resources.DEFAULT_PACK, help="a file or a shipped name")
    parser.add_argument("--hard", action="store_true", help="play in hard mode")
    parser.add_argument(
        "--runs",
        type=int,
        default=DEFAULT_RUNS,
        metavar="N",
        help=f"how many seeded runs a random strategy gets (default {DEFAULT_RUNS})",
    )
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write the table to this file")
    parser.add_argument(
        "--picture", type=Path, metavar="FILE", help="draw the distributions: .png, .svg or .pdf"
    )


def prepare(args: argparse.Namespace) -> None:
    """Find what would go wrong at the end before the games are played."""
    if not 1 <= args.runs <= MAX_RUNS:
        raise UsageError(f"--runs must be from 1 to {MAX_RUNS:,}, not {args.runs}.")
    if args.picture and args.picture.suffix.lower() not in PICTURE_ENDINGS:
        raise UsageError(f"--picture: name a .png, .svg or .pdf file, not {args.picture}.")
    for path in filter(None, (args.csv, args.picture)):
        check_writable(path)
    if not find_micropython():
        print("MicroPython is not on PATH, so this runs on CPython, slowly.", file=sys.stderr)


def read_opener(pack: Pack, typed: str) -> str:
    try:
        word = pack.alphabet.encode(typed)
    except InputError as error:
        raise UsageError(f"{typed}: {error}") from None
    if pack.find(word) < 0:
        print(f"{typed} is not in the pack, but is played all the same.", file=sys.stderr)
    return pack.alphabet.decode(word)


def report(standings: Sequence[Standing], by: str, args: argparse.Namespace) -> None:
    """`by` is the field that tells the standings apart: "strategy" or "opener"."""
    if args.json:
        results = [asdict(standing) for standing in standings]
        print(json.dumps({"hard": args.hard, "results": results}, ensure_ascii=False))
    else:
        print(table(standings, by))
    if args.csv:
        write_atomically(args.csv, _csv(standings).encode())
    if args.picture:
        from wordle32_host.lab.comparison.picture import draw  # matplotlib is slow to load

        names = [getattr(standing, by) for standing in standings]
        write_atomically(args.picture, draw(standings, names, args.hard, args.picture.suffix[1:]))


def table(standings: Sequence[Standing], by: str) -> str:
    turns = map(str, range(1, MAX_TURNS + 1))
    rows = [[by, "won", "mean", "when won", "worst", *turns, "lost"]]
    for standing in standings:
        won, mean = f"{standing.won:.0f}", f"{standing.mean:.3f}"
        if standing.runs > 1:
            won = f"{standing.won:.1f} ± {standing.won_spread:.1f}"
            mean += f" ± {standing.mean_spread:.3f}"
        when_won = f"{standing.mean_when_won:.3f}" if standing.mean_when_won else "-"
        counts = (f"{count:.0f}" for count in standing.outcomes())
        rows.append([getattr(standing, by), won, mean, when_won, str(standing.worst), *counts])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _csv(standings: Sequence[Standing]) -> str:
    rows = []
    for standing in standings:
        row = asdict(standing)
        del row["distribution"]
        names = [*(f"won_in_{guesses}" for guesses in range(1, MAX_TURNS + 1)), "lost"]
        rows.append(row | dict(zip(names, standing.outcomes(), strict=True)))
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()

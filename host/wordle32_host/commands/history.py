"""`wordle32 history`: prints, exports and draws the games on a board or on this computer."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from wordle32_host.board.link import Link, open_port
from wordle32_host.console import place
from wordle32_host.console.local import open_session
from wordle32_host.errors import UsageError
from wordle32_host.lab.comparison.report import PICTURE_ENDINGS
from wordle32_host.lab.history import Record, fetch, listing
from wordle32_host.words.packing import check_writable, write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print JSON in place of the table")
    add("--csv", type=Path, metavar="FILE", help="write the games to this file, for a spreadsheet")
    add("--picture", type=Path, metavar="FILE", help="draw your record: .png, .svg or .pdf")
    place.add_place_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.picture and args.picture.suffix.lower() not in PICTURE_ENDINGS:
        raise UsageError(f"--picture: name a .png, .svg or .pdf file, not {args.picture}.")
    for path in filter(None, (args.csv, args.picture)):
        check_writable(path)
    device = place.choose_device(args)
    record = _fetch(device, args)
    # The files come first, since a reader such as `head` may end the printing.
    if args.csv:
        write_atomically(args.csv, listing.spreadsheet(record.games))
    if args.picture:
        from wordle32_host.lab.history.picture import draw  # matplotlib is slow to load

        write_atomically(args.picture, draw(record, args.picture.suffix[1:]))
    if args.json:
        print(json.dumps(asdict(record), ensure_ascii=False))
        return 0
    if record.games:
        print(*listing.table(record.games), sep="\n")
        print(f"\nThese are the games on {place.name_of(device)}. /history review N reviews one.")
    else:
        print(f"There is no finished game in the history on {place.name_of(device)} yet.")
    for line in listing.summary(record):
        print(line)
    return 0


def _fetch(device: str | None, args: argparse.Namespace) -> Record:
    if device:
        with open_port(device, args.no_dtr_rts) as port, Link(port) as link:
            return fetch(link.request, place.name_of(device))
    with open_session(args.pack, saved=True) as session:
        return fetch(session.handle, place.name_of(device))

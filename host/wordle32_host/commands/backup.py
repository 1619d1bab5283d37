"""`wordle32 backup`: writes all that a player owns, on a board or this computer, to a file."""

import argparse
import sys
from pathlib import Path

from wordle32_host.board.link import open_port
from wordle32_host.console import place
from wordle32_host.console.backups import board, computer
from wordle32_host.console.backups.archive import write_backup
from wordle32_host.errors import CommandError
from wordle32_host.words.packing import check_writable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the file to write, a zip")
    place.add_place_arguments(parser)


def run(args: argparse.Namespace) -> int:
    device = place.choose_device(args)
    check_writable(args.file)
    if device:
        with open_port(device, args.no_dtr_rts) as port:
            owned = board.collect(port)
    else:
        owned = computer.collect(args.pack)
    source = place.name_of(device)
    if not owned and args.file.is_file() and args.file.stat().st_size:
        raise CommandError(f"Nothing is saved on {source}, so {args.file} was left as it is.")
    write_backup(args.file, owned)
    # Not to standard output, which may be the file.
    print(f"Backed up {source} in {args.file}: {owned}.", file=sys.stderr)
    return 0

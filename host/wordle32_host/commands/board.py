"""`wordle32 board`: runs a virtual board until it is stopped."""

import argparse
import re
import signal
import sys
import time
from pathlib import Path

from wordle32_host.errors import CommandError
from wordle32_host.virtual_board.board import DEFAULT_HEAP, VirtualBoard

UNITS = {"": 1, "K": 1024, "M": 1024 * 1024}
SMALLEST_SIZE = 8 * UNITS["K"]
LARGEST_SIZE = 64 * UNITS["M"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--link", type=Path, required=True, metavar="PATH", help="where its serial port appears"
    )
    parser.add_argument(
        "--image", type=Path, metavar="FILE", help="keep its flash in this file, made if missing"
    )
    parser.add_argument(
        "--heap", type=_size, default=DEFAULT_HEAP, metavar="SIZE", help="(default: %(default)s)"
    )
    parser.add_argument(
        "--flash-size",
        type=_size,
        default="2M",
        metavar="SIZE",
        help="the size of a new image (default: %(default)s)",
    )
    parser.add_argument(
        "--uart",
        action="store_true",
        help="take input at 115200 baud into a 260-byte buffer, and drop what does not fit",
    )


def run(args: argparse.Namespace) -> int:
    board = VirtualBoard(
        args.link, image=args.image, heap=str(args.heap), flash_size=args.flash_size, uart=args.uart
    )
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        with board:
            print(f"A virtual board is at {board.port}. Ctrl-C switches it off.", file=sys.stderr)
            while board.powered:
                time.sleep(0.2)
    except KeyboardInterrupt:
        return 0
    raise CommandError("The virtual board stopped because it could not start again.")


def _size(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,9})([KM]?)", text.upper())
    size = int(match[1]) * UNITS[match[2]] if match else 0
    if not SMALLEST_SIZE <= size <= LARGEST_SIZE:
        raise argparse.ArgumentTypeError(f"{text} is not a size from 8K to 64M, such as 96K")
    return size

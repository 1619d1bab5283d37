"""`wordle32`: the console, on the user's board if it is plugged in, else on this computer."""

import argparse
import sys
from contextlib import ExitStack

from wordle32_host.board.link import Link, open_port
from wordle32_host.console.adviser import add_adviser_arguments
from wordle32_host.console.local import open_session
from wordle32_host.console.place import choose_device
from wordle32_host.console.sharing import letting_others_in
from wordle32_host.console.terminal import BoardGame, LocalGame, converse, warn_if_unsaved


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--local", action="store_true", help="play on this computer")
    add_adviser_arguments(parser)


def run(args: argparse.Namespace, first_line: str = "") -> int:
    """A blank `first_line` shows where the player left off."""
    device = choose_device(args, "Play there with --port, after `wordle32 flash` if it is new.")
    if device:
        with open_port(device, args.no_dtr_rts) as port, Link(port) as link:
            _say_where(f"the board at {device}")
            converse(BoardGame(link), first_line, args.strategy)
    else:
        with ExitStack() as afterwards, open_session(args.pack, saved=True) as session:
            afterwards.callback(warn_if_unsaved, session.player)  # closing has one more try
            _say_where("this computer")
            with letting_others_in(session.player):
                converse(LocalGame(session.player), first_line, args.strategy)
    return 0


def _say_where(place: str) -> None:
    print(f"Playing on {place}. /quit leaves, and the game is kept.", file=sys.stderr)

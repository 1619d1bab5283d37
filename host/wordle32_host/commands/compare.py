"""`wordle32 compare`: plays the strategies against every answer, and ranks them."""

import argparse
from contextlib import closing

from wordle32.pack import open_pack
from wordle32.solver import STRATEGIES
from wordle32_host import resources
from wordle32_host.errors import UsageError
from wordle32_host.lab.comparison import Player, compare, report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "strategies",
        nargs="*",
        metavar="STRATEGY",
        help="all unless told: " + ", ".join(STRATEGIES),
    )
    parser.add_argument("--opener", metavar="WORD", help="the first guess of every strategy")
    report.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    for name in args.strategies:
        if name not in STRATEGIES:
            raise UsageError(f"There is no strategy {name}. Choose from {', '.join(STRATEGIES)}.")
    report.prepare(args)
    path = resources.pack_path(args.pack)
    with closing(open_pack(str(path))) as pack:
        opener = None if args.opener is None else report.read_opener(pack, args.opener)
    players = [Player(name, opener) for name in args.strategies or STRATEGIES]
    report.report(compare(path, players, args.hard, args.runs), "strategy", args)
    return 0

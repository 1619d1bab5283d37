"""`wordle32 bench`: plays the solver against every answer, and counts the guesses."""

import argparse
import json
import sys
from contextlib import closing

from wordle32.errors import InputError
from wordle32.pack import Pack, open_pack
from wordle32.rules import MAX_TURNS
from wordle32.solver import STRATEGIES
from wordle32_host import resources
from wordle32_host.console.adviser import add_word_arguments
from wordle32_host.console.past_answers import History, places_in, read_seen, sample_of
from wordle32_host.errors import UsageError
from wordle32_host.lab.bench import Results, sweep
from wordle32_host.micropython_runner import find_micropython

_BAR_WIDTH = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pack", default=resources.DEFAULT_PACK, help="a file or a shipped name")
    parser.add_argument("--strategy", default="best", choices=STRATEGIES, help="how to choose")
    parser.add_argument("--opener", metavar="WORD", help="the first guess of every game")
    parser.add_argument("--hard", action="store_true", help="play in hard mode")
    parser.add_argument("--targets", metavar="FILE", help="play these words, not the answers")
    add_word_arguments(parser)
    parser.add_argument(
        "--rolling", action="store_true", help="each target is a past answer for those after it"
    )
    parser.add_argument("--json", action="store_true", help="print the result as a JSON object")


def run(args: argparse.Namespace) -> int:
    if args.rolling and not args.targets:
        raise UsageError("--rolling needs --targets, a list of answers with the oldest first.")
    path = resources.pack_path(args.pack)
    with closing(open_pack(str(path))) as pack:
        try:
            if args.opener is not None:
                pack.alphabet.encode(args.opener)
        except InputError as error:
            raise UsageError(f"--opener: {error}") from None
        targets = _read_targets(args.targets, pack) if args.targets else None
        seen = [] if args.seen is None else read_seen(args.seen, pack)
    if not find_micropython():
        print("MicroPython is not on PATH, so this runs on CPython, slowly.", file=sys.stderr)
    results = sweep(
        path,
        targets,
        strategy=args.strategy,
        opener=args.opener,
        hard=args.hard,
        progress=True,
        seen=seen,
        vocabulary=args.vocabulary or "familiar",
        rolling=args.rolling,
    )
    if args.json:
        print(json.dumps(results.summary(), ensure_ascii=False))
    else:
        _print_results(results)
    return 0


def _read_targets(source: str, pack: Pack) -> list[str]:
    """A word that comes twice is played twice."""
    targets = History(source).words(pack)
    places = places_in(pack)
    if unknown := [word for word in targets if word not in places]:
        print(f"Not in the pack, so they count as lost {sample_of(unknown)}", file=sys.stderr)
    return targets


def _print_results(results: Results) -> None:
    distribution = results.distribution
    for guesses in range(1, max(MAX_TURNS, *distribution) + 1):
        games = distribution[guesses]
        bar = "#" * -(-_BAR_WIDTH * games // max(distribution.values()))
        print(f"{guesses:2} {games:6}  {bar}".rstrip())
    games = len(results.games)
    print(f"{games} games, {results.total} guesses, mean {results.total / games:.4f}")
    print("lost:", " ".join(results.lost) or "none")

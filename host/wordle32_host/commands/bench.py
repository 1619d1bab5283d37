"""`wordle32 bench`: plays the solver against every answer, and counts the guesses."""

import argparse
import json
import re
import sys
from contextlib import closing

from wordle32.errors import InputError
from wordle32.pack import Pack, open_pack
from wordle32.rules import MAX_TURNS
from wordle32.solver import STRATEGIES
from wordle32_host import resources
from wordle32_host.errors import CommandError, UsageError
from wordle32_host.lab.bench import Results, sweep
from wordle32_host.micropython_runner import find_micropython
from wordle32_host.words.importer import ListError, Report
from wordle32_host.words.importer.source import read_text

_BAR_WIDTH = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pack", default=resources.DEFAULT_PACK, help="a file or a shipped name")
    parser.add_argument("--strategy", default="best", choices=STRATEGIES, help="how to choose")
    parser.add_argument("--opener", metavar="WORD", help="the first guess of every game")
    parser.add_argument("--hard", action="store_true", help="play in hard mode")
    parser.add_argument("--targets", metavar="FILE", help="play these words, not the answers")
    parser.add_argument("--json", action="store_true", help="print the result as a JSON object")


def run(args: argparse.Namespace) -> int:
    path = resources.pack_path(args.pack)
    with closing(open_pack(str(path))) as pack:
        try:
            if args.opener is not None:
                pack.alphabet.encode(args.opener)
        except InputError as error:
            raise UsageError(f"--opener: {error}") from None
        targets = _read_targets(args.targets, pack) if args.targets else None
    if not find_micropython():
        print("MicroPython is not on PATH, so this runs on CPython, slowly.", file=sys.stderr)
    results = sweep(
        path, targets, strategy=args.strategy, opener=args.opener, hard=args.hard, progress=True
    )
    if args.json:
        print(json.dumps(results.summary(), ensure_ascii=False))
    else:
        _print_results(results)
    return 0


def _read_targets(source: str, pack: Pack) -> list[str]:
    """A word that comes twice is played twice. Dates and numbers beside the words are ignored."""
    try:
        text = read_text(source, None, Report(source))
    except ListError as error:
        raise CommandError(f"{source}: {error}") from None
    targets, skipped = [], []
    for token in re.split(r"[\s,;\"]+", re.sub("#.*", "", text)):
        try:
            targets.append(pack.alphabet.decode(pack.alphabet.encode(token)))
        except InputError:
            if any(character.isalpha() for character in token):
                skipped.append(token)
    if not targets:
        raise CommandError(f"{source}: it has no five-letter words of the pack's alphabet.")
    _warn("Skipped, as not five letters of the pack's alphabet", skipped)
    unknown = [word for word in targets if pack.find(pack.alphabet.encode(word)) < 0]
    _warn("Not in the pack, so they count as lost", unknown)
    return targets


def _warn(what: str, words: list[str]) -> None:
    if words:
        print(f"{what} ({len(words)}): {' '.join(words[:5])}", file=sys.stderr)


def _print_results(results: Results) -> None:
    distribution = results.distribution
    for guesses in range(1, max(MAX_TURNS, *distribution) + 1):
        games = distribution[guesses]
        bar = "#" * -(-_BAR_WIDTH * games // max(distribution.values()))
        print(f"{guesses:2} {games:6}  {bar}".rstrip())
    games = len(results.games)
    print(f"{games} games, {results.total} guesses, mean {results.total / games:.4f}")
    print("lost:", " ".join(results.lost) or "none")

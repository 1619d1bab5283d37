"""`wordle32 words`: prints a pack's words and weights, in a form that packs again."""

import argparse
from contextlib import closing

from wordle32.pack import open_pack
from wordle32_host.resources import pack_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", metavar="PACK", help="a pack file, or a shipped name: en or fr")


def run(args: argparse.Namespace) -> int:
    with closing(open_pack(str(pack_path(args.pack)))) as pack:
        weighted = [(word, tier.weight) for tier in pack.tiers for word in pack.words(tier)]
        for word, weight in sorted(weighted):
            print(pack.alphabet.decode(word), weight)
    return 0

"""`wordle32 suggest`: one answer from the solver, which changes no saved game."""

import argparse
import json
import sys

from wordle32_host.board.link import Reply
from wordle32_host.console.adviser import add_adviser_arguments, open_adviser
from wordle32_host.errors import CommandError, UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "rows",
        nargs="*",
        metavar="WORD:FEEDBACK",
        help="a guess and its colours, as in above:--=-- (+ green, = yellow, - grey)",
    )
    parser.add_argument("--hard", action="store_true", help="suggest only what hard mode allows")
    parser.add_argument("--json", action="store_true", help="print the reply as a JSON object")
    add_adviser_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with open_adviser(args) as adviser:
        reply = adviser.ask(args.rows, args.hard)
    reply.pop("text", None)
    if args.json:
        print(json.dumps(reply, ensure_ascii=False))
    if not reply["ok"]:
        raise (CommandError if "conflict" in reply else UsageError)(reply["error"])
    if not args.json:
        _print_advice(reply)
    return 0


def _print_advice(reply: Reply) -> None:
    if "message" in reply:
        print(reply["message"], file=sys.stderr)
    print(f"left: {reply['left']}")
    print(f"likely: {reply['likely']}")
    print("suggest:", *reply["suggest"])
    print("possible:", *reply["possible"])

"""`wordle32 suggest`: one answer from the solver, which changes no saved game."""

import argparse
import json
import sys

from wordle32.console.offers import fix_lines
from wordle32.console.replies import PAST_LEGEND
from wordle32.console.text import WHY_RARE
from wordle32_host.board.link import Reply
from wordle32_host.console.adviser import add_adviser_arguments, add_word_arguments, open_adviser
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
    add_word_arguments(parser)
    add_adviser_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with open_adviser(args, args.seen, args.vocabulary) as adviser:
        reply = adviser.ask(args.rows, args.hard)
    reply.pop("text", None)
    if args.json:
        print(json.dumps(reply, ensure_ascii=False))
    if not reply["ok"]:
        cause = "\n".join([reply["error"], *([] if args.json else _offers(reply))])
        raise (CommandError if "conflict" in reply else UsageError)(cause)
    if not args.json:
        _print_advice(reply)
    return 0


def _print_advice(reply: Reply) -> None:
    if "message" in reply:
        print(reply["message"], file=sys.stderr)
    print(f"left: {reply['left']}")
    print(f"likely: {reply['likely']}")
    print("suggest:", *reply["suggest"])
    # The marks stay off the line above, from which a script takes the word to play.
    past = reply.get("past", ())
    print("possible:", *(word + "~" * (word in past) for word in reply["possible"]), flush=True)
    notes = [f"({PAST_LEGEND})"] * bool(past)
    if "rare" in reply:
        notes.append(reply["suggest"][0] + WHY_RARE)
    for line in notes + _offers(reply):
        print(line, file=sys.stderr)


def _offers(reply: Reply) -> list[str]:
    return list(fix_lines(reply)) if "fixes" in reply else []

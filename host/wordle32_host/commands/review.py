"""`wordle32 review`: skill and luck for each move of any game, as /review gives them."""

import argparse
import json

from wordle32.commands.parse import check_hard_mode, read_word
from wordle32.commands.review import review_rows
from wordle32.errors import InputError
from wordle32.rules import SOLVED, score
from wordle32.session import Session
from wordle32_host.console.local import open_session
from wordle32_host.errors import UsageError
from wordle32_host.resources import DEFAULT_PACK

MAX_GUESSES = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("guesses", nargs="+", metavar="GUESS", help="the words played, in order")
    parser.add_argument("--answer", required=True, metavar="WORD", help="the game's answer")
    parser.add_argument("--pack", help="a pack file, or a shipped name: en (the default) or fr")
    parser.add_argument("--hard", action="store_true", help="the game was played in hard mode")
    parser.add_argument("--json", action="store_true", help="print the review as a JSON object")


def run(args: argparse.Namespace) -> int:
    if len(args.guesses) > MAX_GUESSES:
        raise UsageError(f"A review takes at most {MAX_GUESSES} guesses.")
    with open_session(args.pack or DEFAULT_PACK, saved=False) as session:
        rows = _play(session, args.answer, args.guesses, args.hard)
        reply = review_rows(session.solver, rows, args.hard)
    lines = reply.pop("text")
    print(json.dumps({"ok": True, **reply}, ensure_ascii=False) if args.json else "\n".join(lines))
    return 0


def _play(
    session: Session, answer_text: str, guesses: list[str], hard: bool
) -> list[tuple[int, int]]:
    alphabet = session.pack.alphabet
    rows: list[tuple[int, int]] = []
    text = answer_text
    try:
        answer = read_word(alphabet, text)
        if session.pack.find(answer) < 0:
            raise InputError("The answer is not in this word list. --pack picks another list.")
        for text in guesses:
            if rows and rows[-1][1] == SOLVED:
                raise InputError("The game was already won.")
            word = read_word(alphabet, text)
            if hard:
                check_hard_mode(alphabet, word, rows)
            rows.append((word, score(word, answer)))
    except InputError as error:
        raise UsageError(f"{text}: {error}") from None
    return rows

"""`wordle32 review`: skill and luck for each move of any game, as /review gives them."""

import argparse
import json

from wordle32.coach.review import Move, review
from wordle32.console.review import move_lines, review_reply
from wordle32.errors import InputError
from wordle32.pack import Pack
from wordle32.rules import check_hard_mode, is_solved, score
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
        player, pack = session.player, session.player.state.pack
        answer, rows = _play(pack, args.answer, args.guesses, args.hard)

        def show(move: Move) -> None:
            if not args.json:
                print(*move_lines(move, pack.alphabet, move.turn == 1), sep="\n", flush=True)

        with player.pulse:
            marks = review(player.solver_for(player.state), [rows], args.hard, 0, [answer], show)
    reply = review_reply(marks, pack.alphabet)
    lines = reply.pop("text")
    print(json.dumps({"ok": True, **reply}, ensure_ascii=False) if args.json else "\n".join(lines))
    return 0


def _play(
    pack: Pack, answer_text: str, guesses: list[str], hard: bool
) -> tuple[int, list[tuple[int, int]]]:
    alphabet = pack.alphabet
    rows: list[tuple[int, int]] = []
    text = answer_text
    try:
        answer = alphabet.encode(text)
        for text in guesses:
            if is_solved(rows):
                raise InputError("The game was already won.")
            word = alphabet.encode(text)
            if hard:
                check_hard_mode(word, rows, alphabet.letters)
            rows.append((word, score(word, answer)))
    except InputError as error:
        raise UsageError(f"{text}: {error}") from None
    return answer, rows

"""`wordle32 review`: skill and luck for each move of any game, as /review gives them."""

import argparse
import json

from wordle32.alphabet import Alphabet
from wordle32.coach.review import Move, review
from wordle32.console.review import move_lines, review_reply
from wordle32.errors import InputError
from wordle32.game import KINDS
from wordle32.rules import check_hard_mode, is_solved, score
from wordle32_host.console.local import Watcher, open_session
from wordle32_host.errors import UsageError
from wordle32_host.resources import DEFAULT_PACK

MAX_GUESSES = 20
MAX_BOARDS = max(kind.boards for kind in KINDS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("guesses", nargs="+", metavar="GUESS", help="the words played, in order")
    parser.add_argument(
        "--answer",
        required=True,
        action="append",
        metavar="WORD",
        help="the game's answer; for Dordle or Quordle, repeat it or put commas between them",
    )
    parser.add_argument("--pack", help="a pack file, or a shipped name: en (the default) or fr")
    parser.add_argument("--hard", action="store_true", help="the game was played in hard mode")
    parser.add_argument("--json", action="store_true", help="print the review as a JSON object")


def run(args: argparse.Namespace) -> int:
    if len(args.guesses) > MAX_GUESSES:
        raise UsageError(f"A review takes at most {MAX_GUESSES} guesses.")
    answer_texts = [text for given in args.answer for text in given.split(",")]
    if len(answer_texts) > MAX_BOARDS:
        raise UsageError(f"A review takes at most {MAX_BOARDS} answers, one for each board.")
    if args.hard and len(answer_texts) > 1:
        raise UsageError("--hard is for a game with one board.")
    with open_session(args.pack or DEFAULT_PACK, saved=False) as session:
        player, alphabet = session.player, session.player.state.pack.alphabet
        answers, boards = _play(alphabet, answer_texts, args.guesses, args.hard)
        progress = Watcher(player.pulse).progress

        def show(move: Move) -> None:
            if not args.json:
                progress.show("")
                print(*move_lines(move, alphabet, move.turn == 1), sep="\n", flush=True)

        with player.pulse:
            marks = review(player.solver_for(player.state), boards, args.hard, 0, answers, show)
    reply = review_reply(marks, alphabet)
    lines = reply.pop("text")
    print(json.dumps({"ok": True, **reply}, ensure_ascii=False) if args.json else "\n".join(lines))
    return 0


def _play(
    alphabet: Alphabet, answer_texts: list[str], guesses: list[str], hard: bool
) -> tuple[list[int], list[list[tuple[int, int]]]]:
    """The answers, and the rows of each one's board."""
    answers: list[int] = []
    boards: list[list[tuple[int, int]]] = [[] for _ in answer_texts]
    try:
        for text in answer_texts:
            answers.append(alphabet.encode(text.strip()))
        for text in guesses:
            if all(map(is_solved, boards)):
                raise InputError("The game was already won.")
            word = alphabet.encode(text)
            if hard:
                check_hard_mode(word, boards[0], alphabet.letters)
            for rows, answer in zip(boards, answers, strict=True):
                if not is_solved(rows):
                    rows.append((word, score(word, answer)))
    except InputError as error:
        raise UsageError(f"{text}: {error}") from None
    return answers, boards

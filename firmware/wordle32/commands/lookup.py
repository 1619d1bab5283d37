"""/suggest and /list: questions to the solver."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from . import read_number
from .parse import check_possible, find_conflict, read_feedbacks, read_word, split_row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..rules import Row
    from ..session import Reply, Session

_USUAL_COUNT = const(30)
_WORDS_A_LINE = const(10)


def do_suggest(session: Session, argument: str) -> Reply:
    parts = argument.split()
    # A phone makes one dash of the two.
    entries = [part for part in parts if part.lower() not in ("--hard", "-hard")]
    rows, refused = _read_entries(session, entries)
    conflict = find_conflict(session, rows, refused) if rows else None
    return conflict or {"advice": (rows, len(entries) < len(parts), refused)}


def do_list(session: Session, argument: str) -> Reply:
    count = read_number(argument, 1, 65535) if argument else _USUAL_COUNT
    mode = session.mode
    board = (mode.open_boards() or [0])[0]
    refused = session.round.refused if session.solving and session.round else []
    candidates = session.solver.select(mode.boards[board], refused)
    if not session.solving and mode.state == "playing":
        session.game.hinted = True
    left = candidates.left()
    words = _first_words(session, candidates.words(), count)
    reply: Reply = {"left": left, "words": words, "text": _lines(words, left, count)}
    if len(mode.boards) > 1:
        reply.update(board=board + 1, message=f"Board {board + 1}:")
    return reply


def _read_entries(session: Session, entries: list[str]) -> tuple[list[Row], list[int]]:
    alphabet = session.pack.alphabet
    rows, refused = [], []
    for entry in entries:
        text, marks = split_row(entry)
        if not (text and marks):
            raise InputError(f"'{entry}' is not a word and its feedback, like crane:--=-+.")
        word = read_word(alphabet, text)
        if marks == "0":
            refused.append(word)
        else:
            rows.append((word, read_feedbacks(marks, 1)[0]))
            check_possible(alphabet, word, rows[-1][1])
    return rows, refused


def _first_words(session: Session, words: Iterator[int], count: int) -> Iterator[str]:
    for _, word in zip(range(count), words):
        yield session.pack.alphabet.decode(word)


def _lines(words: Iterator[str], left: int, count: int) -> Iterator[str]:
    for _ in range(0, min(left, count), _WORDS_A_LINE):
        yield " ".join(word for _, word in zip(range(_WORDS_A_LINE), words))
    if left > count:
        yield f"...and {left - count} more. /list {left} shows them all."
    elif not left:
        yield "No word in this list fits."

"""/list: the words that fit, written as they are found."""

from __future__ import annotations

from ..compat import const
from . import read_number

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..session import Reply, Session

_USUAL_COUNT = const(30)
_WORDS_A_LINE = const(10)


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

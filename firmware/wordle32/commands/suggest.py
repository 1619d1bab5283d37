"""/suggest: one answer, outside any round."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..solver import STRATEGIES
from .parse import check_possible, find_conflict, read_feedbacks, read_word, split_row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..rules import Row
    from ..session import Reply, Session


def do_suggest(session: Session, argument: str) -> Reply:
    parts = argument.split()
    strategy = _take_strategy(parts) if "--strategy" in parts else session.strategy
    # A phone makes one dash of the two.
    entries = [part for part in parts if part.lower() not in ("--hard", "-hard")]
    rows, refused = _read_entries(session, entries)
    conflict = find_conflict(session, rows, refused) if rows else None
    return conflict or {"search": (rows, len(entries) < len(parts), refused, strategy)}


def _take_strategy(parts: list[str]) -> str:
    at = parts.index("--strategy")
    name = "".join(parts[at + 1 : at + 2])
    if name not in STRATEGIES:
        raise InputError("--strategy takes a name that /strategy lists.")
    del parts[at : at + 2]
    return name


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

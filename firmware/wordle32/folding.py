"""Reads typed text in a pack's alphabet. Only commands do, so this need not stay in memory."""

from __future__ import annotations

from .compat import const
from .errors import InputError
from .rules import WORD_LENGTH

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .alphabet import Alphabet


def encode(alphabet: Alphabet, text: str) -> int:
    folded = fold(alphabet, text)
    word = 0
    for character in _characters(folded[:WORD_LENGTH]):
        word = word << 5 | _number(alphabet, character)
    if len(folded) != WORD_LENGTH:
        raise InputError(f"A word has five letters, and that has {len(folded)}.")
    return word


def fold(alphabet: Alphabet, text: str) -> str:
    """Lower-case `text` and apply the folds. Unknown characters stay as they are."""
    folded = ""
    for character in _characters(text):
        joined = _replacement(alphabet.folds, folded[-1:] + character) if folded else None
        if joined is not None:
            folded = folded[:-1] + joined
            continue
        alone = _replacement(alphabet.folds, character)
        if alone is None:
            # MicroPython lower-cases only ASCII, so CPython must not do more.
            alone = character.lower() if "A" <= character <= "Z" else character
        folded += alone
    return folded


def _characters(text: str) -> Iterator[str]:
    """Looping over a str would make a name of each character, which a board keeps for ever."""
    for at in range(len(text)):
        yield text[at : at + 1]


def _number(alphabet: Alphabet, character: str) -> int:
    number = alphabet.letters.find(character)
    if number < 0:
        printable = " " < character < "\x7f" or character > "\xa0"
        shown = f"'{character}'" if printable else f"Character {ord(character)}"
        raise InputError(f"{shown} is not a letter of this word list.")
    return number


def _replacement(folds: str, source: str) -> str | None:
    found = folds.find("\n" + source + "\t")
    if found < 0:
        return None
    start = found + len(source) + 2
    return folds[start : folds.find("\n", start)]

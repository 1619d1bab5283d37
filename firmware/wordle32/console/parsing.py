"""The forms in which people type a row, and a command's argument."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..rules import MARK_SPELLINGS, WORD_LENGTH

_SYMBOLS = const("-=+012._")


def split_row(text: str) -> tuple[str, str]:
    """Split a line into its word and its marks. Either may be empty."""
    text = text.replace(",", " ").replace(":", " ").replace(";", " ").strip()
    if not text.lower().strip(MARK_SPELLINGS + " "):
        return "", text
    word, _, marks = text.partition(" ")
    bare_word = word.rstrip(_SYMBOLS)
    if len(word) > WORD_LENGTH:  # crane--=--
        return bare_word, (word[len(bare_word) :] + " " + marks).strip()
    return word, marks.strip()


def read_choice(text: str, choices: list[str]) -> str:
    """One of `choices`, or nothing."""
    if text and text.lower() not in choices:
        options = ", ".join(choices[:-1]) + " or " + choices[-1]
        raise InputError(f"That command takes {options}, not {text}.")
    return text.lower()


def read_switch(text: str, current: bool) -> bool:
    return read_choice(text, ["on", "off"]) == "on" if text else current


def read_number(text: str, lowest: int, highest: int) -> int:
    # Not isdigit(), which CPython also grants to characters that int() refuses.
    if text.strip("0123456789") or not lowest <= int(text) <= highest:
        raise InputError(f"That command takes a whole number from {lowest} to {highest}.")
    return int(text)

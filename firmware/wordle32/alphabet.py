"""A language's letters: turns typed text into words, and words back into text."""

from __future__ import annotations

from .errors import InputError
from .rules import WORD_LENGTH, letter_at


class Alphabet:
    """Up to 32 letters, and the folds that say what other characters stand for.

    `folds` has a line "source TAB replacement" for each. A source is one character, or a letter
    and a combining mark. It stays one string because a dict would take ten times the heap.
    """

    def __init__(self, letters: str, folds: str = "") -> None:
        self.letters = letters
        self._folds = "\n" + folds

    def fold(self, text: str) -> str:
        """Lower-case `text` and apply the folds. Unknown characters stay as they are."""
        folded = ""
        for character in text:
            joined = self._replacement(folded[-1:] + character) if folded else None
            if joined is not None:
                folded = folded[:-1] + joined
                continue
            alone = self._replacement(character)
            if alone is None:
                # MicroPython lower-cases only ASCII, so CPython must not do more.
                alone = character.lower() if "A" <= character <= "Z" else character
            folded += alone
        return folded

    def encode(self, text: str) -> int:
        folded = self.fold(text)
        word = 0
        for character in folded[:WORD_LENGTH]:
            word = word << 5 | self._number(character)
        if len(folded) != WORD_LENGTH:
            raise InputError(f"A word has five letters, and that has {len(folded)}.")
        return word

    def decode(self, word: int) -> str:
        return "".join(self.letters[letter_at(word, i)] for i in range(WORD_LENGTH))

    def _number(self, character: str) -> int:
        number = self.letters.find(character)
        if number < 0:
            printable = " " < character < "\x7f" or character > "\xa0"
            shown = f"'{character}'" if printable else f"Character {ord(character)}"
            raise InputError(f"{shown} is not a letter of this word list.")
        return number

    def _replacement(self, source: str) -> str | None:
        found = self._folds.find("\n" + source + "\t")
        if found < 0:
            return None
        start = found + len(source) + 2
        return self._folds[start : self._folds.find("\n", start)]

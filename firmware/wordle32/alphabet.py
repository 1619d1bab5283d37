"""A language's letters: turns typed text into words, and words back into text."""

from __future__ import annotations

from .rules import WORD_LENGTH, letter_at


class Alphabet:
    """Up to 32 letters, and the folds that say what other characters stand for.

    `folds` has a line "source TAB replacement" for each. A source is one character, or a letter
    and a combining mark. It stays one string because a dict would take ten times the heap.
    """

    def __init__(self, letters: str, folds: str = "") -> None:
        self.letters = letters
        self.folds = "\n" + folds

    def encode(self, text: str) -> int:
        from .folding import encode

        return encode(self, text)

    def decode(self, word: int) -> str:
        text = ""
        for position in range(WORD_LENGTH):
            text += self.letters[letter_at(word, position)]
        return text

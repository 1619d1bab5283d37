"""A practice game: the board holds the answers and scores the guesses."""

from __future__ import annotations

from .puzzle import Puzzle
from .rules import score


class Game(Puzzle):
    def __init__(self, kind: str, answers: list[int], number: int = 0) -> None:
        super().__init__(kind)
        # Absurdle's answer is any word that fits its rows so far, and changes as it dodges.
        self.answers = answers
        self.number = number  # the seed, or a daily game's date as YYYYMMDD
        self.hinted = False
        self.given_up = False

    def guess(self, word: int) -> None:
        self.add(word, [score(word, self.answers[board]) for board in self.open_boards()])

    def is_lost(self) -> bool:
        return self.given_up or len(self.guesses) >= self.turn_limit

"""A solver round: a game played elsewhere, whose rows the player reports."""

from __future__ import annotations

from .compat import const
from .puzzle import Puzzle

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypeAlias

    from .solver import Advice

    # A word and its feedback on each open board. No feedback: the game refused the word.
    Step: TypeAlias = tuple[int, list[int]]


class Round(Puzzle):
    solving = True

    def __init__(self, kind: str, steps: list[Step]) -> None:
        super().__init__(kind)
        self.steps = steps
        for word, feedbacks in steps:
            if feedbacks:
                self.add(word, feedbacks)
        self.refused = [word for word, _ in steps if word not in self.guesses]
        self.pending: int | None = None  # a word that waits for its feedback
        self.advice: Advice | None = None  # worked out whenever the round is shown
        # A pasted share grid: its feedback so far, how many rows it has, and its hard-mode star.
        self.grid: list[int] = []
        self.grid_rows = 0
        self.grid_hard = False

    def with_steps(self, steps: list[Step]) -> Round:
        """A changed copy, so that a step can be tried and this round kept if it fails."""
        other = Round(self.kind, steps)
        other.grid, other.grid_rows, other.grid_hard = self.grid, self.grid_rows, self.grid_hard
        return other

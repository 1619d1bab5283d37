"""Statistics: one tally for unaided games, one for hinted ones, and wins in the other modes."""

from __future__ import annotations

from .compat import const
from .rules import MAX_TURNS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .game import Game

OTHER_KINDS = ("drill", "absurdle", "dordle", "quordle")


class Tally:
    def __init__(self) -> None:
        self.played = self.streak = self.best_streak = 0
        self.distribution = [0] * MAX_TURNS  # games won in one guess, in two...

    @property
    def won(self) -> int:
        return sum(self.distribution)


class Stats:
    def __init__(self) -> None:
        self.plain = Tally()
        self.hinted = Tally()
        self.others = [[0, 0] for _ in OTHER_KINDS]  # played and won

    def count(self, game: Game) -> None:
        """Add a game that has just ended."""
        won = game.state == "won"
        if game.kind in OTHER_KINDS:
            counts = self.others[OTHER_KINDS.index(game.kind)]
            counts[0] += 1
            counts[1] += won
            return
        tally = self.hinted if game.hinted else self.plain
        tally.played += 1
        tally.streak = tally.streak + 1 if won else 0
        tally.best_streak = max(tally.best_streak, tally.streak)
        if won:
            tally.distribution[len(game.guesses) - 1] += 1

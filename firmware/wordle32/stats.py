"""Statistics: one tally for unaided games, one for hinted ones, and wins in the other modes.

The session keeps only a list of counts, in the order in which they are saved. These classes give
the counts their names.
"""

from __future__ import annotations

from .compat import const
from .rules import MAX_TURNS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .game import Game

OTHER_KINDS = ("drill", "absurdle", "dordle", "quordle")

# A tally's counts, from its start.
_PLAYED = const(0)
_STREAK = const(1)
_BEST_STREAK = const(2)
_WINS = const(3)  # in one guess, in two...
# Where each part starts.
_PLAIN = const(0)
_HINTED = const(9)
_OTHERS = const(18)  # played and won, for each of OTHER_KINDS
COUNTS = const(26)


class Tally:
    def __init__(self, counts: list[int], start: int) -> None:
        self.played, self.streak, self.best_streak = counts[start : start + _WINS]
        self.distribution = counts[start + _WINS : start + _WINS + MAX_TURNS]
        self.won = sum(self.distribution)


class Stats:
    def __init__(self, counts: list[int]) -> None:
        self.plain = Tally(counts, _PLAIN)
        self.hinted = Tally(counts, _HINTED)
        self.others = [counts[start : start + 2] for start in range(_OTHERS, COUNTS, 2)]
        self.games = self.plain.played + self.hinted.played + sum(n for n, _ in self.others)


def count_game(counts: list[int], game: Game) -> None:
    """Add a game that has just ended."""
    won = game.state == "won"
    if game.kind in OTHER_KINDS:
        start = _OTHERS + 2 * OTHER_KINDS.index(game.kind)
        counts[start] += 1
        counts[start + 1] += won
        return
    start = _HINTED if game.hinted else _PLAIN
    streak = counts[start + _STREAK] + 1 if won else 0
    counts[start + _PLAYED] += 1
    counts[start + _STREAK] = streak
    counts[start + _BEST_STREAK] = max(streak, counts[start + _BEST_STREAK])
    if won:
        counts[start + _WINS + len(game.guesses) - 1] += 1

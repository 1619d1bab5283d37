"""Statistics: one tally for unaided games, one for hinted ones, and the wins in the other kinds.

The state holds only a list of counts, in the order in which they are saved. This names them.
"""

from __future__ import annotations

from collections import namedtuple

from .compat import const
from .game import KINDS
from .rules import MAX_TURNS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .game import Game

# A tally's counts, from its start.
_PLAYED = const(0)
_STREAK = const(1)
_BEST_STREAK = const(2)
_WINS = const(3)  # in one guess, in two...
# Where each part of the statistics starts.
_PLAIN = const(0)
_HINTED = const(9)
_OTHERS = const(18)  # played and won, for each kind that is not classic
_OTHER_KINDS = [kind.name for kind in KINDS if not kind.classic]

Tally = namedtuple("Tally", "played won streak best_streak distribution")


def tally(counts: list[int], hinted: bool) -> Tally:
    own = counts[_HINTED if hinted else _PLAIN :]
    wins = own[_WINS : _WINS + MAX_TURNS]
    return Tally(own[_PLAYED], sum(wins), own[_STREAK], own[_BEST_STREAK], wins)


def other_kinds(counts: list[int]) -> list[tuple[str, int, int]]:
    """The name of each, with its games played and won."""
    starts = range(_OTHERS, len(counts), 2)
    return [(name, counts[start], counts[start + 1]) for name, start in zip(_OTHER_KINDS, starts)]


def with_game(before: list[int], game: Game) -> list[int]:
    """The counts once a game that has just ended is added."""
    counts, won = list(before), game.state == "won"
    if not game.rules.classic:
        start = _OTHERS + 2 * _OTHER_KINDS.index(game.kind)
        counts[start] += 1
        counts[start + 1] += won
        return counts
    start = _HINTED if game.hinted else _PLAIN
    streak = counts[start + _STREAK] + 1 if won else 0
    counts[start + _PLAYED] += 1
    counts[start + _STREAK] = streak
    counts[start + _BEST_STREAK] = max(streak, counts[start + _BEST_STREAK])
    if won:
        counts[start + _WINS + len(game.guesses) - 1] += 1
    return counts

"""All that the player has, as one value: the settings, the statistics, the game and the round."""

from __future__ import annotations

from collections import namedtuple

from .compat import const
from .game import DAILY, Round
from .rules import hard_mode_breach

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .game import Game
    from .pack import Pack

COLOURS = ("auto", "on", "off")  # saved as the index
VOCABULARIES = ("familiar", "all")

# Past answers: `bits` for the pack's words, and the `unlisted` others. `latest` is the one that the
# last solved round added, if it did. seen.py works on these.
Seen = namedtuple("Seen", "on bits unlisted latest")


class State:
    """Once the Player holds a state, nothing changes it or its parts: an action changes a copy."""

    # Set once a pack is open, which is whenever `problem` is empty.
    pack: Pack
    game: Game

    def __init__(self, pack_name: str) -> None:
        self.pack_name = pack_name
        self.round: Round | None = None
        self.opener: int | None = None
        self.seen: Seen | None = None
        self.solving = False  # the round is in play, and not the game
        self.waiting_daily: Game | None = None  # this pack's latest, unless that is the game
        # The statistics, which stats.py names: of practice games, of dailies, and of rounds.
        self.counts, self.daily_counts, self.real_counts = [0] * 26, [0] * 27, [0] * 9
        self.serial = 0  # of the last game that was entered in the history
        self.hard = self.contrast = False
        self.colour = "auto"
        self.strategy = "best"
        self.vocabulary = "familiar"
        self.last_daily = 0
        # Forgotten at a reset.
        self.problem = ""
        self.today = 0
        self.entries: list[tuple[int, str]] = []  # the latest for the history, with their serials
        self.seed = 0  # for the strategies that draw lots

    @property
    def puzzle(self) -> Game | Round:
        """The one that is in play."""
        return self.round if self.solving and self.round else self.game

    @property
    def daily(self) -> Game | None:
        """The latest that was begun with this pack, in hand or not."""
        return self.waiting_daily or (self.game if self.game.rules is DAILY else None)

    def in_hard_mode(self, puzzle: Game | Round | None = None) -> bool:
        puzzle = puzzle or self.puzzle
        if isinstance(puzzle, Round) and puzzle.grid_rows:
            return puzzle.grid_hard
        return self.hard and puzzle.rules.classic

    def kept_hard_mode(self, puzzle: Game | Round) -> bool:
        """In every row: it may have been switched on late."""
        rows = puzzle.boards[0]
        breaches = [hard_mode_breach(rows[i][0], rows[:i]) for i in range(len(rows))]
        return self.in_hard_mode(puzzle) and not any(breaches)

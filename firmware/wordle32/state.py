"""All that the player has, as one value: the settings, the statistics, the game and the round."""

from __future__ import annotations

from collections import namedtuple

from .compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .game import Game, Round
    from .pack import Pack

COLOURS = ("auto", "on", "off")  # saved as the index
VOCABULARIES = ("familiar", "all")
_COUNTS = const(26)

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
        self.counts = [0] * _COUNTS  # the statistics
        self.hard = self.contrast = False
        self.colour = "auto"
        self.strategy = "best"
        self.vocabulary = "familiar"
        self.last_daily = 0
        # Forgotten at a reset.
        self.problem = ""
        self.today = 0
        self.seed = 0  # for the strategies that draw lots

    @property
    def puzzle(self) -> Game | Round:
        """The one that is in play."""
        return self.round if self.solving and self.round else self.game

    def in_hard_mode(self) -> bool:
        if self.solving and self.round and self.round.grid_rows:
            return self.round.grid_hard
        return self.hard and self.puzzle.rules.classic

"""What to guess next: from the pack's book where it has a move, else from a live search."""

from __future__ import annotations

from collections import namedtuple

from .candidates import Candidates
from .compat import const
from .rules import SOLVED, fits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .pack import Pack, Tier
    from .playout import Playout
    from .rules import Rows

# Lists, here and for the field names: the strings of a constant tuple take 64 bytes each.
STRATEGIES = [
    "best",
    "random",
    "distinct",
    "frequency",
    "positional",
    "rescored",
    "alphabetical",
    "distance",
    "minimax",
    "entropy",
]
SUGGESTIONS = const(5)
_FEW = const(40)

# `left` words fit, `likely` of them among the pack's answers. `suggest` is best first, and
# `possible` has those of them that could be the answer.
Advice = namedtuple("Advice", ["left", "likely", "suggest", "possible"])


class Solver:
    def __init__(self, pack: Pack) -> None:
        self.seed = 0  # for the strategies that pick at random
        self.use(pack)

    @property
    def playout(self) -> Playout:
        __import__("wordle32.workspace")  # first, while there is most room
        from .playout import shared_playout

        return shared_playout()

    def use(self, pack: Pack) -> None:
        self.pack = pack
        self.candidates = Candidates(pack)

    def select(self, rows: Rows, refused: Sequence[int] = ()) -> Candidates:
        """The words that fit. There is one such set, which the next call changes."""
        self.candidates.select(rows, refused)
        return self.candidates

    def advise(
        self, rows: Rows, hard: bool = False, refused: Sequence[int] = (), strategy: str = "best"
    ) -> Advice:
        return self.advice(rows, refused, self.suggest(rows, hard, refused, strategy))

    def advice(self, rows: Rows, refused: Sequence[int], suggest: list[int]) -> Advice:
        """`suggest`, with the counts that go with it."""
        candidates = self.select(rows, refused)
        possible = [word for word in suggest if fits(word, rows)]
        return Advice(candidates.left(), candidates.likely(), suggest, possible)

    def suggest(
        self, rows: Rows, hard: bool = False, refused: Sequence[int] = (), strategy: str = "best"
    ) -> list[int]:
        """The best guesses, best first. There are none once solved, or if no word fits."""
        if (rows and rows[-1][1] == SOLVED) or not self.load(rows, hard, refused):
            return []
        if strategy != "best":
            from .strategies import rank

            return rank(strategy, self, rows)
        from .search import choose

        return choose(self.playout, None if refused else self.pack.book_move(rows, hard), len(rows))

    def load(self, rows: Rows, hard: bool, refused: Sequence[int] = ()) -> bool:
        """Hand the playout the words that fit, and return whether there are any.

        Tiers that add many words but little weight are left out while heavier words remain.
        """
        candidates = self.select(rows, refused)
        count = weight = 0
        tiers = []
        for tier in self.contenders():
            more = candidates.count(tier)
            if not tier.answers and count + more > _FEW and 8 * tier.weight * more < weight:
                break
            tiers.append(tier)
            count += more
            weight += tier.weight * more
        if tiers:
            self.playout.load(candidates, tiers, hard)
        return bool(tiers)

    def contenders(self) -> list[Tier]:
        """The tiers of the selected words to take the answer from.

        Words of weight 0 count only once no weighted word fits, and blocked words only after those.
        """
        tiers: list[Tier] = []
        for tier in self.pack.tiers:
            if tiers and not tier.weight:
                break
            if self.candidates.count(tier):
                tiers.append(tier)
        return tiers

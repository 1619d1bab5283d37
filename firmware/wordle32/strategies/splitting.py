"""`minimax` and `entropy`: the word, answer or not, whose feedback divides the words left best."""

from __future__ import annotations

from array import array

from ..buffers import zeros
from ..compat import const
from ..kernels.crowding import drain_groups
from ..kernels.letters import log2
from ..kernels.tallying import tally_feedbacks
from ..pack import BLOCK_WORDS
from ..rules import SOLVED, score_all
from ..search import rank
from .situation import cheapest

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .situation import Situation

_LOGARITHMS = const(512)  # as many as drain_groups reads
_WHOLE_POOL_UP_TO = const(4000)  # words left


def minimax(situation: Situation, count: int) -> list[int]:
    return cheapest(_guesses(situation), _Groups(situation).largest, count, ideal=1)


def most_information(situation: Situation, count: int) -> list[int]:
    # The information is log n less the mean logarithm of the group that a word lands in.
    return cheapest(_guesses(situation), _Groups(situation).crowding, count, ideal=0)


class _Groups:
    """Measures the groups into which a guess sorts the words left."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._held = (array("I", situation.entries()),) if situation.count <= BLOCK_WORDS else ()
        self._feedbacks = situation.solver.candidates.feedbacks
        self._sizes = zeros("I", SOLVED + 1)
        sizes = range(min(situation.count + 1, _LOGARITHMS))
        self._logs = array("H", (log2(size or 1) for size in sizes))
        self._crowding = 0

    def largest(self, guess: int) -> int:
        largest = 0
        for run in self._held or self._situation.runs():
            score_all(guess, run, 0, len(run), self._feedbacks)
            largest = max(largest, tally_feedbacks(self._sizes, self._feedbacks, len(run), 1))
        self._crowding = drain_groups(self._sizes, self._logs)
        return largest

    def crowding(self, guess: int) -> int:
        self.largest(guess)
        return self._crowding


def _guesses(situation: Situation) -> Iterator[int]:
    """The words left and then all others; or, where that would take minutes, the most promising."""
    playout = situation.solver.playout
    if situation.count <= BLOCK_WORDS:
        yield from situation.entries()
        if situation.count > 2:
            for block in playout.dictionary():
                for at in range(playout.read_guesses(block)):
                    yield playout.pack.block[at]
        return
    leaders = rank(playout, True)
    for at in range(1, len(leaders), 2):
        yield leaders[at]
    if situation.count <= _WHOLE_POOL_UP_TO:
        for at in range(playout.pool_start, len(playout.pool)):
            yield playout.pool[at]

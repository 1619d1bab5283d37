"""Finds the guesses that split a group of candidates best, looking one move ahead.

Letter counts pick a shortlist cheaply, and only the shortlist is scored against every candidate.
"""

from __future__ import annotations

from array import array

from .buffers import zeros
from .compat import const
from .kernels.letters import keep_promising, rate_letters, tally_letters
from .kernels.partition import rank_guesses
from .logarithm import log2

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .compat import ptr32

# No buffer is over 4,000 bytes, so that they fit a fragmented heap.
CAPACITY = const(1000)
POOL_SIZE = const(500)
MAX_PLACES = const(48)
UNIT = const(32)  # a price of one guess, for a word of weight 1
LOST = const(1000)  # with two turns left, prices are in guesses, and this is the price of a loss
_SHORTLIST_SIZE = const(100)
_LAST_STEP = const(127)
_RATING_WORK = const(150)

GROWTH = 6


class Ranking:
    """The buffers for that. `work` counts what is done, in the time of one guess and word pair."""

    def __init__(self) -> None:
        self.words = zeros("I", CAPACITY)
        self.pool = zeros("I", POOL_SIZE)
        self.weights = bytearray(16)  # by an entry's top bits, so 0 for all but candidates
        self.work = 0
        self._bins = zeros("H", 1025)
        self._scores = zeros("H", POOL_SIZE)
        self._shortlist = zeros("I", _SHORTLIST_SIZE)
        self._tallies = zeros("I", 192)
        self._gains = zeros("H", 320)
        self._spots = zeros("H", 32)
        self._leaders = zeros("I", 2 + 2 * MAX_PLACES)
        self._entropy = bytearray(257)
        for share in range(1, 256):
            self._entropy[share] = share * (8192 - log2(share)) >> 10
        # A group's second word takes one more guess; later ones make the whole group harder.
        self._usual_steps = zeros("H", _LAST_STEP + 1)
        for size in range(_LAST_STEP + 1):
            self._usual_steps[size] = UNIT + (GROWTH * log2(size or 1) >> 10)
        self._last_chance_steps = array("H", (1, LOST))
        self.begin(0, 0, 0, 0)

    def begin(self, start: int, end: int, turns: int, places: int) -> None:
        """Start to look for the best `places` guesses for words[start:end], which are in order."""
        self._start, self._end, self._places = start, end, places
        self._steps = self._last_chance_steps if turns == 2 else self._usual_steps
        self._leaders[0] = 0
        self._rated = False

    def consider(self, guesses: ptr32, first: int, last: int, most: int = 0) -> None:
        """Price guesses[first:last]; or, given `most`, only so many whose letters look best."""
        if 0 < most < last - first:
            vacant = self.shortlist(guesses, first, last, self._shortlist, most, most)
            guesses, first, last = self._shortlist, vacant, most
        self.work += rank_guesses(
            self._spots,
            self.words,
            self._start,
            self._end,
            guesses,
            first,
            last,
            self._bins,
            self.weights,
            self._steps,
            len(self._steps) - 1,
            self._leaders,
            self._places,
        )

    def shortlist(
        self, guesses: ptr32, first: int, last: int, best: ptr32, size: int, vacant: int
    ) -> int:
        """Merge the guesses whose letters look best into best[vacant:size]; return what is vacant."""
        if not self._rated:
            total = tally_letters(self._tallies, self.words, self._start, self._end, self.weights)
            rate_letters(self._entropy, self._tallies, (1 << 29) // total, self._gains)
            self.work += _RATING_WORK + 2 * (self._end - self._start)
            self._rated = True
        self.work += 2 * (last - first)
        return keep_promising(self._gains, self._scores, guesses, first, last, best, size, vacant)

    def count(self) -> int:
        return self._leaders[0]

    def price(self, place: int) -> int:
        return self._leaders[2 + 2 * place]

    def leaders(self) -> array[int]:
        """A copy of the result: price, guess, price, guess and so on, cheapest first."""
        return self._leaders[2 : 2 + 2 * self._leaders[0]]

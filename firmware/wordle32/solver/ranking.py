"""Finds the guesses that split a group of candidates best, looking one move ahead.

Letter counts pick a shortlist cheaply, and only the shortlist is scored against every candidate.
"""

from __future__ import annotations

from ..compat import const
from ..kernels import zeros
from ..kernels.guesses import (
    end_of_grades,
    keep_promising,
    log2,
    rank_guesses,
    rate_letters,
    tally_letters,
)
from ..pulse import BEAT_WORK
from ..rules import IN_BASE_3
from .buffers import POOL_SIZE, WORDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..compat import ptr32
    from ..pulse import Pulse

MAX_PLACES = const(48)
SHORTLIST_SIZE = const(96)
LOST = const(1020)  # the price of a lost word under LAST_CHANCE
_CALL_WORK = const(130)
_BINS_BASE = const(243)
# A tariff's last two prices: of missing the answer, and of a word that joins a group.
_MISS = const(64)
_JOIN = const(65)

# The parts of `Ranking._leaders`, as rank_guesses keeps them.
_FOUND = const(0)
_LEAST_WANTED = const(1)
_FIRST_PRICE = const(2)  # then price, guess, price, guess..., cheapest first


def _tariff(by_greens: Sequence[int], by_lit: Sequence[int], miss: int, join: int) -> bytearray:
    """Prices for rank_guesses, from the slopes for 0 to 5 green and 0 to 5 lit letters."""
    tariff = bytearray(66)
    for bits in range(32):
        count = bin(bits).count("1")
        tariff[bits], tariff[32 + bits] = by_greens[count], by_lit[count]
    tariff[_MISS], tariff[_JOIN] = miss, join // 4
    return tariff


# Prices in 32nds of a guess. A group's second word takes one more guess. Later ones make the whole
# group harder, the more so with more greens: at four, each guess rules out little but itself.
USUAL = _tariff([4, 5, 8, 14, 34, 0], bytes(6), 32, 32)
# Games are lost in big groups with several lit letters, above all where those must be replayed.
WARY = _tariff([1, 2, 8, 30, 200, 0], [0, 2, 16, 24, 24, 24], 32, 32)
# With two turns left all but one word of each group are lost, which outweighs everything else.
LAST_CHANCE = _tariff(bytes(6), bytes(6), 1, LOST)


class Ranking:
    """Keeps the leading guesses. `work` counts what is done, in the time to score one pair."""

    def __init__(self, pulse: Pulse) -> None:
        self._pulse = pulse
        self.words = WORDS
        self.weights = bytearray(32)  # by an entry's top bits, so 0 for all but candidates
        self.familiar_stop = 0  # if set, candidates of later grades wait until no others are left
        self.work = 0
        # Each of these two serves twice: the bins as the heap's scores, and this as tallies.
        self._bins = zeros("H", POOL_SIZE)
        self._shortlist = zeros("I", 192)
        self._scored = False
        self._gains = bytearray(320)
        self._leaders = zeros("I", _FIRST_PRICE + 2 * MAX_PLACES)
        self._spots = zeros("H", 32)
        self._entropy = bytearray(257)
        self._logs = bytearray(128)
        for n in range(1, 256):
            self._entropy[n] = n * (8192 - log2(n)) * 5 >> 13
            if n < 128:
                self._logs[n] = log2(n) >> 6

    def begin(self, start: int, end: int, tariff: bytearray, places: int, least: int = 0) -> bool:
        """Look for the best `places` guesses for words[start:end] that cost `least` or more.

        Tries the candidates themselves, and returns whether any other word could still do better.
        """
        self._start, self._end, self._tariff, self._places = start, end, tariff, places
        self._leaders[_FOUND] = 0
        self._leaders[_LEAST_WANTED] = least
        self._rated = False
        last = (
            end_of_grades(self.words, start, end, self.familiar_stop) if self.familiar_stop else end
        )
        most = SHORTLIST_SIZE if places > 8 else 24
        self.consider(self.words, start, last if last > start else end, most)
        # A word that cannot be the answer gives up the chance to win at once.
        return self._leaders[_FIRST_PRICE] > self.weights[self.words[start] >> 25] * tariff[_MISS]

    def consider(self, guesses: ptr32, first: int, last: int, most: int = 0) -> None:
        """Price guesses[first:last]; or, given `most`, only so many whose letters look best."""
        if 0 < most < last - first:
            self.shortlist(guesses, first, last, self._shortlist, most, most)
            guesses, first, last = self._shortlist, 0, most
        if self._scored:
            self._bins[_BINS_BASE] = 65535  # so high that the kernel clears the bins
            self._scored = False
        self.work += _CALL_WORK
        # A few guesses at a time, since nothing else on a board runs while a kernel does.
        at_once = BEAT_WORK // (self._end - self._start)
        while first < last:
            work = rank_guesses(
                self._spots,
                self.words,
                self._start,
                self._end,
                guesses,
                first,
                first + at_once if first + at_once < last else last,
                IN_BASE_3,
                self._bins,
                self.weights,
                self._tariff,
                self._logs,
                self._leaders,
                self._places,
            )
            first += at_once
            self.work += work
            self._pulse.beat(_CALL_WORK + work)

    def price(self, guess: int, count: int) -> int:
        """The usual price of one entry, against the first `count` words."""
        self._start, self._end, self._tariff, self._places = 0, count, USUAL, 1
        self._leaders[_FOUND] = self._leaders[_LEAST_WANTED] = self._leaders[_FIRST_PRICE] = 0
        self._shortlist[0] = guess
        self.consider(self._shortlist, 0, 1)
        return self.lowest_price()

    def shortlist(
        self, guesses: ptr32, first: int, last: int, best: ptr32, size: int, vacant: int
    ) -> int:
        """Merge the guesses whose letters look best into best[vacant:size]; return `vacant`."""
        self._rate_letters()
        self._scored = True
        self.work += _CALL_WORK + 3 * (last - first) // 2
        return keep_promising(self._gains, self._bins, guesses, first, last, best, size, vacant)

    def discount(self, guess: int) -> None:
        """Make later shortlists suit the guess after `guess`: other letters, and more varied ones.

        Common letters are capped, since the groups that remain differ in rarer ones as often.
        """
        self._rate_letters()
        cap = max(self._gains) // 2
        for at in range(len(self._gains)):
            self._gains[at] = min(self._gains[at], cap)
        for shift in range(0, 25, 5):
            for at in range(guess >> shift & 31, len(self._gains), 32):
                self._gains[at] >>= 2

    def lowest_price(self) -> int:
        return self._leaders[_FIRST_PRICE]

    def leaders(self) -> list[tuple[int, int]]:
        """The price and the entry of each guess that was kept, cheapest first."""
        end = _FIRST_PRICE + 2 * self._leaders[_FOUND]
        return [(self._leaders[at], self._leaders[at + 1]) for at in range(_FIRST_PRICE, end, 2)]

    def copy_leaders(self, target: ptr32, start: int) -> int:
        """Put just their entries in `target`, allocating nothing, and return where they end."""
        found = self._leaders[_FOUND]
        for place in range(found):
            target[start + place] = self._leaders[_FIRST_PRICE + 2 * place + 1]
        return start + found

    def _rate_letters(self) -> None:
        if not self._rated:
            total = tally_letters(self._shortlist, self.words, self._start, self._end, self.weights)
            rate_letters(self._entropy, self._shortlist, (1 << 29) // total, self._gains)
            self.work += 2 * _CALL_WORK + 3 * (self._end - self._start)
            self._rated = True

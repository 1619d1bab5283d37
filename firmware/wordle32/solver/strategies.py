"""The other ways to choose a guess, to set beside `best`. docs/solver.md compares them.

A strategy is a function of a Situation and a count. It returns that many words or fewer, best
first.
"""

from __future__ import annotations

from ..chance import draw
from ..compat import const
from ..kernels import BLOCK_WORDS, clear, zeros
from ..kernels.guesses import log2, tally_letters
from ..kernels.tallies import drain_groups, tally_feedbacks
from ..rules import SOLVED, WORD_MASK, letters_of, score_all
from .buffers import ALIKE, FEEDBACKS, POOL, SIZES, WORDS
from .search import rank

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Iterable, Iterator

    from .candidates import Candidates
    from .playout import Playout

_FEW = const(10)
_WORD_WORK = const(200)  # for the bytecode that prices one, in the units of `pulse`
_LETTERS = const(32)
_TABLE_SIZE = const(160)  # 32 letters for each position, the last position first
_LOGARITHMS = const(512)  # as many as drain_groups reads
_WHOLE_POOL_UP_TO = const(4000)  # words left
# log2 of 1 to 10 in 4096ths. Products' logarithms add up exactly, so equal distances stay equal.
_ONE = const(4096)
_LOG2 = const((0, 0, 4096, 6492, 8192, 9511, 10588, 11499, 12288, 12984, 13607))


class Situation:
    """The rows so far and the `count` words left: the answers that fit, or else other words."""

    def __init__(self, candidates: Candidates, playout: Playout, seed: int) -> None:
        """`playout` has been loaded with these `candidates`, of which there are some."""
        self.candidates, self.playout, self.seed = candidates, playout, seed
        self.rows = candidates.rows
        self._stop = candidates.likeliest_stop()
        self.count = candidates.count(self._stop)

    def runs(self) -> Iterator[int]:
        """Put the words left in `pack.block`, a few hundred at a time; yield how many."""
        return self.candidates.runs(self._stop)

    def entries(self) -> Iterator[int]:
        """The words left, for a caller that leaves the pack alone meanwhile."""
        for count in self.runs():
            self.playout.pulse.beat(count * _WORD_WORK // 4)
            for at in range(count):
                yield self.candidates.pack.block[at]

    def entries_avoiding_repeats(self) -> Iterator[int]:
        """A repeated letter wastes a tile, so such words wait until few are left, or no others."""
        found = False
        if self.count > _FEW:
            for entry in self.entries():
                a, b, c, d, e = letters_of(entry)
                if not (a in (b, c, d, e) or b in (c, d, e) or c in (d, e) or d == e):
                    found = True
                    yield entry
        if not found:
            yield from self.entries()

    def cheapest(
        self,
        entries: Iterable[int],
        price: Callable[[int], int],
        count: int,
        ideal: int | None = None,
    ) -> list[int]:
        """The `count` words of lowest price. Ties go by entry: candidates, heavier tiers, alphabet.

        A word may come twice. Given an `ideal` price, it stops at enough words as cheap as that.
        """
        pulse = self.playout.pulse
        leaders: list[tuple[int, int]] = []
        for entry in entries:
            pulse.beat(_WORD_WORK)
            is_full = len(leaders) == count
            if is_full and (leaders[-1][0] == ideal or pulse.must_stop()):
                break
            cost = price(entry)
            if is_full and cost > leaders[-1][0]:
                continue
            if all((entry ^ other) & WORD_MASK for _, other in leaders):
                leaders = sorted(leaders + [(cost, entry)])[:count]
        return [entry & WORD_MASK for _, entry in leaders]


# Any word that fits. The solver's seed and the last row decide which.


def _any_word(situation: Situation, count: int) -> list[int]:
    return _pick(situation, situation.entries(), situation.count, count)


def _any_without_repeats(situation: Situation, count: int) -> list[int]:
    total = sum(1 for _ in situation.entries_avoiding_repeats())
    return _pick(situation, situation.entries_avoiding_repeats(), total, count)


def _pick(situation: Situation, entries: Iterator[int], total: int, count: int) -> list[int]:
    """`count` different words out of the `total` that `entries` yields."""
    guess, feedback = situation.rows[-1] if situation.rows else (0, SOLVED)
    seed = draw(situation.seed, guess * (SOLVED + 1) + feedback)
    places: list[int] = []
    draws = 0
    while len(places) < min(count, total):
        place = draw(seed, draws) % total
        draws += 1
        if place not in places:
            places.append(place)
    words = {place: entry & WORD_MASK for place, entry in enumerate(entries) if place in places}
    return [words[place] for place in places]


# The word that is made of the commonest letters. A common letter would count twice if repeated, so
# all three avoid repeats while many words are left.


def _common_letters(situation: Situation, count: int) -> list[int]:
    table = _count_letters(situation, _all_answers(situation))
    totals = [
        sum(table[at] for at in range(letter, _TABLE_SIZE, _LETTERS)) for letter in range(_LETTERS)
    ]
    ranks = [sum(other < total for other in totals) for total in totals]
    for at in range(_TABLE_SIZE):
        table[at] = ranks[at % _LETTERS]
    return _highest_sums(situation, table, count)


def _common_places(situation: Situation, count: int) -> list[int]:
    return _highest_sums(situation, _count_letters(situation, _all_answers(situation)), count)


def _common_places_left(situation: Situation, count: int) -> list[int]:
    return _highest_sums(situation, _count_letters(situation, situation.runs()), count)


def _all_answers(situation: Situation) -> Iterator[int]:
    pack = situation.candidates.pack
    for tier in pack.tiers:
        for block in tier.blocks if tier.answers else ():
            situation.playout.pulse.beat(20 * _WORD_WORK)
            yield pack.read_block(block)


def _count_letters(situation: Situation, runs: Iterable[int]) -> array[int]:
    """How many of the words have each letter at each position."""
    table = clear(POOL)  # which these strategies have no other use for
    for count in runs:
        tally_letters(SIZES, situation.candidates.pack.block, 0, count, ALIKE)
        for at in range(_TABLE_SIZE):
            table[at] += SIZES[at]
    return table


def _highest_sums(situation: Situation, table: array[int], count: int) -> list[int]:
    def price(word: int) -> int:
        total = 0
        for row in range(0, _TABLE_SIZE, _LETTERS):
            total += table[row + (word & 31)]
            word >>= 5
        return -total

    return situation.cheapest(situation.entries_avoiding_repeats(), price, count)


# Choices that look at nothing but the word itself.


def _first_in_order(situation: Situation, count: int) -> list[int]:
    return situation.cheapest(situation.entries(), lambda entry: entry & WORD_MASK, count)


def _furthest(situation: Situation, count: int) -> list[int]:
    if not situation.rows:  # there is no guess to be far from yet
        return _common_letters(situation, count)
    previous = situation.rows[-1][0]

    def price(entry: int) -> int:
        situation.playout.pulse.beat(8 * _WORD_WORK)
        return -entropy_ncd(previous, entry)

    return situation.cheapest(situation.entries(), price, count)


def entropy_ncd(first: int, second: int) -> int:
    """The normalised compression distance in 4096ths, with entropy standing in for a compressor."""
    one, other = letters_of(first), letters_of(second)
    smaller, larger = sorted((_size(one), _size(other)))
    return (_size(one + other) - smaller) * _ONE // larger


def _size(letters: list[int]) -> int:
    """One plus the entropy of five or ten letters, in 40960ths of a bit."""
    surprise = sum(_LOG2[len(letters)] - _LOG2[letters.count(letter)] for letter in letters)
    return 10 * _ONE + surprise * 10 // len(letters)


# The word, answer or not, whose feedback divides the words left best.


def _minimax(situation: Situation, count: int) -> list[int]:
    return situation.cheapest(_guesses(situation), _Groups(situation).largest, count, ideal=1)


def _most_information(situation: Situation, count: int) -> list[int]:
    # The information is log n less the mean logarithm of the group that a word lands in.
    return situation.cheapest(_guesses(situation), _Groups(situation).crowding, count, ideal=0)


class _Groups:
    """Measures the groups into which a guess sorts the words left."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._held = situation.count <= BLOCK_WORDS  # in memory, and not read for each guess
        if self._held:
            for at, entry in enumerate(situation.entries()):
                WORDS[at] = entry  # so few need no ranking, which leaves its buffer free
        self._sizes = clear(SIZES)
        self._logs = zeros("H", min(situation.count + 1, _LOGARITHMS))
        for size in range(1, len(self._logs)):
            self._logs[size] = log2(size)
        self._crowding = 0

    def largest(self, guess: int) -> int:
        situation, largest = self._situation, 0
        words = WORDS if self._held else situation.candidates.pack.block
        for count in (situation.count,) if self._held else situation.runs():
            situation.playout.pulse.beat(_WORD_WORK + count)
            score_all(guess, words, 0, count, FEEDBACKS)
            largest = max(largest, tally_feedbacks(self._sizes, FEEDBACKS, words, count, ALIKE))
        self._crowding = drain_groups(self._sizes, self._logs)
        return largest

    def crowding(self, guess: int) -> int:
        self.largest(guess)
        return self._crowding


def _guesses(situation: Situation) -> Iterator[int]:
    """The words left and then all others; or, where that would take minutes, the most promising."""
    playout = situation.playout
    if situation.count <= BLOCK_WORDS:
        yield from situation.entries()
        if situation.count > 2:
            for block in playout.dictionary():
                for at in range(playout.read_guesses(block)):
                    yield playout.pack.block[at]
        return
    for _, entry in rank(playout, True):
        yield entry
    if situation.count <= _WHOLE_POOL_UP_TO:
        for at in range(playout.pool_start, len(playout.pool)):
            yield playout.pool[at]


CHOOSERS: dict[str, Callable[[Situation, int], list[int]]] = {
    "random": _any_word,
    "distinct": _any_without_repeats,
    "frequency": _common_letters,
    "positional": _common_places,
    "rescored": _common_places_left,
    "alphabetical": _first_in_order,
    "distance": _furthest,
    "minimax": _minimax,
    "entropy": _most_information,
}

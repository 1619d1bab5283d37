"""The words that fit the rows so far. The likeliest are held, and the rest read when wanted.

Words come in *grades*, heaviest first: one for each tier of the pack, and between those, the grades
of past answers. Every set of words that is asked for is those whose grade is below some `stop`.
"""

from __future__ import annotations

from ..compat import const
from ..kernels import (
    BLOCK_WORDS,
    clear,
    copy_grades,
    drop_word,
    keep_matching,
    regrade,
    tally_grades,
    zeros,
)
from ..kernels.tallies import tally_feedbacks
from ..pack import RARITY, count_familiar, is_graded
from ..rules import score_all
from .buffers import ALIKE, FEEDBACKS, SIZES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator, Sequence

    from ..compat import ptr32
    from ..pack import Pack
    from ..pulse import Pulse
    from ..rules import Row, Rows

GRADES = const(16)
BLOCK_WORK = const(1400)  # to decode one, in the units of `pulse`
_ALL = const(0xFF)


class Candidates:
    def __init__(self, pack: Pack, pulse: Pulse) -> None:
        self._held, self._held_count = zeros("I", BLOCK_WORDS), 0
        self._unheld = bytearray(pack.block_count)  # the blocks that have any of the others
        self.pack, self._pulse = pack, pulse
        self.rows: list[Row] = []
        self.refused: list[int] = []
        self.counts = zeros("H", GRADES)
        self._is_narrowed = False  # to those rows, under the present assumptions
        self.past: bytearray | None = None
        self._guests: Sequence[int] = ()

        tiers, familiar = pack.tiers, count_familiar(pack.tiers)
        self.is_graded = is_graded(tiers)
        self.answers_stop = 2 * sum(tier.answers for tier in tiers) - 1
        self.familiar_stop = 2 * familiar
        # Past answers that are familiar share the grade between those and the rare words.
        self._past_grades = bytes(2 * max(tier, familiar - 1) + 1 for tier in range(len(tiers)))
        self.weights = bytearray(2 * GRADES)  # by an entry's top bits, so 0 for all but candidates
        scale = max(1, 2 * RARITY // tiers[0].weight)
        for number, tier in enumerate(tiers):
            self.weights[2 * number] = self.weights[2 * number + 1] = scale * tier.weight
        past_weight = min(self.weights[0] // RARITY, self.weights[2 * familiar - 2])
        self.weights[2 * familiar - 1] = past_weight

    def assume(self, past: bytearray | None, guests: Sequence[int] = ()) -> None:
        """`past` has a bit for each word of the pack. `guests` are answers that it lacks."""
        if past is not self.past or guests != self._guests:
            self._is_narrowed, self.past, self._guests = False, past, guests

    def select(self, rows: Rows, refused: Sequence[int] = ()) -> None:
        """Rows that only add to the last ones cost less: they start from the words held."""
        rows, refused, done = list(rows), list(refused), len(self.rows)
        if not (self._is_narrowed and rows[:done] == self.rows and refused == self.refused):
            self._is_narrowed, done = False, 0
            self._unheld[:] = b"\1" * len(self._unheld)
            self._held_count = len(self._guests)
            for at, guest in enumerate(self._guests):
                self._held[at] = guest
        elif done == len(rows):
            return
        self._is_narrowed, self.rows, self.refused = False, rows, refused
        self._narrow(rows[done:])
        self._is_narrowed = True

    def count(self, stop: int) -> int:
        return sum(self.counts[:stop])

    def left(self) -> int:
        return sum(self.counts)

    def likely(self) -> int:
        """How many of the pack's answers fit, past ones apart."""
        return self.count(self.answers_stop)

    def contenders_stop(self) -> int:
        """For the words to take the answer from.

        Words of weight 0 count only once no weighted word fits, and blocked words only after those.
        """
        found = 0
        for stop in range(0, GRADES, 2):
            if found and not self.weights[stop]:
                return stop
            found += self.counts[stop] + self.counts[stop + 1]
        return GRADES

    def likeliest_stop(self) -> int:
        """For the answers; or once none fits, the familiar words; or else all the contenders."""
        for stop in (self.answers_stop, self.familiar_stop):
            if self.count(stop):
                return stop
        return self.contenders_stop()

    def group_sizes(self, stop: int, guess: int, weights: bytearray = ALIKE) -> array[int]:
        """By feedback, until the next call: how many give it, or what they weigh."""
        sizes, block = clear(SIZES), self.pack.block
        for count in self.runs(stop):
            self._pulse.beat(2 * count)
            score_all(guess, block, 0, count, FEEDBACKS)
            tally_feedbacks(sizes, FEEDBACKS, block, count, weights)
        return sizes

    def runs(self, stop: int, lowest: int = 0) -> Iterator[int]:
        """Put the words at the front of `pack.block`, a few hundred at a time; yield how many."""
        block = self.pack.block
        if self._held_count:
            yield copy_grades(self._held, self._held_count, lowest, stop, block, 0)
        for number, tier in enumerate(self.pack.tiers if any(self._unheld) else ()):
            has_past = self.past and lowest <= self._past_grades[number] < stop
            for unheld in tier.blocks if has_past or lowest <= 2 * number < stop else ():
                if self._unheld[unheld]:
                    count = self.sift(unheld, self.rows)
                    yield copy_grades(block, count, lowest, stop, block, 0)

    def marked_words(self) -> Iterator[tuple[int, bool]]:
        """Every word that fits, likeliest first, and whether it is a past answer."""
        for grade in range(GRADES):
            for count in self.runs(grade + 1, grade) if self.counts[grade] else ():
                for word in self.pack.words_read(count):
                    yield word, grade % 2 == 1

    def words(self) -> Iterator[int]:
        return (word for word, _ in self.marked_words())

    def sift(self, block: int, rows: Rows) -> int:
        """Put those of a block's words that fit any `rows` in `pack.block`; return how many."""
        pack = self.pack
        self._pulse.beat(BLOCK_WORK + BLOCK_WORDS)  # and the first row is scored against all
        count = pack.read_block(block, 0)
        if self.past:
            grade = self._past_grades[pack.block_tiers[block]]
            regrade(pack.block, count, self.past, pack.first_index(block), grade)
        return self.keep_fitting(pack.block, count, rows)

    def keep_fitting(self, entries: ptr32, count: int, rows: Rows = (), mask: int = _ALL) -> int:
        """Keep those that were not refused, and that give the rows' feedback, under `mask`."""
        for guess, feedback in rows:
            score_all(guess, entries, 0, count, FEEDBACKS)
            count = keep_matching(FEEDBACKS, entries, count, mask, feedback)
            if not count:
                return 0
        for word in self.refused:
            count = drop_word(entries, count, word)
        return count

    def _narrow(self, new_rows: Rows) -> None:
        pack, counts, rows, unheld = self.pack, clear(self.counts), self.rows, self._unheld
        held = self.keep_fitting(self._held, self._held_count, new_rows)
        tally_grades(counts, self._held, held)
        if not (rows or self.refused or self.past):  # every word fits, which takes no decoding
            for number, tier in enumerate(pack.tiers):
                counts[2 * number] += tier.end - tier.start
        elif any(unheld):
            pack.rule_out(unheld, rows)
            has_room = True
            for block in range(len(unheld)):
                if unheld[block] and (count := self.sift(block, rows)):
                    tally_grades(counts, pack.block, count)
                    has_room = has_room and held + count <= BLOCK_WORDS  # so they stay in order
                    if not has_room:
                        continue
                    held = copy_grades(pack.block, count, 0, GRADES, self._held, held)
                unheld[block] = False
        self._held_count = held

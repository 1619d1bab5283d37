"""The words that fit the rows so far, as one bit for each word of the pack."""

from __future__ import annotations

from ..compat import const
from ..kernels import BLOCK_WORDS, clear, find_word, keep_matching, store_members, take_members
from ..kernels.tallies import tally_feedbacks
from ..rules import score_all
from .buffers import SIZES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator, Sequence

    from ..pack import Pack
    from ..pack_header import Tier
    from ..pulse import Pulse
    from ..rules import Row, Rows

BLOCK_WORK = const(1400)  # to decode one, in the units of `pulse`
_BLOCK_BYTES = const(32)
_FULL_BLOCK = b"\xff" * _BLOCK_BYTES
_ALL = const(0xFF)


class Candidates:
    """A tier is narrowed only when it is asked about, and then only by the rows that are new."""

    def __init__(self, pack: Pack, pulse: Pulse) -> None:
        self.pack, self._pulse = pack, pulse
        self.rows: list[Row] = []
        self.refused: list[int] = []
        self.feedbacks = bytearray(BLOCK_WORDS)
        self._places = bytearray(BLOCK_WORDS)
        self._bits = bytearray(_BLOCK_BYTES * pack.block_count)
        self._occupied = bytearray(pack.block_count)
        # By a tier's first word: the rows that its bits reflect, and how many are set.
        self._narrowed: dict[int, tuple[int, int]] = {}

    def select(self, rows: Rows, refused: Sequence[int] = ()) -> None:
        rows, refused = list(rows), list(refused)
        if rows[: len(self.rows)] != self.rows or refused != self.refused:
            self._narrowed.clear()
        self.rows, self.refused = rows, refused

    def count(self, tier: Tier) -> int:
        applied, count = self._narrowed.pop(tier.start, (-1, 0))
        if applied != len(self.rows):
            if applied < 0:
                applied, count = 0, self._fill(tier)
            if self.rows or self.refused:
                new_rows, count = self.rows[applied:], 0
                for block in tier.blocks:
                    if self._occupied[block]:
                        count += self._narrow(block, new_rows)
        self._narrowed[tier.start] = len(self.rows), count
        return count

    def left(self) -> int:
        return sum(map(self.count, self.pack.tiers))

    def likely(self) -> int:
        """How many of the pack's answers fit."""
        return sum(self.count(tier) for tier in self.pack.tiers if tier.answers)

    def answer_tiers(self) -> list[Tier]:
        return [tier for tier in self.pack.tiers if tier.answers]

    def contenders(self) -> list[Tier]:
        """The tiers to take the answer from.

        Words of weight 0 count only once no weighted word fits, and blocked words only after those.
        """
        tiers: list[Tier] = []
        for tier in self.pack.tiers:
            if tiers and not tier.weight:
                break
            if self.count(tier):
                tiers.append(tier)
        return tiers

    def likeliest_tiers(self) -> list[Tier]:
        """The contenders that hold answers, or all of them once no answer fits."""
        tiers = self.contenders()
        return [tier for tier in tiers if tier.answers] or tiers

    def group_sizes(self, tiers: Sequence[Tier], guess: int, weighted: bool = False) -> array[int]:
        """By feedback, until the next call: how many in `tiers` give it, or what they weigh."""
        sizes = clear(SIZES)
        for tier in tiers:
            amount = (tier.weight or 1) if weighted else 1
            for count in self.blocks((tier,)):
                score_all(guess, self.pack.block, 0, count, self.feedbacks)
                tally_feedbacks(sizes, self.feedbacks, count, amount)
        return sizes

    def blocks(self, tiers: Sequence[Tier]) -> Iterator[int]:
        """Put each block's candidates, in turn, at the front of `pack.block`; yield how many."""
        for tier in tiers:
            if self.count(tier):
                for block in tier.blocks:
                    if self._occupied[block]:
                        yield self._take(block)

    def words(self) -> Iterator[int]:
        """Every word that fits, likeliest first."""
        for count in self.blocks(self.pack.tiers):
            yield from self.pack.words_read(count)

    def keep_scoring(self, count: int, guess: int, feedback: int, mask: int = _ALL) -> int:
        """Keep the first `count` entries of `pack.block` that give this feedback, under `mask`."""
        score_all(guess, self.pack.block, 0, count, self.feedbacks)
        return keep_matching(self.feedbacks, self.pack.block, self._places, count, mask, feedback)

    def drop_refused(self, count: int) -> int:
        """Take the refused words out of the first `count` entries of `pack.block`."""
        entries = self.pack.block
        for word in self.refused:
            at = find_word(entries, count, word)
            if at >= 0:
                count -= 1
                entries[at], self._places[at] = entries[count], self._places[count]
        return count

    def _fill(self, tier: Tier) -> int:
        """Make every word of `tier` a candidate, which takes no decoding."""
        for block in tier.blocks:
            self._occupied[block] = True
            self._bits[block * _BLOCK_BYTES : (block + 1) * _BLOCK_BYTES] = _FULL_BLOCK
        return int(tier.end - tier.start)

    def _take(self, block: int) -> int:
        self._pulse.beat(BLOCK_WORK)
        count = self.pack.read_block(block)
        return take_members(self._bits, self.pack.block, count, block * _BLOCK_BYTES, self._places)

    def _narrow(self, block: int, rows: Rows) -> int:
        count = self._take(block)
        for guess, feedback in rows:
            count = self.keep_scoring(count, guess, feedback)
        count = self.drop_refused(count)
        self._occupied[block] = count > 0
        return store_members(self._bits, self._places, count, block * _BLOCK_BYTES)

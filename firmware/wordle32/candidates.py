"""The words that fit the rows so far, as one bit for each word of the pack."""

from __future__ import annotations

from .compat import const
from .kernels.selecting import find_word, keep_matching, store_members, take_members
from .pack import BLOCK_WORDS
from .rules import WORD_MASK, score_all

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .pack import Pack, Tier
    from .rules import Row, Rows

_BLOCK_BYTES = const(32)
_ALL = const(0xFF)


class Candidates:
    """A tier is narrowed only when it is asked about, and then only by the rows that are new."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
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
            count = 0
            for block in tier.blocks:
                if applied < 0 or self._occupied[block]:
                    count += self._narrow(block, applied)
        self._narrowed[tier.start] = len(self.rows), count
        return count

    def left(self) -> int:
        return sum(map(self.count, self.pack.tiers))

    def likely(self) -> int:
        """How many of the pack's answers fit."""
        return sum(self.count(tier) for tier in self.pack.tiers if tier.answers)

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
            # A copy, since the caller may use the pack between one word and the next.
            for entry in self.pack.block[:count]:
                yield entry & WORD_MASK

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

    def _take(self, block: int) -> int:
        count = self.pack.read_block(block)
        return take_members(self._bits, self.pack.block, count, block * _BLOCK_BYTES, self._places)

    def _narrow(self, block: int, applied: int) -> int:
        offset = block * _BLOCK_BYTES
        if applied < 0:
            self._bits[offset : offset + _BLOCK_BYTES] = b"\xff" * _BLOCK_BYTES
        count = self._take(block)
        for guess, feedback in self.rows[max(applied, 0) :]:
            count = self.keep_scoring(count, guess, feedback)
        count = self.drop_refused(count)
        self._occupied[block] = count > 0
        return store_members(self._bits, self._places, count, offset)

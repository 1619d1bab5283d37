"""A pack's words and book, read from flash a little at a time. See docs/pack-format.md."""

from __future__ import annotations

import sys
from collections import namedtuple

from .buffers import zeros
from .compat import const
from .errors import PackError
from .kernels.decoding import decode_block
from .kernels.selecting import find_word
from .rules import WORD_LENGTH, WORD_MASK

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator
    from typing import BinaryIO

    from .alphabet import Alphabet
    from .rules import Rows

MAGIC = b"WD32"
VERSION = const(1)
BLOCK_WORDS = const(256)
HAS_REPLIES = const(255)
_LETTER_CODES = const(4)  # the tiers' own codes come after these
NOT_A_CANDIDATE = const(1 << 28)

# Words are numbered tier by tier, heaviest first. `blocks` is the range of blocks that hold them.
Tier = namedtuple("Tier", ("weight", "start", "end", "answers", "blocked", "blocks"))


def open_pack(path: str) -> Pack:
    try:
        file = open(path, "rb")
    except OSError:
        raise PackError(f"There is no pack at {path}. Build it, or deploy again.") from None
    try:
        return Pack(file)
    except PackError:
        file.close()
        raise


class Pack:
    """An open, checked pack. `block` holds the entries that were decoded last."""

    language: str
    alphabet: Alphabet
    checksum: bytes
    size: int
    answer_count: int
    tiers: list[Tier]
    block_count: int
    # The decoder's tables, and where things are in the file.
    ranked_letters: array[int]
    limits: array[int]
    symbols: bytearray
    first_keys: array[int]
    block_offsets: array[int]
    book_offsets: tuple[int, int, int]
    raw: bytearray

    def __init__(self, file: BinaryIO) -> None:
        from . import pack_header

        self._file = file
        self.block = zeros("I", BLOCK_WORDS)
        self.last_key = 0
        try:
            pack_header.load(self, file)
        finally:
            if sys.implementation.name == "micropython":
                # Both the module table and the package keep an imported module alive.
                delattr(sys.modules["wordle32"], "pack_header")
                del sys.modules["wordle32.pack_header"]

    def close(self) -> None:
        self._file.close()

    def read_block(self, block: int) -> int:
        """Decode a block into `self.block`, and return how many entries that is.

        The caller may reorder or overwrite them. `entry & WORD_MASK` is the word.
        """
        number = 0
        while block >= self.tiers[number].blocks.stop:
            number += 1
        tier = self.tiers[number]
        count = min(BLOCK_WORDS, tier.end - tier.start - (block - tier.blocks.start) * BLOCK_WORDS)
        offset = self.block_offsets[block]
        size = self.block_offsets[block + 1] - offset
        self._file.seek(offset)
        self._file.readinto(memoryview(self.raw)[:size])
        self.last_key = decode_block(
            self.limits,
            self.raw,
            size,
            self.symbols,
            _LETTER_CODES + number,
            self.ranked_letters,
            self.first_keys[block],
            NOT_A_CANDIDATE | number << 25,
            self.block,
            count,
        )
        if self.last_key < 0:
            raise PackError("The pack is corrupt (bad words). Build it again, or deploy again.")
        return count

    def words(self, tier: Tier) -> Iterator[int]:
        for block in tier.blocks:
            # A copy, since the caller may use the pack between one word and the next.
            for entry in self.block[: self.read_block(block)]:
                yield entry & WORD_MASK

    def word_at(self, index: int) -> int:
        for tier in self.tiers:
            if tier.start <= index < tier.end:
                self.read_block(tier.blocks.start + (index - tier.start) // BLOCK_WORDS)
                return self.block[(index - tier.start) % BLOCK_WORDS] & WORD_MASK
        raise IndexError(index)

    def answer_index(self, random_number: int) -> int:
        """The answer that a random number draws. All answers are equally likely."""
        return random_number % self.answer_count

    def find(self, word: int) -> int:
        """The index of `word`, or -1. The index of blocks leaves one to read in each tier."""
        key = self._key(word)
        for tier in self.tiers:
            earlier = sum(self.first_keys[block] <= key for block in tier.blocks) - 1
            if earlier >= 0:
                at = find_word(self.block, self.read_block(tier.blocks.start + earlier), word)
                if at >= 0:
                    return int(tier.start + earlier * BLOCK_WORDS + at)
        return -1

    def may_end_like(self, tier: Tier, word: int) -> list[int]:
        """Those of a tier's blocks that can hold words with the same last letter as `word`."""
        low = self._key(word) >> 20 << 20
        keys = self.first_keys
        return [
            block
            for block in tier.blocks
            if keys[block] < low + (1 << 20)
            and (block + 1 == tier.blocks.stop or keys[block + 1] > low)
        ]

    def book_move(self, rows: Rows, hard: bool) -> int | None:
        """The planned guess after `rows`, or None if they have left the book."""
        start, end = self.book_offsets[hard], self.book_offsets[hard + 1]
        wanted = 0  # the opener is stored as the reply to feedback 0
        for played in range(len(rows) + 1):
            feedback = -1
            while feedback != wanted:
                if start >= end:
                    return None
                self._file.seek(start)
                move = self._file.read(6)
                at = 3 if move[0] == HAS_REPLIES else 0
                feedback = move[at]
                replies = start + at + 3
                start = replies + (move[1] | move[2] << 8 if at else 0)
            word = self.word_at(move[at + 1] | move[at + 2] << 8)
            start, end = replies, start
            if played < len(rows):
                guess, wanted = rows[played]
                if guess != word:
                    return None
        return word

    def _key(self, word: int) -> int:
        """What words are sorted by: their letters' ranks, the last letter highest."""
        key = 0
        for position in range(WORD_LENGTH):
            letter = word & 31 << 20 - 5 * position
            for rank in range(32):
                if self.ranked_letters[32 * position + rank] == letter:
                    key |= rank << 5 * position
                    break
        return key

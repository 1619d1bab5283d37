"""A pack's words and book, read from flash a little at a time. See docs/pack-format.md."""

from __future__ import annotations

from collections import namedtuple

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

MAGIC = const(b"WD32")
VERSION = const(1)
BLOCK_WORDS = const(256)
HAS_REPLIES = const(255)
_LETTER_CODES = const(4)  # the tiers' own codes come after these
NOT_A_CANDIDATE = const(1 << 28)

# Words are numbered tier by tier, heaviest first. `blocks` is the range of blocks that hold them.
Tier = namedtuple("Tier", ["weight", "start", "end", "answers", "blocked", "blocks"])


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
    block: array[int]
    last_key: int

    def __init__(self, file: BinaryIO) -> None:
        from .pack_header import load

        self._file = file
        load(self, file)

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
                return int(self.block[(index - tier.start) % BLOCK_WORDS] & WORD_MASK)
        raise IndexError(index)

    def answer_index(self, random_number: int) -> int:
        """The answer that a random number draws. All answers are equally likely."""
        return random_number % self.answer_count

    def find(self, word: int) -> int:
        """The index of `word`, or -1. The index of blocks leaves one to read in each tier."""
        key = self._key(word)
        for tier in self.tiers:
            earlier = -1
            for block in tier.blocks:
                earlier += self.first_keys[block] <= key
            if earlier >= 0:
                at = find_word(self.block, self.read_block(tier.blocks.start + earlier), word)
                if at >= 0:
                    return int(tier.start + earlier * BLOCK_WORDS + at)
        return -1

    def ending(self, word: int) -> int:
        """The rank of a word's last letter, by which each tier is sorted first."""
        return self._key(word) >> 20

    def may_hold(self, block: int, ending: int) -> bool:
        """Whether a block can have words with that ending."""
        for tier in self.tiers:
            if block + 1 == tier.blocks.stop:
                break
        else:
            if self.first_keys[block + 1] <= ending << 20:
                return False
        return self.first_keys[block] >> 20 <= ending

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

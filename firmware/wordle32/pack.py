"""A pack's words and books, read from flash a little at a time. docs/formats.md has the layout."""

from __future__ import annotations

from .compat import const
from .errors import PackError
from .kernels import BLOCK_WORDS, decode_block, find_word, rule_out_blocks, zeros
from .rules import GREEN, GREY, WORD_LENGTH, WORD_MASK, letter_at, letter_marks, mark_at

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import BinaryIO

    from .pack_header import Tier
    from .rules import Rows

NOT_A_CANDIDATE = const(1 << 29)
RARITY = const(8)  # a word is rare if the likeliest weigh so many times as much
HAS_REPLIES = const(255)
_PIECE = const(64)
_BOOK_PIECE = const(128)
_LONGEST_MOVE = const(6)
_LETTER_CODES = const(4)  # the tiers' own codes come after these


def is_graded(tiers: Sequence[Tier]) -> bool:
    """Whether the weights are guesses at the answers. If not, the answers are known exactly."""
    return any(tier.weight and not tier.answers for tier in tiers)


def count_familiar(tiers: Sequence[Tier]) -> int:
    """How many tiers, from the first, hold words that players know."""
    return sum(tier.answers or RARITY * tier.weight > tiers[0].weight for tier in tiers)


def open_pack(path: str) -> Pack:
    try:
        file = open(path, "rb")
        try:
            return Pack(file)
        except BaseException:
            file.close()
            raise
    except (OSError, ValueError):  # MicroPython opens a folder, and fails only to read it
        raise PackError(f"There is no pack at {path}. Build it, or deploy again.") from None


class Pack:
    """An open, checked pack. `block` holds the entries that were decoded last."""

    def __init__(self, file: BinaryIO) -> None:
        from .pack_header import Header

        header = Header(file)
        self.language, self.alphabet = header.language, header.alphabet
        self.checksum, self.tiers, self.size = header.checksum, header.tiers, header.size
        self.answer_count, self.block_count = header.answer_count, header.block_count
        self.book_offsets, self._block_offsets = header.book_offsets, header.block_offsets
        self.block_tiers, self._block_counts = header.block_tiers, header.block_counts
        self._codes, self._symbols = header.codes, header.symbols
        self._ranked_letters, self._first_keys = header.ranked_letters, header.first_keys
        self._file, self._raw = file, memoryview(bytearray(header.longest_block + 4))
        self.block = zeros("I", BLOCK_WORDS)
        for tier in self.tiers:
            self._last_key = -1
            for block in tier.blocks:
                if self._first_keys[block] <= self._last_key:
                    raise _corrupt("index")
                self.read_block(block)

    def close(self) -> None:
        self._file.close()

    def read_block(self, block: int, flag: int = NOT_A_CANDIDATE) -> int:
        """Decode a block into `self.block`, and return how many entries that is.

        The caller may reorder or overwrite them. `entry & WORD_MASK` is the word.
        """
        tier, count = self.block_tiers[block], self._block_counts[block]
        offset = self._block_offsets[block]
        size = self._block_offsets[block + 1] - offset
        self._file.seek(offset)
        self._file.readinto(self._raw[:size])
        self._last_key = decode_block(
            self._codes,
            self._raw,
            size,
            self._symbols,
            _LETTER_CODES + tier,
            self._ranked_letters,
            self._first_keys[block],
            flag | tier << 26,
            self.block,
            count,
        )
        if self._last_key < 0:
            raise _corrupt("words")
        return count

    def words(self, tier: Tier) -> Iterator[int]:
        for block in tier.blocks:
            yield from self.words_read(self.read_block(block))

    def words_read(self, count: int) -> Iterator[int]:
        """The first words of `block`, for a caller who may use the pack between one and the next.

        They are copied in pieces, since a well-used heap may have no gap for the whole.
        """
        for piece in [self.block[at : min(at + _PIECE, count)] for at in range(0, count, _PIECE)]:
            for entry in piece:
                yield entry & WORD_MASK

    def first_index(self, block: int) -> int:
        tier = self.tiers[self.block_tiers[block]]
        return int(tier.start + (block - tier.blocks.start) * BLOCK_WORDS)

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
                earlier += self._first_keys[block] <= key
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
        is_last = block == self.tiers[self.block_tiers[block]].blocks[-1]
        keys = self._first_keys
        return bool(keys[block] >> 20 <= ending and (is_last or keys[block + 1] > ending << 20))

    def rule_out(self, wanted: bytearray, rows: Rows, greens_only: bool = False) -> None:
        """Clear the flags of blocks whose endings cannot fit `rows`, and so need no decoding."""
        banned = bytearray(64)
        for guess, feedback in rows:
            for position, first in ((3, 0), (4, 32)):
                letter = first + letter_at(guess, position)
                if mark_at(feedback, position) == GREEN:
                    banned[first : first + 32] = b"\1" * 32
                    banned[letter] = False
                elif not greens_only:
                    banned[letter] = True
        for letter, mark in () if greens_only else letter_marks(rows).items():
            if mark == GREY:
                banned[letter] = banned[32 + letter] = True
        keys, letters = self._first_keys, self._ranked_letters
        rule_out_blocks(wanted, keys, self.block_tiers, self.block_count, letters, banned)

    def book_move(self, rows: Rows, hard: bool) -> int | None:
        """The planned guess after `rows`, or None if they have left the books."""
        start, end = self.book_offsets[hard], self.book_offsets[hard + 1]
        # The openers are stored as replies to feedback 0. The first is the pack's own.
        opener = self.find(rows[0][0]) if rows else None
        move = self._find_move(start, end, 0, opener)
        for played, (guess, feedback) in enumerate(rows):
            if move is None or (played and self.word_at(move[0]) != guess):
                return None
            move = self._find_move(move[1], move[2], feedback)
        return None if move is None else self.word_at(move[0])

    def _find_move(
        self, start: int, end: int, feedback: int, index: int | None = None
    ) -> tuple[int, int, int] | None:
        """The index of its word, and where its replies start and end. An unsound move is none."""
        piece, at = bytearray(_BOOK_PIECE), _BOOK_PIECE
        while start < end:
            if at + _LONGEST_MOVE > _BOOK_PIECE:
                self._file.seek(start)
                self._file.readinto(piece)
                at = 0
            head, replies = 3, 0
            if piece[at] == HAS_REPLIES:
                head, replies = _LONGEST_MOVE, piece[at + 1] | piece[at + 2] << 8
            start += head + replies
            at += head
            if piece[at - 3] == feedback:
                word = piece[at - 2] | piece[at - 1] << 8
                if index in (None, word) and word < self.size and start <= end:
                    return word, start - replies, start
            at += replies
        return None

    def _key(self, word: int) -> int:
        """What words are sorted by: their letters' ranks, the last letter highest."""
        key = 0
        for position in range(WORD_LENGTH):
            letter = word & (31 << (20 - 5 * position))
            for rank in range(32):
                if self._ranked_letters[32 * position + rank] == letter:
                    key |= rank << (5 * position)
                    break
        return key


def _corrupt(part: str) -> PackError:
    return PackError(f"The pack is corrupt (bad {part}). Build it again, or deploy again.")

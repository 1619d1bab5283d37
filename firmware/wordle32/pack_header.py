"""Reads and checks all that comes before a pack's words. docs/pack-format.md has the layout.

It runs once for each pack opened, and is let go of afterwards to free its heap.
"""

from __future__ import annotations

from binascii import crc32

from .alphabet import Alphabet
from .buffers import zeros
from .compat import const
from .errors import PackError
from .pack import BLOCK_WORDS, HAS_REPLIES, MAGIC, VERSION, Tier
from .rules import SOLVED, WORD_LENGTH

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import BinaryIO

    from .pack import Pack

_CHECKED_FROM = const(13)
MAX_TIERS = const(8)
MAX_WORDS = const(65535)
MAX_FOLD_BYTES = const(2048)
_MAX_BLOCK_BYTES = const(1920)  # 256 words of five 12-bit symbols
_MAX_BOOK_DEPTH = const(32)
LONGEST_CODE = const(12)
_CODE_SLOTS = const(26)
_LETTER_CODES = const(4)
_NO_LETTER = const(1 << 25)
_REBUILD = "Build it again with `wordle32 pack`, or deploy again."


def load(pack: Pack, file: BinaryIO) -> None:
    """Fill in `pack` from `file`, and refuse it unless every part is sound."""
    pack.block = zeros("I", BLOCK_WORDS)
    size = _check_envelope(pack, file)
    file.seek(_CHECKED_FROM)
    pack.language = _text(file, 1, 35)
    letters = _text(file, 1, 128)
    folds = _text(file, 2, MAX_FOLD_BYTES)
    _require(0 < len(letters) == len(set(letters)) <= 32, "alphabet")
    _require(not folds or folds.endswith("\n"), "alphabet")
    pack.alphabet = Alphabet(letters, folds)
    _read_ranks(pack, file, len(letters))
    _read_tiers_and_codes(pack, file)
    book_sizes = _number(file, 2), _number(file, 2)
    _read_index(pack, file)

    normal_start = pack.block_offsets[pack.block_count]
    hard_start = normal_start + book_sizes[0]
    pack.book_offsets = normal_start, hard_start, hard_start + book_sizes[1]
    _require(pack.book_offsets[2] == size, "sizes")
    _check_blocks(pack)
    file.seek(normal_start)
    _check_book(file, hard_start, pack.size)
    _check_book(file, size, pack.size)


def _require(sound: bool, part: str) -> None:
    if not sound:
        raise _corrupt(part)


def _corrupt(part: str) -> PackError:
    return PackError(f"The pack is corrupt (bad {part}). {_REBUILD}")


def _read(file: BinaryIO, count: int) -> bytes:
    data = file.read(count)
    _require(len(data) == count, "sizes")
    return data


def _number(file: BinaryIO, size: int) -> int:
    return int.from_bytes(_read(file, size), "little")


def _text(file: BinaryIO, length_size: int, limit: int) -> str:
    length = _number(file, length_size)
    _require(length <= limit, "text")
    data = _read(file, length)
    # These reach a terminal, so control characters have no place in them but the folds' TAB and LF.
    _require(all(byte >= 32 or (length_size == 2 and byte in (9, 10)) for byte in data), "text")
    try:
        return data.decode()
    except UnicodeError:
        raise _corrupt("text") from None


def _check_envelope(pack: Pack, file: BinaryIO) -> int:
    size = file.seek(0, 2)
    file.seek(0)
    start = file.read(_CHECKED_FROM)
    if start[:4] != MAGIC[: len(start)]:
        raise PackError("That is not a wordle32 pack. `wordle32 pack` makes one from a word list.")
    if len(start) > 4 and start[4] > VERSION:
        raise PackError(
            f"The pack has format {start[4]}, newer than this program's {VERSION}. "
            "Update wordle32 and deploy again."
        )
    stated_size = int.from_bytes(start[5:9], "little")
    if size < max(stated_size, _CHECKED_FROM):
        raise PackError(f"The pack is cut short, at {size} bytes. {_REBUILD}")
    _require(start[4] == VERSION and size == stated_size, "header")
    pack.checksum = start[9:]
    checksum = 0
    while chunk := file.read(256):
        checksum = crc32(chunk, checksum)
    _require(checksum == int.from_bytes(pack.checksum, "little"), "checksum")
    return size


def _read_ranks(pack: Pack, file: BinaryIO, letter_count: int) -> None:
    pack.ranked_letters = zeros("I", 32 * WORD_LENGTH)
    for position in range(WORD_LENGTH):
        letters = _read(file, letter_count)
        _require(sorted(letters) == list(range(letter_count)), "letter ranks")
        for rank in range(32):
            placed = letters[rank] << 20 - 5 * position if rank < letter_count else _NO_LETTER
            pack.ranked_letters[32 * position + rank] = placed


def _read_tiers_and_codes(pack: Pack, file: BinaryIO) -> None:
    tier_count = _number(file, 1)
    _require(0 < tier_count <= MAX_TIERS, "tiers")
    pack.limits = zeros("H", _CODE_SLOTS * (_LETTER_CODES + tier_count))
    pack.symbols = bytearray()
    for code in range(_LETTER_CODES):
        _require(all(rank < 32 for rank in _read_code(pack, file, code)), "codes")

    pack.tiers = []
    pack.size = pack.answer_count = pack.block_count = 0
    for number in range(tier_count):
        weight, role, count = _number(file, 1), _number(file, 1), _number(file, 2)
        _require(count > 0 and role < 3, "tiers")
        answers, blocked = role == 1, role == 2
        if answers:
            _require(weight > 0 and pack.answer_count == pack.size, "tiers")
            pack.answer_count += count
        _require(not blocked or (weight == 0 and number == tier_count - 1), "tiers")
        _require(not number or weight <= pack.tiers[-1].weight, "tiers")
        first_block = pack.block_count
        pack.block_count += (count + BLOCK_WORDS - 1) // BLOCK_WORDS
        blocks = range(first_block, pack.block_count)
        pack.tiers.append(Tier(weight, pack.size, pack.size + count, answers, blocked, blocks))
        pack.size += count
        steps = _read_code(pack, file, _LETTER_CODES + number)
        _require(all(step >> 5 < WORD_LENGTH and step & 31 for step in steps), "codes")
    _require(pack.answer_count > 0 and pack.size <= MAX_WORDS, "tiers")


def _read_code(pack: Pack, file: BinaryIO, code: int) -> bytes:
    """Expand a canonical Huffman code into what decode_block looks up. Returns its symbols.

    For each length that is a pair: the first 12-bit window that starts with a longer code, and
    what to add to a code of this length to get its symbol's place.
    """
    slot = code * _CODE_SLOTS
    next_code = 0
    place = len(pack.symbols)
    for length in range(1, LONGEST_CODE + 1):
        count = _number(file, 1)
        pack.limits[slot + 1] = (place - next_code) & 4095
        next_code += count
        place += count
        _require(next_code <= 1 << length, "codes")
        pack.limits[slot] = next_code << LONGEST_CODE - length
        next_code <<= 1
        slot += 2
    pack.limits[slot] = 1 << LONGEST_CODE
    _require(place - len(pack.symbols) <= 32 * WORD_LENGTH, "codes")
    symbols = _read(file, place - len(pack.symbols))
    pack.symbols.extend(symbols)
    return symbols


def _read_index(pack: Pack, file: BinaryIO) -> None:
    pack.first_keys = zeros("I", pack.block_count)
    pack.block_offsets = zeros("I", pack.block_count + 1)
    pack.block_offsets[0] = file.tell() + 6 * pack.block_count
    longest = 0
    for block in range(pack.block_count):
        key, length = _number(file, 4), _number(file, 2)
        _require(key < 1 << 25 and length <= _MAX_BLOCK_BYTES, "index")
        pack.first_keys[block] = key
        pack.block_offsets[block + 1] = pack.block_offsets[block] + length
        longest = max(longest, length)
    pack.raw = bytearray(longest + 2)


def _check_blocks(pack: Pack) -> None:
    for tier in pack.tiers:
        last_key = -1
        for block in tier.blocks:
            _require(pack.first_keys[block] > last_key, "index")
            pack.read_block(block)
            last_key = pack.last_key


def _check_book(file: BinaryIO, end: int, word_count: int) -> None:
    ends = [end]
    while file.tell() < end:
        feedback, replies_size = _number(file, 1), 0
        if feedback == HAS_REPLIES:
            replies_size, feedback = _number(file, 2), _number(file, 1)
        _require(feedback < SOLVED and _number(file, 2) < word_count, "book")
        ends.append(file.tell() + replies_size)
        _require(ends[-1] <= ends[-2] and len(ends) <= _MAX_BOOK_DEPTH, "book")
        while ends and ends[-1] == file.tell():
            ends.pop()

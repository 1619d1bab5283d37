"""What a word means, read from flash a little at a time. docs/meanings.md has the layout.

The lines are not deflated: MicroPython's inflater needs over 1.3K of the heap in one piece, and
CPython would need other code. Each symbol is a character, or stands for a pair of earlier symbols.
"""

from __future__ import annotations

import os
from binascii import crc32

from .compat import const
from .errors import InputError, PackError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import BinaryIO

    from .pack import Pack

FILE_NAME = const("en.meanings")
SOURCE = const("WordNet")
CREDIT = const("From WordNet 3.0, Copyright 2006 by Princeton University.")

MAGIC = const(b"WDMN")
VERSION = const(1)
PIECES = const(251)  # a prime, and enough for the rest of a word's number to fit 16 bits
LONGEST_PIECE = const(768)
LONGEST_LINE = const(120)
FIRST_CHARACTER = const(32)
CHARACTERS = const(95)  # printable ASCII, so no line can hold a terminal's escape
INDEX_AT = const(9)
PAIRS_AT = const(INDEX_AT + 3 * (PIECES + 1))
_CHUNK = const(256)

# From the folder that holds this package: on a board, in a checkout, and once installed.
_FOLDERS = const((".", "../wordlists", "wordle32_host/data/wordlists"))
_ONLY_IN_ENGLISH = const(("which", "their", "would"))


def is_english(pack: Pack) -> bool:
    """A list that was packed without naming its language is told by its words."""
    if pack.language != "und":
        return pack.language == "en"
    try:
        return all(pack.find(pack.alphabet.encode(word)) >= 0 for word in _ONLY_IN_ENGLISH)
    except InputError:
        return False


def file_for(pack: Pack) -> str | None:
    """The path of the installed meanings, if they are in the pack's language."""
    home = __file__.replace("\\", "/").rpartition("/")[0] + "/.."
    for folder in _FOLDERS if is_english(pack) else ():
        path = f"{home}/{folder}/{FILE_NAME}"
        try:
            os.stat(path)
        except OSError:
            continue
        return path
    return None


def look_up(path: str, word: str) -> str | None:
    """`word` is five letters, as an alphabet decodes them. Raises PackError for a bad file."""
    if len(word.encode()) != len(word) or not (word.isalpha() and word.islower()):
        return None
    piece, key = place_of(word)
    try:
        with open(path, "rb") as file:
            _check_tables(file)
            entries, at = _read_piece(file, piece), 0
            while at + 3 <= len(entries):
                end = at + 3 + entries[at + 2]
                if entries[at] | entries[at + 1] << 8 == key:
                    return _expand(file, entries[at + 3 : end])
                at = end
    except (OSError, ValueError):  # MicroPython opens a folder, and fails only to read it
        raise _damaged("unreadable") from None
    return None


def place_of(word: str) -> tuple[int, int]:
    """The piece that would hold it, and its key there."""
    number = 0
    for letter in word.encode():
        number = 26 * number + letter - ord("a")
    return number % PIECES, number // PIECES


def _check_tables(file: BinaryIO) -> None:
    """The index and the pairs. A piece is checked when it is wanted."""
    start = _read(file, 0, INDEX_AT)
    if start[:4] == MAGIC and start[4] > VERSION:
        raise PackError(
            f"The file of meanings has format {start[4]}, newer than this program's {VERSION}. "
            "Update wordle32 and deploy again."
        )
    if start[:4] != MAGIC or start[4] != VERSION:
        raise _damaged("bad header")
    checksum, end = 0, _number(file, INDEX_AT)
    for at in range(INDEX_AT, end, _CHUNK):
        checksum = crc32(_read(file, at, min(_CHUNK, end - at)), checksum)
    if end < PAIRS_AT or checksum != int.from_bytes(start[5:], "little"):
        raise _damaged("bad checksum")


def _read_piece(file: BinaryIO, piece: int) -> bytes:
    start, end = _number(file, INDEX_AT + 3 * piece), _number(file, INDEX_AT + 3 * piece + 3)
    if not 4 <= end - start <= LONGEST_PIECE:
        raise _damaged("bad index")
    entries = _read(file, start + 4, end - start - 4)
    if crc32(entries) != int.from_bytes(_read(file, start, 4), "little"):
        raise _damaged("bad checksum")
    return entries


def _expand(file: BinaryIO, packed: bytes) -> str:
    line = bytearray()
    for index in range(2 * len(packed) // 3):
        at = 3 * index // 2
        waiting = [(packed[at] | packed[at + 1] << 8) >> 4 * (index & 1) & 4095]
        while waiting:
            if len(line) + len(waiting) > LONGEST_LINE:  # as with a pair that stands for itself
                raise _damaged("bad text")
            symbol = waiting.pop()
            if symbol < CHARACTERS:
                line.append(FIRST_CHARACTER + symbol)
            else:
                pair = _number(file, PAIRS_AT + 3 * (symbol - CHARACTERS))
                waiting.append(pair >> 12)
                waiting.append(pair & 4095)
    return line.decode()


def _number(file: BinaryIO, at: int) -> int:
    return int.from_bytes(_read(file, at, 3), "little")


def _read(file: BinaryIO, at: int, count: int) -> bytes:
    file.seek(at)
    data = file.read(count)
    if len(data) != count:
        raise _damaged("cut short")
    return data


def _damaged(how: str) -> PackError:
    return PackError(
        f"The file of meanings is damaged ({how}). Deploy again, or install wordle32 again."
    )

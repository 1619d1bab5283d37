"""The envelope round each record: a signature, a format version, a length and a checksum."""

from __future__ import annotations

import os
import struct
from binascii import crc32

from ..compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..pack import Pack

_SIGNATURE = b"W32"
_VERSION = const(1)
_HEADER = "<3sBHI"
_HEADER_BYTES = const(10)

SETTINGS = "settings"


class NewerVersionError(Exception):
    """A later wordle32 wrote this file."""


def record_names(pack: Pack) -> tuple[str, str]:
    """The game's and the round's file for a pack.

    Words are saved as letter numbers, so they belong to a language and its alphabet. Any pack with
    the same two carries on with them, and any other leaves them for when that pack is back.
    """
    key = crc32((pack.language + " " + pack.alphabet.letters).encode())
    return f"game-{key:08x}", f"round-{key:08x}"


def read_file(path: str) -> bytes | None:
    """The record in a file, or None if there is none. ValueError means that it is damaged."""
    try:
        file = open(path, "rb")
    except OSError:
        return None
    with file:
        header = file.read(_HEADER_BYTES)
        if not header:  # the power went while the file was being made
            return None
        if len(header) < _HEADER_BYTES:
            raise ValueError
        signature, version, length, checksum = struct.unpack(_HEADER, header)
        if signature == _SIGNATURE and version > _VERSION:
            raise NewerVersionError
        record: bytes = file.read(min(length, 1024))
    if (signature, version, len(record), crc32(record)) != (_SIGNATURE, _VERSION, length, checksum):
        raise ValueError
    return record


def write_file(folder: str, name: str, record: bytes) -> None:
    """Replace a record with one write.

    littlefs commits a file's changes all at once, when it is closed, and for a tenth of the flash
    traffic of a rename. The file is not truncated first: Ctrl-C would then commit an empty one.
    """
    data = struct.pack(_HEADER, _SIGNATURE, _VERSION, len(record), crc32(record)) + record
    path = folder + "/" + name
    try:
        file = open(path, "r+b")
    except OSError:
        if not _exists(folder):
            os.mkdir(folder)
        file = open(path, "w+b")
    with file:
        file.write(data)


def set_aside(path: str) -> None:
    aside = path + ".damaged"
    if _exists(aside):
        os.remove(aside)
    os.rename(path, aside)


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True

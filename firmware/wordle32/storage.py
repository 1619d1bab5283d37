"""Keeps a State in a few small files, in a folder of their own. docs/formats.md has the layout.

loading.py reads them back. It is apart because a move needs only this half in the heap.
"""

from __future__ import annotations

import os
import struct
from binascii import crc32
from collections import namedtuple

from .compat import const
from .errors import NewerVersionError
from .game import DAILY, HABITS, KINDS
from .state import COLOURS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .game import Game
    from .pack import Pack
    from .state import State

_SIGNATURE = const(b"W32")
_VERSION = const(3)
_ENVELOPE = const("<3sBHI")  # signature, version, and the record's length and checksum
_ENVELOPE_BYTES = const(10)
_PIECE_BYTES = const(1024)
_ENOENT = const(2)
# littlefs keeps a smaller file inside its directory entry. A larger one costs an erase to write.
_INLINE_BYTES = const(128)

# The fixed parts of the records.
SETTINGS = const("<BBBBI")  # solving, hard, contrast, colour, last daily; then lines of text
GAME = const("<BBBI")  # kind, flags, hint step, number; then answers and guesses
ROUND = const("<IBIBBB")  # opener, kind, pending, hint step, grid rows + 128 * hard, rows pasted
ROUND_ENTRY = const("<IB")  # its date, and whether the history has it
NO_WORD = const(0x2000000)  # words take 25 bits
NO_ROUND = const(255)

# The files of one player, as plain data, so that a short heap can drop this code. `records` has
# the newest content of each, in pieces, and `left_alone` names those of a newer version.
Shelf = namedtuple("Shelf", "folder packs warn records unwritten left_alone")


def open_shelf(folder: str | None, packs: list[str], warn: Callable[[str], None]) -> Shelf:
    """With no `folder`, records are kept only in memory. Trouble is passed to `warn`."""
    return Shelf(folder, packs, warn, {}, [], [])


def keep(shelf: Shelf, state: State, is_new: bool = True) -> None:
    """Note `state` for the next `flush`. One that was only loaded needs no writing."""
    key, daily = language_key(state.pack), state.daily
    # The order is that of writing. The game may refer to the daily, and the settings say whether
    # the game or the round is in play.
    if daily:  # It is new even if it was only loaded, when it came from an older game file.
        _keep(shelf, daily_name(state), [_counts(state.daily_counts) + _encode_game(daily)], True)
    game = _counts(state.counts) + struct.pack("<I", state.serial)
    game += bytes((KINDS.index(DAILY),)) if state.game.rules is DAILY else _encode_game(state.game)
    for name, record in (
        ("round-" + key, _counts(state.real_counts) + _encode_round(state)),
        ("game-" + key, game),
        ("settings", _encode_settings(state, shelf.packs[0])),
    ):
        _keep(shelf, name, [record], is_new)


def keep_seen(shelf: Shelf, state: State) -> None:
    """Apart from the rest, since it reads the pack, and seldom changes."""
    from .seen import encode

    if state.seen:
        _keep(shelf, "seen-" + language_key(state.pack), encode(state.pack, state.seen), True)


def _keep(shelf: Shelf, name: str, record: list[bytes], is_new: bool) -> None:
    if is_new and shelf.records.get(name) != record and name not in shelf.unwritten:
        shelf.unwritten.append(name)
    shelf.records[name] = record


def flush(shelf: Shelf) -> None:
    """Write the records that have changed. After an OSError the rest wait for the next time."""
    for name in list(shelf.unwritten):
        if shelf.folder is not None and name not in shelf.left_alone:
            write_file(shelf.folder, name, shelf.records[name])
            if name.startswith("seen-"):  # too large to keep twice
                del shelf.records[name]
        shelf.unwritten.remove(name)


def language_key(pack: Pack) -> str:
    """Words are saved as letter numbers, so they belong to a language and its alphabet.

    Any pack with the same two carries on with them. Any other leaves them for when it is back.
    """
    return _key(pack.language + " " + pack.alphabet.letters)


def daily_name(state: State) -> str:
    """Each pack has dailies of its own. It goes by name, so that they outlast a rebuild."""
    return "daily-" + _key(language_key(state.pack) + " " + state.pack_name)


def _key(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


# Files: a record in an envelope.


def read_file(path: str) -> tuple[int, list[bytes]] | None:
    """A file's version and record, or None if it has none. ValueError means that it is damaged."""
    try:
        file = open(path, "rb")
    except OSError:
        return None
    with file:
        envelope = file.read(_ENVELOPE_BYTES)
        if not envelope:  # the power went while the file was being made
            return None
        if len(envelope) < _ENVELOPE_BYTES:
            raise ValueError
        signature, version, length, checksum = struct.unpack(_ENVELOPE, envelope)
        if signature == _SIGNATURE and version > _VERSION:
            raise NewerVersionError
        starts = range(0, length, _PIECE_BYTES)
        record = [file.read(min(length - at, _PIECE_BYTES)) for at in starts]
    if signature != _SIGNATURE or not version or _measure(record) != (length, checksum):
        raise ValueError
    return version, record


def _measure(record: list[bytes]) -> tuple[int, int]:
    length = checksum = 0
    for piece in record:
        length, checksum = length + len(piece), crc32(piece, checksum)
    return length, checksum


def write_file(folder: str, name: str, record: list[bytes]) -> None:
    """Replace a record: a small one in place, with one write.

    littlefs commits a file's changes all at once, when it is closed, and for a tenth of the flash
    traffic of a rename. The file is not truncated first: Ctrl-C would then commit an empty one.
    For the same reason, a record that is or was large is written beside it and then renamed.
    """
    first = struct.pack(_ENVELOPE, _SIGNATURE, _VERSION, *_measure(record)) + record[0]
    path = folder + "/" + name
    if len(record) == 1 and len(first) < _INLINE_BYTES:
        with open_to_write(folder, name, "r+b") as file:
            if file.seek(0, 2) < _INLINE_BYTES:
                file.seek(0)
                file.write(first)
                return
    with open_to_write(folder, name + ".new", "wb") as file:
        for piece in [first] + record[1:]:
            file.write(piece)
    getattr(os, "replace", os.rename)(path + ".new", path)  # MicroPython's rename replaces


def open_to_write(folder: str, name: str, mode: str) -> Any:
    """The file and the folder are made if they are missing."""
    try:
        return open(folder + "/" + name, mode)
    except OSError as error:
        if error.errno != _ENOENT:
            raise
    try:
        os.stat(folder)
    except OSError:
        os.mkdir(folder)
    return open(folder + "/" + name, "wb")


# Records from a state.


def _encode_settings(state: State, default_pack: str) -> bytes:
    switches = state.solving, state.hard, state.contrast, COLOURS.index(state.colour)
    names = "\n".join((state.strategy, state.pack_name, default_pack, state.vocabulary))
    return struct.pack(SETTINGS, *(switches + (state.last_daily,))) + names.encode()


def _counts(counts: list[int]) -> bytes:
    """They share a record with what they count, so a last move and its count are saved as one."""
    return struct.pack(f"<{len(counts)}H", *[min(count, 0xFFFF) for count in counts])


def _encode_game(game: Game) -> bytes:
    """Feedback is not saved: scoring the guesses again gives it."""
    words = game.answers + game.guesses
    flags = game.hinted + 2 * game.given_up + 4 * HABITS.index(game.habit)
    head = struct.pack(GAME, KINDS.index(game.rules), flags, game.hint_step, game.number)
    return head + struct.pack(f"<{len(words)}I", *words)


def _encode_round(state: State) -> bytes:
    round_, opener = state.round, NO_WORD if state.opener is None else state.opener
    if round_ is None:
        return struct.pack(ROUND, opener, NO_ROUND, NO_WORD, 0, 0, 0)
    pending = round_.pending
    if pending is None and round_.hurried and round_.advice and round_.advice.suggest:
        pending = round_.advice.suggest[0]  # bare marks must go to the word that was shown
    head = struct.pack(
        ROUND,
        opener,
        KINDS.index(round_.rules),
        NO_WORD if pending is None else pending,
        round_.hint_step,
        round_.grid_rows + 128 * round_.grid_hard,
        len(round_.grid),
    )
    head += struct.pack(ROUND_ENTRY, round_.date, round_.is_entered) + bytes(round_.grid)
    for word, feedbacks in round_.steps:
        head += struct.pack("<I", len(feedbacks) << 25 | word) + bytes(feedbacks)
    return head

"""Keeps a State in a few small files, in a folder of their own. docs/formats.md has the layout."""

from __future__ import annotations

import os
import struct
from binascii import crc32
from collections import namedtuple

from .compat import const
from .game import KINDS, Game, Puzzle, Round
from .rules import SOLVED, WORD_MASK, letters_of
from .state import COLOURS, VOCABULARIES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from .pack import Pack
    from .pulse import Pulse
    from .state import State

_SIGNATURE = const(b"W32")
_VERSION = const(2)
_ENVELOPE = const("<3sBHI")  # signature, version, and the record's length and checksum
_ENVELOPE_BYTES = const(10)
_PIECE_BYTES = const(1024)
_ENOSPC = const(28)

# The fixed part of each record.
_SETTINGS = const("<BBBBI")  # solving, hard, contrast, colour, last daily; then lines of text
_STATS = const("<26H")
_PLAYED_AT = const((0, 9, 18, 20, 22, 24))  # the counts of games played, among those
_GAME = const("<BBBI")  # kind, hinted + 2 * given up, hint step, number; then answers and guesses
_ROUND = const("<IBIBBB")  # opener, kind, pending, hint step, grid rows + 128 * hard, rows pasted
_NO_WORD = const(0x2000000)  # words take 25 bits
_NO_ROUND = const(255)
# With its envelope a record stays under 128 bytes, which littlefs keeps inside its directory
# entry. A larger file would erase a sector at every save.
_MAX_RECORD_BYTES = const(117)

# The files of one player, as plain data, so that a short heap can drop this code. `records` has
# the newest content of each, in pieces, and `left_alone` names those of a newer version.
Shelf = namedtuple("Shelf", "folder packs warn records unwritten left_alone")


def open_shelf(folder: str | None, packs: list[str], warn: Callable[[str], None]) -> Shelf:
    """With no `folder`, records are kept only in memory. Trouble is passed to `warn`."""
    return Shelf(folder, packs, warn, {}, [], [])


def load_shared(shelf: Shelf, state: State) -> None:
    """Fill in what all languages share."""
    _load(shelf, "settings", _decode_settings, state, shelf.packs)
    try:
        names = [] if shelf.folder is None else os.listdir(shelf.folder)
    except OSError:
        return
    for name in names:
        if name.startswith("game-") and "." not in name:
            _load(shelf, name, _decode_stats, state)


def load_language(shelf: Shelf, state: State, pulse: Pulse) -> None:
    """Fill in the game, round, opener and past answers that the pack's language was left with."""
    key = _language_key(state.pack)
    _load(shelf, "game-" + key, _decode_game, state)
    _load(shelf, "round-" + key, _decode_round, state)
    _load(shelf, "seen-" + key, _decode_seen, state, pulse)


def keep(shelf: Shelf, state: State, is_new: bool = True) -> None:
    """Note `state` for the next `flush`. One that was only loaded needs no writing."""
    key = _language_key(state.pack)
    # The settings come last: they say which of the other two is in play.
    for name, record in (
        ("game-" + key, _encode_game(state)),
        ("round-" + key, _encode_round(state)),
        ("settings", _encode_settings(state, shelf.packs[0])),
    ):
        _keep(shelf, name, [record], is_new)


def keep_seen(shelf: Shelf, state: State) -> None:
    """Apart from the rest, since it reads the pack, and seldom changes."""
    from .seen import encode

    if state.seen:
        _keep(shelf, "seen-" + _language_key(state.pack), encode(state.pack, state.seen), True)


def _keep(shelf: Shelf, name: str, record: list[bytes], is_new: bool) -> None:
    if is_new and shelf.records.get(name) != record and name not in shelf.unwritten:
        shelf.unwritten.append(name)
    shelf.records[name] = record


def flush(shelf: Shelf) -> None:
    """Write the records that have changed. What fails is tried again next time."""
    for name in list(shelf.unwritten):
        if shelf.folder is not None and name not in shelf.left_alone:
            try:
                write_file(shelf.folder, name, shelf.records[name])
            except OSError as error:
                full = error.errno == _ENOSPC
                cause = "the storage is full" if full else f"error {error.errno}"
                shelf.warn(f"Cannot save ({cause}). Play goes on, but may not be remembered.")
                return
            if name.startswith("seen-"):  # too large to keep twice
                del shelf.records[name]
        shelf.unwritten.remove(name)


def _load(
    shelf: Shelf, name: str, decode: Callable[..., None], state: State, *more: object
) -> None:
    """The copy in memory comes first: it is the newer one if the flash is full."""
    path = f"{shelf.folder}/{name}"
    try:
        record = shelf.records.get(name)
        if record is None and shelf.folder is not None:
            record = read_file(path)
        if record is not None:
            decode(state, record, *more)
    except _NewerVersionError:
        shelf.left_alone.append(name)
        shelf.warn(f"{path} is from a newer wordle32, so it is left alone and not saved to.")
    except (ValueError, IndexError, OSError):
        try:
            if name + ".damaged" in os.listdir(shelf.folder):
                os.remove(path + ".damaged")
            os.rename(path, path + ".damaged")
            shelf.warn(f"{path} was damaged. It is set aside as {name}.damaged.")
        except OSError:
            shelf.warn(f"{path} is damaged, and was ignored.")


def _language_key(pack: Pack) -> str:
    """Words are saved as letter numbers, so they belong to a language and its alphabet.

    Any pack with the same two carries on with them. Any other leaves them for when it is back.
    """
    key = crc32((pack.language + " " + pack.alphabet.letters).encode())
    return f"{key:08x}"


# Files: a record in an envelope.


class _NewerVersionError(Exception):
    """A later wordle32 wrote this file."""


def read_file(path: str) -> list[bytes] | None:
    """The record in a file, or None if there is none. ValueError means that it is damaged."""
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
            raise _NewerVersionError
        starts = range(0, length, _PIECE_BYTES)
        record = [file.read(min(length - at, _PIECE_BYTES)) for at in starts]
    _check(signature == _SIGNATURE and version > 0 and _measure(record) == (length, checksum))
    return record


def _measure(record: list[bytes]) -> tuple[int, int]:
    length = checksum = 0
    for piece in record:
        length, checksum = length + len(piece), crc32(piece, checksum)
    return length, checksum


def write_file(folder: str, name: str, record: list[bytes]) -> None:
    """Replace a record: a small one in place, with one write.

    littlefs commits a file's changes all at once, when it is closed, and for a tenth of the flash
    traffic of a rename. The file is not truncated first: Ctrl-C would then commit an empty one.
    For the same reason, a record of several pieces is written beside it and then renamed.
    """
    first = struct.pack(_ENVELOPE, _SIGNATURE, _VERSION, *_measure(record)) + record[0]
    path = folder + "/" + name
    draft = path + ".new" if len(record) > 1 else path
    try:
        file = open(draft, "r+b" if draft == path else "wb")
    except OSError:
        try:
            os.stat(folder)
        except OSError:
            os.mkdir(folder)
        file = open(draft, "w+b")
    with file:
        file.write(first)
        for piece in record[1:]:
            file.write(piece)
    if draft != path:
        getattr(os, "replace", os.rename)(draft, path)  # MicroPython's rename replaces


# Records from a state.


def _encode_settings(state: State, default_pack: str) -> bytes:
    switches = state.solving, state.hard, state.contrast, COLOURS.index(state.colour)
    names = "\n".join((state.strategy, state.pack_name, default_pack, state.vocabulary))
    return struct.pack(_SETTINGS, *(switches + (state.last_daily,))) + names.encode()


def _encode_game(state: State) -> bytes:
    """The statistics are in this record too, so a game's last move and its count are saved as one.

    Feedback is not saved: scoring the guesses again gives it.
    """
    game, words = state.game, state.game.answers + state.game.guesses
    flags = game.hinted + 2 * game.given_up
    return (
        struct.pack(_STATS, *[min(count, 0xFFFF) for count in state.counts])
        + struct.pack(_GAME, KINDS.index(game.rules), flags, game.hint_step, game.number)
        + struct.pack(f"<{len(words)}I", *words)
    )


def _encode_round(state: State) -> bytes:
    round_, opener = state.round, _NO_WORD if state.opener is None else state.opener
    if round_ is None:
        return struct.pack(_ROUND, opener, _NO_ROUND, _NO_WORD, 0, 0, 0)
    pending = round_.pending
    if pending is None and round_.hurried and round_.advice and round_.advice.suggest:
        pending = round_.advice.suggest[0]  # bare marks must go to the word that was shown
    head = struct.pack(
        _ROUND,
        opener,
        KINDS.index(round_.rules),
        _NO_WORD if pending is None else pending,
        round_.hint_step,
        round_.grid_rows + 128 * round_.grid_hard,
        len(round_.grid),
    ) + bytes(round_.grid)
    steps = [
        struct.pack("<I", len(feedbacks) << 25 | word) + bytes(feedbacks)
        for word, feedbacks in round_.steps
    ]
    # The rows always fit. If the refused words do not, the oldest are left out.
    while len(head) + sum(len(step) for step in steps) > _MAX_RECORD_BYTES:
        steps.pop([len(step) for step in steps].index(4))
    return head + b"".join(steps)


# A state from records, where ValueError or IndexError means damage. A checksum only shows that a
# file is as it was written. Words and feedback are checked too: kernels check no bounds.


def _decode_settings(state: State, record: list[bytes], packs: list[str]) -> None:
    reader = _Reader(record)
    solving, hard, contrast, colour, last_daily = reader.take(_SETTINGS)
    _check(last_daily // 100 % 100 <= 12)  # its month
    names = reader.rest.decode().split("\n")
    if len(names) == 3:  # format 1
        names.append(state.vocabulary)
    strategy, pack_name, default_then, vocabulary = names
    _check(vocabulary in VOCABULARIES)
    state.colour, state.last_daily, state.strategy = COLOURS[colour], last_daily, strategy
    state.vocabulary = vocabulary
    state.solving, state.hard, state.contrast = bool(solving), bool(hard), bool(contrast)
    # A deploy that changes the default pack overrules the player's earlier choice.
    if pack_name in packs and default_then == packs[0]:
        state.pack_name = pack_name


def _decode_stats(state: State, record: list[bytes]) -> None:
    """Each language's game has a copy. Counts only grow, so the largest is the newest."""
    counts = list(_Reader(record).take(_STATS))
    if sum(counts[at] for at in _PLAYED_AT) > sum(state.counts[at] for at in _PLAYED_AT):
        state.counts = counts


def _decode_game(state: State, record: list[bytes]) -> None:
    reader = _Reader(record)
    reader.take(_STATS)
    kind, flags, hint_step, number = reader.take(_GAME)
    game = Game(KINDS[kind].name, [], number)
    game.answers = [_word(state, reader.take("<I")[0]) for _ in game.boards]
    while reader.rest:
        _check(not game.is_over())
        game.guess(_word(state, reader.take("<I")[0]))
    game.hinted, game.given_up, game.hint_step = bool(flags & 1), bool(flags & 2), hint_step
    state.game = game


def _decode_round(state: State, record: list[bytes]) -> None:
    reader = _Reader(record)
    opener, kind, pending, hint_step, grid_rows, pasted = reader.take(_ROUND)
    state.opener = None if opener == _NO_WORD else _word(state, opener)
    if kind == _NO_ROUND:
        return
    grid = reader.feedbacks(pasted)
    steps, replay = [], Puzzle(KINDS[kind].name)
    while reader.rest:
        (entry,) = reader.take("<I")
        word, feedbacks = _word(state, entry & WORD_MASK), reader.feedbacks(entry >> 25)
        if feedbacks:
            _check(len(feedbacks) == len(replay.open_boards()))
            replay.add(word, feedbacks)
        steps.append((word, feedbacks))
    round_ = Round(replay.kind, steps)
    round_.pending = None if pending == _NO_WORD else _word(state, pending)
    round_.grid, round_.grid_rows, round_.grid_hard = grid, grid_rows & 127, grid_rows >= 128
    round_.hint_step = hint_step
    state.round = round_


def _decode_seen(state: State, record: list[bytes], pulse: Pulse) -> None:
    from .seen import decode

    state.seen = decode(state.pack, record, pulse)


class _Reader:
    def __init__(self, record: list[bytes]) -> None:
        (self.rest,) = record

    def take(self, form: str) -> tuple[int, ...]:
        size = struct.calcsize(form)
        _check(len(self.rest) >= size)
        part, self.rest = self.rest[:size], self.rest[size:]
        return struct.unpack(form, part)

    def feedbacks(self, count: int) -> list[int]:
        feedbacks = [self.take("B")[0] for _ in range(count)]
        _check(all(feedback <= SOLVED for feedback in feedbacks))
        return feedbacks


def _word(state: State, word: int) -> int:
    _check(word <= WORD_MASK and max(letters_of(word)) < len(state.pack.alphabet.letters))
    return word


def _check(condition: bool) -> None:
    if not condition:
        raise ValueError

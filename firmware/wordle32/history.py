"""The finished games: a line of text for each, in a ring of files. docs/formats.md has the fields.

Words are spelled out, so that any language's games can be listed without its pack.
"""

from __future__ import annotations

import os
from binascii import crc32
from collections import namedtuple

from .compat import const
from .errors import NewerVersionError
from .game import DAILY, Game
from .rules import format_feedback, is_solved

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from .game import Round
    from .state import State

_VERSION = const(1)
_PREFIX = const("history-")
_GAMES_IN_A_FILE = const(50)
_FILES = const(21)  # the newest is still filling, so the others hold 1,000 games
_CHECKSUM_BYTES = const(9)  # with its tab

# All are text. `source` is "game", "round" or "grid". `flags` may have "hard" and "hinted".
# `answers` are parted by spaces. `rows` are parted by commas, each a word, a colon, and its marks
# on the boards that were still open.
Entry = namedtuple("Entry", "serial source kind pack language date state flags answers rows")


def line_for(state: State, puzzle: Game | Round, serial: int) -> str:
    decode, flags = state.pack.alphabet.decode, ["hard"] * state.kept_hard_mode(puzzle)
    if isinstance(puzzle, Game):
        source, answers = "game", puzzle.answers
        date = puzzle.number if puzzle.rules is DAILY else state.today
        flags += ["hinted"] * puzzle.hinted
    else:
        source, date = "grid" if puzzle.grid_rows else "round", puzzle.date
        answers = [rows[-1][0] for rows in puzzle.boards if is_solved(rows)]
    rows = []
    for turn, word in enumerate(puzzle.guesses):
        marks = [format_feedback(board[turn][1]) for board in puzzle.boards if turn < len(board)]
        rows.append(decode(word) + ":" + " ".join(marks))
    fields = [_VERSION, serial, source, puzzle.kind, listed_name(state), state.pack.language, date]
    fields += ["won" if puzzle.is_won_in_time() else "lost", " ".join(flags)]
    fields += [" ".join([decode(word) for word in answers]), ",".join(rows)]
    text = "\t".join([str(field) for field in fields])
    return f"{crc32(text.encode()):08x}\t{text}\n"


def listed_name(state: State) -> str:
    """The pack's, with no tab or line end."""
    return " ".join(state.pack_name.split())


def read_entry(line: bytes) -> Entry:
    """ValueError means that it is damaged."""
    text = line[_CHECKSUM_BYTES:].rstrip(b"\r\n")
    if int(line[: _CHECKSUM_BYTES - 1], 16) != crc32(text):
        raise ValueError
    fields = text.decode().split("\t")
    if int(fields[0]) > _VERSION:
        raise NewerVersionError
    try:
        return Entry(*fields[1:])
    except TypeError:
        raise ValueError from None


def append(folder: str, line: str) -> None:
    """A line is added once only, though a save that was cut short is made again.

    littlefs commits it whole when the file is closed. A computer may leave half of it.
    """
    from .storage import open_to_write

    numbers, data = _file_numbers(folder), line.encode()
    number, games, last = numbers[-1] if numbers else 1, 0, b"\n"
    if numbers:
        with open(_path(folder, number), "rb") as file:
            for last in file:
                if last == data:
                    return
                games += last.endswith(b"\n")
    if games >= _GAMES_IN_A_FILE:
        number, last = number + 1, b"\n"
    with open_to_write(folder, _PREFIX + str(number), "ab") as newest:
        newest.write(data if last.endswith(b"\n") else b"\n" + data)
    for old in numbers:
        if old <= number - _FILES:
            os.remove(_path(folder, old))


def lines_newest_first(folder: str | None) -> Generator[bytes, None, None]:
    """A file is open while its lines are given, so close this if you stop early."""
    for number in reversed(_file_numbers(folder) if folder else []):
        with open(_path(str(folder), number), "rb") as file:
            starts = [0]
            for line in file:
                starts.append(starts[-1] + len(line))
            for at in range(len(starts) - 1, 0, -1):
                file.seek(starts[at - 1])
                yield file.read(starts[at] - starts[at - 1])


def _file_numbers(folder: str) -> list[int]:
    try:
        endings = [name[len(_PREFIX) :] for name in os.listdir(folder) if name.startswith(_PREFIX)]
    except OSError:
        return []
    return sorted(int(ending) for ending in endings if ending and not ending.strip("0123456789"))


def _path(folder: str, number: int) -> str:
    return f"{folder}/{_PREFIX}{number}"

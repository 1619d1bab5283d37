"""The marks of recent games: whether the player is getting better, and at what they are worst.

A review takes a second or so on a board, so each game's marks are kept in a file.
"""

from __future__ import annotations

import struct
from binascii import crc32
from collections import namedtuple

from ..compat import const
from ..errors import InputError, NewerVersionError
from ..game import HABITS, kind_named
from ..rules import MAX_TURNS
from .record import games, with_entry

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import TypeAlias

    from ..history import Entry
    from ..player import Player

    Mark: TypeAlias = tuple[int, str]  # a game's skill, and the drills that its slips call for

_RECENT_GAMES = const(20)
FEWEST_GAMES = const(6)  # for a trend
_NOTICEABLE = const(5)  # points of skill between the halves
_DRILLS = HABITS[1:] + ("family",)
_MARK = const("<IBB")  # a checksum of the game and the pack, its skill, and a bit for each drill
_MARK_BYTES = const(6)
_SLIPS = const(
    (
        "dropping a green",
        "not moving or reusing a yellow",
        "reusing a grey letter",
        "repeating a letter",
        "trying look-alike words one by one",
    )
)

# `skills` are the games', oldest first. `earlier` and `recent` are the means of their halves, and
# `trend` is "rising", "falling" or "steady"; with too few games those three are None. `slip` is the
# one that most games had, `slipped` counts those, and `drill` trains it; or None, 0 and None.
Progress = namedtuple("Progress", "skills earlier recent trend slip slipped drill")


def unmarked(player: Player) -> list[tuple[int, bool, bytes]]:
    """Each game's key, its hard mode, and its rows: packed, since all are held at once."""
    known, found = _read_marks(player), []
    for key, entry in _recent(player):
        if key not in known:
            try:
                state = with_entry(player, entry)
            except InputError:  # the pack has been rebuilt in another language
                continue
            rows = b"".join([struct.pack("<IB", *row) for row in state.puzzle.boards[0]])
            found.append((key, state.hard, rows))
    return found


def summed_up(player: Player, new: dict[int, Mark]) -> Progress:
    """With the `new` marks, by key, which are kept for the next time."""
    known = _read_marks(player)
    for key, (skill, drills) in new.items():
        known[key] = key, skill, sum(1 << at for at, name in enumerate(_DRILLS) if name in drills)
    marks = [known[key] for key, _ in _recent(player) if key in known]
    if new:
        _write_marks(player, marks)
    skills = [skill for _, skill, _ in reversed(marks)]
    earlier = recent = trend = None
    if len(skills) >= FEWEST_GAMES:
        earlier, recent = _mean(skills[: len(skills) // 2]), _mean(skills[len(skills) // 2 :])
        trend = "rising" if recent > earlier else "falling"
        trend = trend if abs(recent - earlier) >= _NOTICEABLE else "steady"
    slipped = [sum(bits >> at & 1 for _, _, bits in marks) for at in range(len(_DRILLS))]
    if max(slipped) < 2:  # once is no habit
        return Progress(skills, earlier, recent, trend, None, 0, None)
    worst = slipped.index(max(slipped))
    return Progress(skills, earlier, recent, trend, _SLIPS[worst], slipped[worst], _DRILLS[worst])


def _recent(player: Player) -> Iterator[tuple[int, Entry]]:
    """The newest first, each with its key."""
    state = player.draft()

    def counts(entry: Entry) -> bool:
        is_plain = kind_named(entry.kind).classic and "hinted" not in entry.flags
        is_played_out = entry.state == "won" or entry.rows.count(":") >= MAX_TURNS
        return bool(is_plain and is_played_out and entry.pack == state.pack_name)

    for entry in games(player, _RECENT_GAMES, counts):
        yield crc32(" ".join(entry[1:]).encode() + state.pack.checksum), entry


def _read_marks(player: Player) -> dict[int, tuple[int, ...]]:
    from ..storage import read_file

    try:
        found = read_file(f"{player.folder}/{_file_name(player)}") if player.folder else None
    except (ValueError, NewerVersionError):
        return {}
    record = b"".join(found[1]) if found else b""
    starts = range(0, len(record) - _MARK_BYTES + 1, _MARK_BYTES)
    return {mark[0]: mark for mark in [struct.unpack_from(_MARK, record, at) for at in starts]}


def _write_marks(player: Player, marks: list[tuple[int, ...]]) -> None:
    from ..storage import write_file

    record = b"".join([struct.pack(_MARK, *mark) for mark in marks])
    try:
        if player.folder:
            write_file(player.folder, _file_name(player), [record])
    except OSError:
        pass  # they will be worked out again


def _file_name(player: Player) -> str:
    from ..storage import language_key

    return "marks-" + language_key(player.state.pack)


def _mean(skills: list[int]) -> int:
    return (2 * sum(skills) + len(skills)) // (2 * len(skills))

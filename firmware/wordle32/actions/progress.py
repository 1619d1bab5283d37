"""Whether the player is getting better, and at what they are worst, by reviews of recent games."""

from __future__ import annotations

import struct
from binascii import crc32
from collections import namedtuple

from ..compat import const
from ..errors import InputError, NewerVersionError
from ..game import HABITS, kind_named
from ..rules import MAX_TURNS
from .coaching import review

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..history import Entry
    from ..player import Player
    from ..state import State

RECENT_GAMES = const(20)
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


def progress(player: Player) -> Progress:
    """Of this pack's whole, unhinted games by Wordle's rules. Told to stop, it looks at fewer."""
    marks = _marks(player)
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


def _marks(player: Player) -> list[tuple[int, ...]]:
    """A review takes a second or so on a board, so each game's marks are kept in a file.

    The history's code is loaded between the reviews, since a short heap has no room for both.
    """
    keys, marks = _recent_keys(player), _read_marks(player)
    known = len(marks)
    try:
        for key in keys:
            if key not in marks and not player.pulse.hurried and (mark := _mark(player, key)):
                marks[key] = mark
    finally:  # so that a second try, after memory has run out, goes on from here
        found = [marks[key] for key in keys if key in marks]
        if len(marks) > known:
            _write_marks(player, found)
    return found


def _recent_keys(player: Player) -> list[int]:
    name = player.draft().pack_name

    def counts(entry: Entry) -> bool:
        is_plain = kind_named(entry.kind).classic and "hinted" not in entry.flags
        is_played_out = entry.state == "won" or entry.rows.count(":") >= MAX_TURNS
        return bool(is_plain and is_played_out and entry.pack == name)

    player.make_room("actions.record")
    from .record import games

    return [_key(player, entry) for entry in games(player, RECENT_GAMES, counts)]


def _key(player: Player, entry: Entry) -> int:
    return int(crc32(" ".join(entry[1:]).encode() + player.state.pack.checksum))


def _recalled(player: Player, key: int) -> State:
    player.make_room("actions.record")
    from .record import games, with_entry

    (entry,) = games(player, 1, lambda entry: _key(player, entry) == key)
    return with_entry(player, entry)


def _mark(player: Player, key: int) -> tuple[int, ...] | None:
    try:
        state = _recalled(player, key)
        marked = review(player, recalled=state)
    except InputError:  # its rows fit no word of today's list
        return None
    if player.pulse.hurried or not marked.moves:
        return None
    from ..coach.remarks import drill_for

    rows = state.puzzle.boards[0]
    drills = {drill_for(move, rows[: move.turn - 1]) for move in marked.moves}
    return key, marked.skill, sum(1 << at for at, name in enumerate(_DRILLS) if name in drills)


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

"""Gives a player's packs the names that a place can take."""

import contextlib
import io
import itertools
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

from wordle32 import history, storage
from wordle32.errors import NewerVersionError, PackError
from wordle32.pack import Pack
from wordle32.state import State
from wordle32_host import resources
from wordle32_host.board.deploy import payload
from wordle32_host.console.backups.belongings import DAMAGED, HISTORY, PACK_NAME, Belongings
from wordle32_host.console.own_packs import kept_name


def for_a_board(owned: Belongings) -> Belongings:
    return _renamed(owned, payload.pack_name, "on the board")


def for_the_computer(owned: Belongings) -> Belongings:
    return _renamed(owned, kept_name, "on this computer")


def for_a_backup(owned: Belongings) -> Belongings:
    def name_of(path: Path) -> str:
        return path.stem if PACK_NAME.fullmatch(path.stem) else payload.pack_name(path)

    return _renamed(owned, name_of, "in the backup")


def _renamed(owned: Belongings, name_of: Callable[[Path], str], where: str) -> Belongings:
    """No two names differ only in case, which neither /lang nor some file systems tell apart."""
    wanted = {old: name_of(Path(old + resources.PACK_SUFFIX)) for old in owned.packs}
    names: dict[str, str] = {}
    for old in sorted(wanted, key=lambda old: wanted[old] != old):
        taken = {name.lower() for name in names.values()} | resources.shipped_packs().keys() - {old}
        numbered = (f"{wanted[old][:12].rstrip('-')}-{n}" for n in itertools.count(2))
        names[old] = next(
            n for n in itertools.chain([wanted[old]], numbered) if n.lower() not in taken
        )
        if names[old] != old:
            print(f"The pack {old} is called {names[old]} {where}.", file=sys.stderr)
    packs = {names[old]: data for old, data in owned.packs.items()}
    in_use = owned.in_use and names.get(owned.in_use, owned.in_use)
    changes = {old: new for old, new in names.items() if old != new}
    return Belongings(_following(owned, changes), packs, in_use)


def _following(owned: Belongings, changes: dict[str, str]) -> dict[str, bytes]:
    """The state's files. A pack's dailies, and its games in the history, go by its name."""
    state, dailies, listed = dict(owned.state), {}, {}
    for old, new in changes.items():
        before, after = State(old), State(new)
        listed[history.listed_name(before)] = history.listed_name(after)
        with contextlib.suppress(PackError, KeyError):  # a newer pack; one with no dailies
            before.pack = after.pack = Pack(io.BytesIO(owned.packs[old]))
            dailies[storage.daily_name(after)] = state.pop(storage.daily_name(before))
    for name, data in state.items():
        if listed and name.startswith(HISTORY) and not name.endswith(DAMAGED):
            state[name] = b"".join(_relisted(line, listed) for line in io.BytesIO(data))
    return state | dailies


def _relisted(line: bytes, names: dict[str, str]) -> bytes:
    try:
        entry = history.read_entry(line)
    except (ValueError, NewerVersionError):
        return line
    version = line.decode().split("\t")[1]
    text = "\t".join((version, *entry._replace(pack=names.get(entry.pack, entry.pack)))).encode()
    return b"%08x\t%b\n" % (zlib.crc32(text), text)

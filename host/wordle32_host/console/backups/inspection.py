"""Asks the firmware's own readers what a player's files hold. They work on a copy."""

import contextlib
import io
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from wordle32 import history, pack_header, storage
from wordle32.errors import NewerVersionError, PackError
from wordle32.pack import Pack
from wordle32.player import Player
from wordle32_host.console.backups.belongings import (
    DAMAGED,
    DRAFT,
    HISTORY,
    Belongings,
    shipped_packs,
)


class UnsoundError(Exception):
    """The message says what is wrong, as a clause."""


class NewerError(UnsoundError):
    """A later wordle32 wrote it."""


def check(owned: Belongings) -> None:
    """Raises UnsoundError unless the game can use all of it."""
    for name, data in owned.packs.items():
        if fault := _pack_fault(name, data):
            raise fault
    for fault in _state_faults(owned.state, shipped_packs() | owned.packs).values():
        raise fault


def gather(state: Mapping[str, bytes], packs: Mapping[str, bytes | None]) -> Belongings:
    """From the files of a place, and its packs: the default first, and None for a shipped one.

    One damaged file must not make a whole backup useless. A newer one goes in as it is.
    """
    shipped, own, playable = shipped_packs(), {}, {}
    for name, data in packs.items():
        fault = None if data is None else _pack_fault(name, data)
        if data is not None and (not fault or isinstance(fault, NewerError)):
            own[name] = data
        if fault:
            _warn(fault, "It is left out.")
        if name in shipped or not fault:
            playable[name] = shipped[name] if data is None or fault else data
    kept = {name: data for name, data in state.items() if not name.endswith(DRAFT)}
    for name, fault in _state_faults(kept, playable).items():
        _warn(fault, f"What cannot be read of it is kept in {name}{DAMAGED}.")
        if not isinstance(fault, NewerError):
            kept[name + DAMAGED] = kept.pop(name)
            if name.startswith(HISTORY):
                lines = io.BytesIO(state[name])
                kept[name] = b"".join(line for line in lines if _is_an_entry(line))
    with _copy_of(kept) as folder, _player(folder, playable) as player:
        return Belongings(kept, own, player.state.pack_name or None)


def state_for(owned: Belongings, packs: Mapping[str, bytes]) -> dict[str, bytes]:
    """The state's files for a place with these `packs`, the default first.

    The settings name the pack in use only for as long as the default stays the same.
    """
    if owned.in_use is None or owned.in_use not in packs:
        return owned.state
    with _copy_of(owned.state) as folder, _player(folder, packs) as player:
        if player.state.pack_name == owned.in_use:
            return owned.state
    only = {owned.in_use: packs[owned.in_use]}
    with _copy_of(owned.state) as folder, _player(folder, only) as player:
        shelf = storage.open_shelf(str(folder), list(packs), player.warn)
        storage.keep(shelf, player.state)
        storage.flush(shelf)
        return owned.state | {"settings": (folder / "settings").read_bytes()}


def _warn(fault: UnsoundError, if_damaged: str) -> None:
    outcome = "Only that can restore the backup." if isinstance(fault, NewerError) else if_damaged
    print(f"Warning: {fault}. {outcome}", file=sys.stderr)


def _pack_fault(name: str, data: bytes) -> UnsoundError | None:
    try:
        Pack(io.BytesIO(data))
    except PackError:
        version = data.removeprefix(pack_header.MAGIC)[:1]
        is_newer = data.startswith(pack_header.MAGIC) and version > bytes([pack_header.VERSION])
        return _fault(f"the pack {name}", is_newer)
    return None


def _state_faults(
    state: Mapping[str, bytes], packs: Mapping[str, bytes]
) -> dict[str, UnsoundError]:
    """Each file's envelope is checked, and then its content if one of the `packs` reads it."""
    used = {name: data for name, data in state.items() if not name.endswith((DAMAGED, DRAFT))}
    faults = {}
    with _copy_of(used) as folder:
        for name in used:
            try:
                _read(folder / name)
            except (ValueError, NewerVersionError) as error:
                faults[name] = _fault(f"the file {name}", not isinstance(error, ValueError))
        for name, data in packs.items():
            with _player(folder, {name: data}):
                pass
        set_aside = [path.stem for path in folder.glob(f"*{DAMAGED}")]
    return {name: _fault(f"the file {name}", False) for name in set_aside} | faults


def _read(path: Path) -> None:
    if path.name.startswith(HISTORY):
        lines = io.BytesIO(path.read_bytes())
        # All are read, since a newer line counts for more than a damaged one before it.
        if [line for line in lines if not _is_an_entry(line)]:
            raise ValueError
    else:
        storage.read_file(str(path))


def _is_an_entry(line: bytes) -> bool:
    try:
        history.read_entry(line)
    except ValueError:
        return False
    return True


def _fault(what: str, is_newer: bool) -> UnsoundError:
    if is_newer:
        return NewerError(f"{what} is from a newer wordle32")
    return UnsoundError(f"{what} is damaged")


@contextlib.contextmanager
def _copy_of(state: Mapping[str, bytes]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for name, data in state.items():
            Path(folder, name).write_bytes(data)
        yield Path(folder)


@contextlib.contextmanager
def _player(folder: Path, packs: Mapping[str, bytes]) -> Iterator[Player]:
    with _copy_of({str(number): data for number, data in enumerate(packs.values())}) as files:
        paths = [(name, str(files / str(number))) for number, name in enumerate(packs)]
        with contextlib.closing(Player(paths, lambda: 0, str(folder))) as player:
            yield player

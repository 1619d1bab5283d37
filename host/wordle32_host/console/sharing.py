"""Several wordle32s on one data folder take turns, and each begins from what the last one saved."""

import contextlib
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from wordle32.player import Player
from wordle32_host.resources import data_dir

_SILENT_WAIT_SECONDS = 1.0
_PAST_ANSWERS = "state*/seen-????????"


@contextlib.contextmanager
def holding_the_folder() -> Iterator[None]:
    """No other wordle32 saves meanwhile. It may be nested."""
    lock = _lock()
    _acquire(lock)
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def letting_others_in(player: Player) -> Iterator[None]:
    """For a session that waits for its player. Until the end, it acts only in `taking_a_turn`."""
    lock = _lock()
    lock.release()
    try:
        yield
    finally:
        _acquire(lock)
        _catch_up(player)


@contextlib.contextmanager
def taking_a_turn(player: Player) -> Iterator[None]:
    with holding_the_folder():
        _catch_up(player)
        try:
            yield
        finally:
            player.save()


def bring_past_answers(folder: Path) -> None:
    """They belong to a language, as on a board, so the newest in any pack's folder are taken."""
    with contextlib.suppress(OSError):  # The player says so when it cannot save.
        files = sorted(folder.parent.glob(_PAST_ANSWERS), key=_saved_at)
        for name, newest in {file.name: file for file in files}.items():
            own = folder / name
            if not own.exists() or _saved_at(own) < _saved_at(newest):
                folder.mkdir(exist_ok=True)
                Path(shutil.copy2(newest, own.with_suffix(".new"))).replace(own)


def drop_other_past_answers(folder: Path) -> None:
    """So that those of `folder`, or its lack of any, are what every pack finds."""
    for file in folder.parent.glob(_PAST_ANSWERS):
        if file.parent != folder:
            file.unlink()


def _saved_at(file: Path) -> int:
    return file.stat().st_mtime_ns


def _catch_up(player: Player) -> None:
    if player.folder:
        bring_past_answers(Path(player.folder))
    player.refresh()


def _lock() -> BaseFileLock:
    return FileLock(data_dir() / "lock", is_singleton=True)


def _acquire(lock: BaseFileLock) -> None:
    """A folder that cannot be locked, such as a read-only one, is still played from."""
    with contextlib.suppress(OSError, NotImplementedError):
        try:
            lock.acquire(timeout=_SILENT_WAIT_SECONDS)
        except Timeout:
            print(f"Waiting for another wordle32 that is using {data_dir()}.", file=sys.stderr)
            lock.acquire()

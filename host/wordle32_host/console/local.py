"""The firmware's own session, run on this computer."""

import contextlib
import random
import shutil
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

from wordle32.actions.settings import use_pack
from wordle32.pulse import Pulse
from wordle32.session import Session
from wordle32_host.errors import CommandError
from wordle32_host.progress import ProgressLine
from wordle32_host.resources import data_dir, pack_path, shipped_packs


class Watcher:
    """Shows how the firmware's searches are going, and stops one when told to `hurry`."""

    def __init__(self, pulse: Pulse) -> None:
        self.progress = ProgressLine()
        self._pulse, pulse.watcher = pulse, self
        self._began_ms: int | None = None  # between actions
        self._in_a_hurry = False

    def hurry(self) -> None:
        self._in_a_hurry = True

    def begin(self) -> None:
        self._began_ms, self._in_a_hurry = milliseconds(), False

    def look(self) -> bool:
        if self._began_ms is not None:
            self.progress.show(self._pulse.progress(milliseconds() - self._began_ms))
        return self._in_a_hurry

    def end(self) -> None:
        self._began_ms = None
        self.progress.show("")


def milliseconds() -> int:
    return time.monotonic_ns() // 1_000_000


@contextlib.contextmanager
def open_session(pack: str | None, saved: bool) -> Iterator[Session]:
    """With a `pack`, or else the one last used. A `saved` session goes on where it stopped."""
    packs, folder = shipped_packs(), "state"
    if pack and pack not in packs:
        path = pack_path(pack)
        # A folder of its own, so that trying a pack ends no game that was begun with another.
        packs, folder = {path.stem: path}, f"state-{zlib.crc32(path.read_bytes()):08x}"
    if saved:
        with contextlib.suppress(OSError):  # The session says so when it cannot save.
            data_dir().mkdir(parents=True, exist_ok=True)
            _bring_past_answers(data_dir() / folder)
    session = Session(
        [(name, str(path)) for name, path in packs.items()],
        lambda: random.getrandbits(30),
        str(data_dir() / folder) if saved else None,
    )
    Watcher(session.player.pulse)
    with contextlib.closing(session):
        if pack and pack in packs and pack != session.pack_name:
            with session.player.pulse:  # that language's round may need its advice
                use_pack(session.player, pack)
        if session.problem:
            raise CommandError(session.problem)
        yield session


def _bring_past_answers(folder: Path) -> None:
    """They belong to a language, as on a board, so the newest in any pack's folder are taken."""
    files = sorted(folder.parent.glob("state*/seen-????????"), key=lambda f: f.stat().st_mtime_ns)
    for name, newest in {file.name: file for file in files}.items():
        own = folder / name
        if not own.exists() or own.stat().st_mtime_ns < newest.stat().st_mtime_ns:
            folder.mkdir(exist_ok=True)
            Path(shutil.copy2(newest, own.with_suffix(".new"))).replace(own)

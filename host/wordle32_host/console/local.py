"""The firmware's own session, run on this computer."""

import contextlib
import random
import time
from collections.abc import Iterator
from pathlib import Path

from wordle32.actions.settings import use_pack
from wordle32.pulse import Pulse
from wordle32.session import Session
from wordle32_host.console.own_packs import keep_copy, kept_name, kept_packs, name_of
from wordle32_host.console.released_folders import carry_on
from wordle32_host.console.sharing import bring_past_answers, holding_the_folder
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


def state_folder(pack: str | None) -> Path:
    """Where games are saved with this `--pack`. The folder may not exist yet.

    `state` serves all that /lang offers, as on a board. A pack file has `state-of-NAME`, so that
    trying it touches no other game. What version 0.1.0 saved for it is brought there now. But a
    pack that a restore brought stays with the games that came with it.
    """
    file = _own_file(pack)
    if file is None:
        return data_dir() / "state"
    folder = _folder_of(file)
    with holding_the_folder(), contextlib.suppress(OSError):  # It is tried again next time.
        carry_on(file, folder)
    was_restored = kept_name(file) in kept_packs() and not folder.is_dir()
    return state_folder(None) if was_restored else folder


@contextlib.contextmanager
def open_session(pack: str | None, saved: bool) -> Iterator[Session]:
    """With a `pack`, or else the one last used.

    A `saved` session goes on where it stopped, and has the data folder to itself.
    """
    file = _own_file(pack)
    with holding_the_folder() if saved else contextlib.nullcontext():
        yield from _session(pack, file, state_folder(pack) if saved else None)


def _session(pack: str | None, file: Path | None, folder: Path | None) -> Iterator[Session]:
    packs = {name_of(file): file} if file else shipped_packs() | kept_packs()
    if folder:
        with contextlib.suppress(OSError):  # The session says so when it cannot save.
            data_dir().mkdir(parents=True, exist_ok=True)
        bring_past_answers(folder)
    session = Session(
        [(name, str(path)) for name, path in packs.items()],
        lambda: random.getrandbits(30),
        str(folder) if folder else None,
    )
    Watcher(session.player.pulse)
    with contextlib.closing(session):
        if pack and not file and pack != session.pack_name:
            with session.player.pulse:  # that language's round may need its advice
                use_pack(session.player, pack)
        if session.problem:
            raise CommandError(session.problem)
        if file and folder:
            with contextlib.suppress(OSError):  # Play does not need the copy.
                folder.mkdir(exist_ok=True)
                keep_copy(file)
        yield session


def _own_file(pack: str | None) -> Path | None:
    """The file, if `pack` is played apart from the others. A copy's name stands for its file."""
    if not pack or pack in shipped_packs():
        return None
    kept = kept_packs().get(pack)
    if kept and not Path(pack).is_file():
        return kept if _folder_of(kept).is_dir() else None  # or else it came from a board
    return pack_path(pack)


def _folder_of(file: Path) -> Path:
    return data_dir() / f"state-of-{kept_name(file)}"

"""The firmware's own session, run on this computer."""

import contextlib
import random
import time
import zlib
from collections.abc import Iterator

from wordle32.session import Session
from wordle32_host.errors import CommandError
from wordle32_host.resources import data_dir, pack_path, shipped_packs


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
    session = Session(
        [(name, str(path)) for name, path in packs.items()],
        lambda: random.getrandbits(30),
        str(data_dir() / folder) if saved else None,
    )
    session.clock = lambda: time.monotonic_ns() // 1_000_000
    with contextlib.closing(session):
        if pack in packs and pack != session.pack_name:
            reply = session.handle(f"/lang {pack}")
            if not reply["ok"]:
                raise CommandError(reply["error"])
        if session.problem:
            raise CommandError(session.problem)
        yield session

"""A board's files, reached through on_board.py."""

import base64
import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wordle32_host.board.deploy import layout
from wordle32_host.board.deploy.raw_repl import LostBoardError, RawRepl
from wordle32_host.errors import CommandError

# A piece is deflated by itself, so that the board never needs a block of more than 4 KB.
PIECE_SIZE = 2048
WINDOW_BITS = 11
_MARK = "\x1e"


class RemoteFiles:
    """Paths reach the board only as string literals, and contents only as base64."""

    def __init__(self, repl: RawRepl) -> None:
        self._repl = repl
        repl.run(Path(__file__).with_name("on_board.py").read_text(encoding="utf-8"))

    def scan(self, prefix: str) -> dict[str, tuple[int, str | None]]:
        """Size and digest (None for a folder) of all whose path starts with "/" + `prefix`."""
        replies = self._call(f"scan('/', {prefix!a})")
        return {path: (size, digest) for path, size, digest in replies}

    def space(self) -> tuple[int, int, int]:
        """The size of a block, and how many there are in all and free."""
        [fields] = self._call("reply(os.statvfs('/'))")
        return fields[1], fields[2], fields[3]

    def read(self, path: str) -> bytes:
        return b"".join(base64.b64decode(piece) for piece in self._call(f"dump({path!a})"))

    def write(self, path: str, data: bytes, sent: Callable[[int], object] | None = None) -> None:
        """Write a file and check its hash. `sent` is told the size of each piece."""
        pieces = [data[i : i + PIECE_SIZE] for i in range(0, len(data), PIECE_SIZE)] or [b""]
        calls = [f"upload.add({_pack(piece)!a})" for piece in pieces]
        # Every call costs round trips, so opening and closing travel with a piece.
        calls[0] = f"upload=Upload({path!a});{calls[0]}"
        calls[-1] += ";upload.end()"
        for call, piece in zip(calls, pieces, strict=True):
            replies = self._call(call)
            if sent:
                sent(len(piece))
        _check(path, replies, layout.digest(data))

    def copy(self, path: str, new_path: str, digest: str) -> None:
        _check(new_path, self._call(f"copy({path!a}, {new_path!a})"), digest)

    def rename(self, path: str, new_path: str) -> None:
        self._call(f"os.rename({path!a}, {new_path!a})")

    def remove(self, path: str) -> None:
        """Remove a file or a whole folder, if it is there."""
        self._repl.run(f"remove({path!a})", slow=True)

    def run_journal(self, launcher: str) -> None:
        """Finish an update with the very code that does so after a power cut."""
        self._repl.run(f"run_journal({launcher!a})", slow=True)

    def _call(self, code: str) -> list[Any]:
        # Threads and timers of the owner's boot.py may print too, so replies are marked.
        lines = self._repl.run(code).split("\n")
        try:
            return [json.loads(line.partition(_MARK)[2]) for line in lines if _MARK in line]
        except ValueError:
            raise LostBoardError from None


def _pack(piece: bytes) -> str:
    compressor = zlib.compressobj(level=9, wbits=WINDOW_BITS, memLevel=9)
    return base64.b64encode(compressor.compress(piece) + compressor.flush()).decode()


def _check(path: str, replies: list[Any], digest: str) -> None:
    if replies != [digest]:
        raise CommandError(
            f"{path} reads back wrong from the board's flash, so it was not put to use. "
            "Run this again; if that fails too, the flash or the power supply is at fault."
        )

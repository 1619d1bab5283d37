"""Lists the names in the compiled firmware, for a board to enter when it starts.

The firmware's memory.py says why. MicroPython's reference page ".mpy files" has the format.
"""

import io
from collections.abc import Iterator, Mapping

from wordle32_host.board.deploy import layout

NAMES_FILE = "names"
PIECE_BYTES = 256  # as memory.py reads them
_HEADER_BYTES = 4
_NOT_IN_THE_GAME = ("wordle32/api.mpy", "wordle32/session.mpy")


def names_file(code: Mapping[str, bytes]) -> bytes:
    """Names parted by zero bytes, and padded with them so that none lies across two pieces."""
    names = set()
    for path, module in code.items():
        if path.endswith(".mpy") and path not in _NOT_IN_THE_GAME:
            names |= {f"{layout.APP}/{path}".encode(), *_names_in(module)}
    pieces = [b""]
    for name in sorted(names):
        if len(pieces[-1]) + len(name) >= PIECE_BYTES:
            pieces.append(b"")
        pieces[-1] += name + b"\0"
    return b"".join(piece.ljust(PIECE_BYTES, b"\0") for piece in pieces)


def _names_in(module: bytes) -> Iterator[bytes]:
    file = io.BytesIO(module[_HEADER_BYTES:])
    name_count, _ = _read_number(file), _read_number(file)
    for _ in range(name_count):
        length, is_built_in = divmod(_read_number(file), 2)
        if not is_built_in:
            yield file.read(length + 1)[:-1]


def _read_number(file: io.BytesIO) -> int:
    """Seven bits a byte, highest first. The top bit says that more follow."""
    number, more = 0, 1
    while more:
        more, bits = divmod(file.read(1)[0], 128)
        number = number << 7 | bits
    return number

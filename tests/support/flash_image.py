"""Writes and reads a virtual board's flash image from the host, while the board is off or idle."""

import posixpath

from littlefs import LittleFS, UserContext

from wordle32_host.virtual_board.memory import BLOCK_SIZE, DEFAULT_FLASH_SIZE


def write_image(path, files, size=DEFAULT_FLASH_SIZE):
    """`files` maps a path on the board, such as "/main.py", to its bytes."""
    filesystem = _filesystem(b"\xff" * size)
    filesystem.format()
    filesystem.mount()
    for name, content in files.items():
        if folder := posixpath.dirname(name).strip("/"):
            filesystem.makedirs(folder, exist_ok=True)
        with filesystem.open(name, "wb") as file:
            file.write(content)
    path.write_bytes(filesystem.context.buffer)
    return path


def grow_image(path, size=DEFAULT_FLASH_SIZE):
    """Give a small flash an ESP32's room, and leave what it holds where it is."""
    filesystem = _filesystem(path.read_bytes())
    filesystem.context.buffer += b"\xff" * (size - len(filesystem.context.buffer))
    filesystem.mount()
    filesystem.fs_grow(size // BLOCK_SIZE)
    path.write_bytes(filesystem.context.buffer)
    return path


def read_image(path):
    filesystem = _filesystem(path.read_bytes())
    filesystem.mount()
    files = {}
    for folder, _, names in filesystem.walk("/"):
        for name in names:
            with filesystem.open(posixpath.join(folder, name), "rb") as file:
                files[posixpath.join(folder, name)] = file.read()
    return files


def _filesystem(flash):
    """With the parameters that MicroPython uses on an ESP32."""
    return LittleFS(
        UserContext(buffer=bytearray(flash)),
        mount=False,
        block_size=BLOCK_SIZE,
        block_count=len(flash) // BLOCK_SIZE,
        read_size=32,
        prog_size=32,
        cache_size=128,
        lookahead_size=32,
    )

"""What the host shares with the board's process: the flash image and a few registers."""

import ctypes
import mmap
import os
from contextlib import ExitStack
from pathlib import Path

from wordle32_host.errors import CommandError

BLOCK_SIZE = 4096
DEFAULT_FLASH_SIZE = 2 * 1024 * 1024
SMALLEST_FLASH_SIZE = 2 * BLOCK_SIZE
ERASED = b"\xff"
LITTLEFS_MAGIC = b"littlefs"


class Registers(ctypes.Structure):
    """In the order in which on_board.py reads them."""

    _fields_ = tuple(
        (name, ctypes.c_uint32)
        for name in ("reads", "programs", "erases", "cut_at", "frequency", "booted")
    )


class Memory:
    """Both parts outlive a reset, as open files that each new process inherits."""

    def __init__(self, image: Path, flash_size: int, cleanup: ExitStack) -> None:
        self.image_descriptor = _open_image(image, flash_size, cleanup)
        self.flash_size = image.stat().st_size
        self.registers_descriptor = os.memfd_create("registers")
        cleanup.callback(os.close, self.registers_descriptor)
        os.ftruncate(self.registers_descriptor, BLOCK_SIZE)
        self.registers = Registers.from_buffer(mmap.mmap(self.registers_descriptor, BLOCK_SIZE))


def _open_image(image: Path, flash_size: int, cleanup: ExitStack) -> int:
    import fcntl  # not on Windows, where this module must still load to say so

    if not image.exists() or image.stat().st_size == 0:
        if flash_size % BLOCK_SIZE or flash_size < SMALLEST_FLASH_SIZE:
            raise CommandError("The flash size must be a multiple of 4K, and 8K or more.")
        image.write_bytes(ERASED * flash_size)
    file = cleanup.enter_context(image.open("r+b"))
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise CommandError(f"Another virtual board is running on {image}.") from None
    superblocks = file.read(SMALLEST_FLASH_SIZE)
    is_flash = LITTLEFS_MAGIC in superblocks or superblocks == ERASED * SMALLEST_FLASH_SIZE
    if not is_flash or image.stat().st_size % BLOCK_SIZE:
        raise CommandError(f"{image} is not a flash image. Name a new file to start a blank one.")
    return file.fileno()

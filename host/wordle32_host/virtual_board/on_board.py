"""The first code that the virtual board's MicroPython runs: flash, `machine`, boot.py, main.py.

It shares the capped heap with the program under test, so it is loaded as bytecode, keeps the
flash outside the heap, and allocates nothing for a flash operation.
"""

import gc
import sys

import ffi
import uctypes
import vfs
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_BLOCK_SIZE = const(4096)
_IOCTL_BLOCK_COUNT = const(4)
_IOCTL_BLOCK_SIZE = const(5)
_IOCTL_ERASE = const(6)
_PROT_READ_WRITE = const(3)
_MAP_SHARED = const(1)
_PR_SET_PDEATHSIG = const(1)
_SIGKILL = const(9)

# These exit statuses and the registers' order are those of chip.py and memory.py.
_SOFT_RESET = const(0)
_POWER_CUT = const(77)
_HARD_RESET = const(78)

_libc = ffi.open(None)
_halt = _libc.func("v", "_exit", "i")  # runs no `finally` block, as when the power goes
_copy = _libc.func("v", "memcpy", "ppl")
_fill = _libc.func("v", "memset", "pil")


def _map(descriptor: int, size: int) -> int:
    mmap = _libc.func("l", "mmap", "lliiil")
    address: int = mmap(0, size, _PROT_READ_WRITE, _MAP_SHARED, descriptor, 0)
    return address


_registers: Any = uctypes.struct(
    _map(int(sys.argv[1]), _BLOCK_SIZE),
    {
        "reads": 0 | uctypes.UINT32,
        "programs": 4 | uctypes.UINT32,
        "erases": 8 | uctypes.UINT32,
        "cut_at": 12 | uctypes.UINT32,
        "frequency": 16 | uctypes.UINT32,
        "booted": 20 | uctypes.UINT32,
    },
)


class Flash:
    """A block device on the image file, which counts its work and can lose power."""

    def __init__(self, descriptor: int, size: int) -> None:
        self.start = _map(descriptor, size)
        self.size = size

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        _registers.reads += 1
        _copy(buffer, self.start + block * _BLOCK_SIZE + offset, len(buffer))

    def writeblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        _registers.programs += 1
        self.change(block * _BLOCK_SIZE + offset, buffer, len(buffer))

    def ioctl(self, operation: int, block: int) -> int:
        if operation == _IOCTL_BLOCK_COUNT:
            return self.size // _BLOCK_SIZE
        if operation == _IOCTL_BLOCK_SIZE:
            return _BLOCK_SIZE
        if operation == _IOCTL_ERASE:
            _registers.erases += 1
            self.change(block * _BLOCK_SIZE, None, _BLOCK_SIZE)
        return 0

    def change(self, offset: int, data: bytearray | None, size: int) -> None:
        """Programs `data`, or erases without it. A power cut leaves the job half done."""
        cut = _registers.programs + _registers.erases == _registers.cut_at
        if cut:
            size //= 2
        if data is None:
            _fill(self.start + offset, 0xFF, size)
        else:
            _copy(self.start + offset, data, size)
        if cut:
            _halt(_POWER_CUT)


class machine:  # noqa: N801 - it stands in for a module
    @staticmethod
    def freq(hertz: int | None = None) -> int | None:
        if hertz is None:
            return int(_registers.frequency)
        if hertz not in (20_000_000, 40_000_000, 80_000_000, 160_000_000, 240_000_000):
            raise ValueError("frequency must be 20MHz, 40MHz, 80Mhz, 160MHz or 240MHz")
        _registers.frequency = hertz
        return None

    @staticmethod
    def reset() -> None:
        _halt(_HARD_RESET)

    @staticmethod
    def soft_reset() -> None:
        _close_open_files()
        _halt(_SOFT_RESET)

    @staticmethod
    def unique_id() -> bytes:
        return b"\x02vboar"


def _close_open_files() -> None:
    """A chip's soft reset finalises everything, which commits a half-written file."""
    __import__("__main__").__dict__.clear()
    gc.collect()


def _mount(flash: Any) -> None:
    vfs.umount("/")
    sys.path[:] = ["", ".frozen", "/lib"]
    if uctypes.bytes_at(flash.start, 32) == uctypes.bytes_at(flash.start + _BLOCK_SIZE, 32):
        vfs.VfsLfs2.mkfs(flash)  # Only in blank flash do both superblocks begin alike.
    vfs.mount(vfs.VfsLfs2(flash), "/")  # type: ignore[abstract]


def _run(name: str) -> bool:
    """Runs a start-up file if there is one, and says whether the start may go on."""
    try:
        __import__("os").stat(name)
    except OSError:
        return True
    try:
        execfile(name, __import__("__main__").__dict__)  # noqa: F821
    except SystemExit:
        machine.soft_reset()
    except BaseException as error:
        sys.print_exception(error)
        return False
    return True


def boot() -> None:
    image, size, channel, raw = (int(number) for number in sys.argv[2:])
    sys.argv.clear()
    _libc.func("v", "prctl", "il")(_PR_SET_PDEATHSIG, _SIGKILL)  # never outlive the host
    sys.modules["machine"] = machine  # type: ignore[assignment]
    if channel >= 0:
        __import__("_hardware").attach(machine, open(channel, "r+b"))
    _mount(Flash(image, size))
    sys.atexit(_close_open_files)
    for name in ("_libc", "_map", "_mount"):
        del globals()[name]  # Their work is done, and the heap is small.
    gc.collect()
    _registers.booted = 1
    if _run("boot.py") and not raw:
        _run("main.py")

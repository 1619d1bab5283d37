"""The MicroPython side of a measurement: a clock that kernels stop, counters, and a flash."""

import gc
import json
import random
import sys
from array import array
from binascii import hexlify

import ffi
import vfs
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_THREAD_CPU_CLOCK = const(3)
_BLOCK_SIZE = const(4096)
_IOCTL_BLOCK_COUNT = const(4)
_IOCTL_BLOCK_SIZE = const(5)
_IOCTL_ERASE = const(6)
_PROT_READ_WRITE = const(3)
_MAP_SHARED = const(1)
_IDLE_PAUSES = const(200)
_YARDSTICKS = const(5)
# The places in `_totals`, in the order of probe.py's Lap.
_HERTZ = const(0)
_NANOSECONDS = const(1)
_PAUSES = const(2)
_READS = const(3)
_BYTES_READ = const(4)

_libc = ffi.open(None)
_read_clock = _libc.func("i", "clock_gettime", "ip")
_copy = _libc.func("v", "memcpy", "ppl")
_fill = _libc.func("v", "memset", "pil")
_now = array("l", (0, 0))  # reading a "q" would allocate
settings = json.loads(sys.stdin.readline())
# Laps go straight to a file: in the heap they would set off collections of their own.
_laps = open(settings["laps"], "wb")
_stage = ""
_totals = array("l", (0, 0, 0, 0, 0))
counts = array("I", range(settings["counter_count"]))


def pause() -> None:
    _read_clock(_THREAD_CPU_CLOCK, _now)
    _totals[_NANOSECONDS] += _now[0] * 1_000_000_000 + _now[1]
    _totals[_PAUSES] += 1


def resume() -> None:
    _read_clock(_THREAD_CPU_CLOCK, _now)
    _totals[_NANOSECONDS] -= _now[0] * 1_000_000_000 + _now[1]


def enter(stage: str) -> str:
    """Charge what follows to this stage. Returns the one before, to go back to."""
    global _stage
    _end_lap()
    before, _stage = _stage, stage
    return before


def set_hertz(hertz: int) -> None:
    """What follows runs at this clock, or at the chip's fastest if that is less."""
    _end_lap()
    _totals[_HERTZ] = hertz


def _end_lap() -> None:
    pause()
    _laps.write(_stage)
    _laps.write("\n")
    _laps.write(_totals)
    _laps.write(counts)
    _start_lap()


def _start_lap() -> None:
    _fill(counts, 0, 4 * len(counts))
    for place in range(_NANOSECONDS, _BYTES_READ + 1):
        _totals[place] = 0
    resume()


def _nanoseconds_each(action: Callable[[], float]) -> float:
    """For each of the units that `action` says it has done."""
    _start_lap()
    units = action()
    pause()
    return float(_totals[_NANOSECONDS] / units)


def _only_pause() -> int:
    probe = sys.modules[__name__]  # as kernels reach it
    for _ in range(_IDLE_PAUSES):
        probe.pause()
        probe.resume()
    return _IDLE_PAUSES + 1


def _yardsticks() -> float:
    """Collecting the job's heap is no part of the yardstick's worth, so stays off the clock."""
    pystones = 0.0
    for _ in range(_YARDSTICKS):
        pause()
        gc.collect()
        resume()
        pystones += sys.modules["on_board_yardstick"].pystones_of_work()
    return pystones


class Flash:
    """A block device in a host file. Its own time is off the clock; littlefs's stays on it."""

    def __init__(self, path: str) -> None:
        with open(path, "r+b") as file:
            self._size: int = file.seek(0, 2)
            map_file = _libc.func("l", "mmap", "lliiil")
            descriptor = file.fileno()
            self._address = map_file(0, self._size, _PROT_READ_WRITE, _MAP_SHARED, descriptor, 0)

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        pause()
        _totals[_READS] += 1
        _totals[_BYTES_READ] += len(buffer)
        _copy(buffer, self._address + block * _BLOCK_SIZE + offset, len(buffer))
        resume()

    def writeblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        _copy(self._address + block * _BLOCK_SIZE + offset, buffer, len(buffer))

    def ioctl(self, operation: int, block: int) -> int:
        if operation == _IOCTL_BLOCK_COUNT:
            return self._size // _BLOCK_SIZE
        if operation == _IOCTL_ERASE:
            _fill(self._address + block * _BLOCK_SIZE, 0xFF, _BLOCK_SIZE)
        return _BLOCK_SIZE if operation == _IOCTL_BLOCK_SIZE else 0


_littlefs: Any = vfs.VfsLfs2  # the stubs take it for an abstract class
filesystem = _littlefs(Flash(settings["image"]))


def watch(name: str, kernel: Callable[..., int]) -> Callable[..., int]:
    """The kernel, or when sampling a stand-in that prints some of its calls.

    A call replaces the earlier one in its slot. The numbered slots end up with a fair sample
    (reservoir sampling), and one more with the longest call.
    """
    size = settings["samples"]
    if not size:
        return kernel
    first, end = settings["counters"][name]
    calls = longest = 0

    def sampled(*arguments: Any) -> int:
        nonlocal calls, longest
        # Equal ids tell the host that two arguments are one buffer.
        given = [(0, int(a)) if isinstance(a, int) else (id(a), bytes(a)) for a in arguments]
        before = counts[first:end]
        result = kernel(*arguments)
        used = [after - earlier for after, earlier in zip(counts[first:end], before)]
        slot = calls if calls < size else random.randrange(calls + 1)
        calls += 1
        if sum(used) > longest:
            longest = sum(used)
            _print_call(name, "longest", given, used)
        if slot < size:
            _print_call(name, slot, given, used)
        return result

    return sampled


def _print_call(name: str, slot: int | str, given: list[Any], used: list[int]) -> None:
    arguments = [(identity, hexlify(a)) if identity else a for identity, a in given]
    print(json.dumps({"kernel": name, "slot": slot, "arguments": arguments, "counts": used}))


def _measure(action: Callable[[], Any]) -> dict[str, Any]:
    threshold = gc.threshold()
    gc.threshold(-1)
    per_pystone, per_pause = _nanoseconds_each(_yardsticks), _nanoseconds_each(_only_pause)
    gc.threshold(threshold)
    gc.collect()
    _laps.seek(0)
    _start_lap()
    result = action()
    gc.collect()  # the garbage that it leaves is its cost too
    _end_lap()
    return {
        "result": result,
        "bytes_of_laps": _laps.tell(),
        "nanoseconds_per_pystone": per_pystone,
        "nanoseconds_per_pause": per_pause,
    }


def serve() -> None:
    """For each line of JSON, measure what the job prepares, and the yardstick just before it."""
    random.seed(1)
    vfs.mount(filesystem, "/flash")
    __import__("on_board_yardstick")
    job = __import__("job")
    for line in sys.stdin:
        print(json.dumps(_measure(job.prepare(json.loads(line)))))

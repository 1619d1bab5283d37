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
_BLOCK_COUNT = const(512)
_IOCTL_BLOCK_COUNT = const(4)
_IOCTL_BLOCK_SIZE = const(5)
_IDLE_PAUSES = const(200)

_read_clock = ffi.open(None).func("i", "clock_gettime", "ip")
_now = array("q", (0, 0))
_nanoseconds = _pauses = 0
_settings = json.loads(sys.stdin.readline())
counts = array("I", range(max(end for _, end in _settings["counters"].values())))


def pause() -> None:
    global _nanoseconds, _pauses
    _read_clock(_THREAD_CPU_CLOCK, _now)
    _nanoseconds += _now[0] * 1_000_000_000 + _now[1]
    _pauses += 1


def resume() -> None:
    global _nanoseconds
    _read_clock(_THREAD_CPU_CLOCK, _now)
    _nanoseconds -= _now[0] * 1_000_000_000 + _now[1]


def _on_the_clock(action: Callable[[], Any]) -> tuple[Any, int, int]:
    """The action's result, its nanoseconds outside pauses, and how many pauses there were."""
    global _nanoseconds, _pauses
    _nanoseconds = _pauses = 0
    resume()
    result = action()
    pause()
    return result, _nanoseconds, _pauses


def _only_pause() -> None:
    probe = sys.modules[__name__]  # as kernels reach it
    for _ in range(_IDLE_PAUSES):
        probe.pause()
        probe.resume()


class Flash:
    """A block device in a host file. Its own time is off the clock; littlefs's stays on it."""

    def __init__(self, path: str) -> None:
        self._file = open(path, "w+b")
        self._file.write(b"\xff" * _BLOCK_SIZE * 2)
        self.reads = self.bytes_read = 0

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        pause()
        self.reads += 1
        self.bytes_read += len(buffer)
        self._file.seek(block * _BLOCK_SIZE + offset)
        self._file.readinto(buffer)
        resume()

    def writeblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        self._file.seek(block * _BLOCK_SIZE + offset)
        self._file.write(buffer)

    def ioctl(self, operation: int, _block: int) -> int:
        return {_IOCTL_BLOCK_COUNT: _BLOCK_COUNT, _IOCTL_BLOCK_SIZE: _BLOCK_SIZE}.get(operation, 0)


def _mount_flash(image: str, files: dict[str, str]) -> Flash:
    flash = Flash(image)
    littlefs: Any = vfs.VfsLfs2  # the stubs take it for an abstract class
    littlefs.mkfs(flash)
    vfs.mount(littlefs(flash), "/flash")
    for name, path in files.items():
        with open(path, "rb") as source, open("/flash/" + name, "wb") as target:
            while data := source.read(1024):
                target.write(data)
    return flash


def watch(name: str, kernel: Callable[..., int]) -> Callable[..., int]:
    """The kernel, or when sampling a stand-in that prints some of its calls.

    A call replaces the earlier one in its slot. The numbered slots end up with a fair sample
    (reservoir sampling), and one more with the longest call.
    """
    size = _settings["samples"]
    first, end = _settings["counters"][name]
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

    return sampled if size else kernel


def _print_call(name: str, slot: int | str, given: list[Any], used: list[int]) -> None:
    arguments = [(identity, hexlify(a)) if identity else a for identity, a in given]
    print(json.dumps({"kernel": name, "slot": slot, "arguments": arguments, "counts": used}))


def _measure(action: Callable[[], Any], flash: Flash) -> dict[str, Any]:
    def with_collection() -> Any:
        result = action()
        gc.collect()  # the garbage that it leaves is its cost too
        return result

    _, idle_nanoseconds, idle_pauses = _on_the_clock(_only_pause)
    gc.collect()
    flash.reads = flash.bytes_read = 0
    for i in range(len(counts)):
        counts[i] = 0
    result, nanoseconds, pauses = _on_the_clock(with_collection)
    return {
        "result": result,
        "nanoseconds": nanoseconds,
        "pauses": pauses,
        "nanoseconds_per_pause": idle_nanoseconds / idle_pauses,
        "counts": list(counts),
        "reads": flash.reads,
        "bytes_read": flash.bytes_read,
    }


def serve() -> None:
    """For each line of JSON, measure what the job prepares, and the yardstick just before it."""
    random.seed(1)
    flash = _mount_flash(_settings["image"], _settings["files"])
    job, yardstick = __import__("job"), __import__("on_board_yardstick")
    for line in sys.stdin:
        action = job.prepare(json.loads(line))
        pystones, nanoseconds, _ = _on_the_clock(yardstick.pystones_of_work)
        reply = _measure(action, flash)
        reply["nanoseconds_per_pystone"] = nanoseconds / pystones
        print(json.dumps(reply))

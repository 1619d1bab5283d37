"""The half of the hardware that runs inside MicroPython: pins, buses and the clock as stubs.

Every call becomes a request to the host, which holds all the state and makes all the checks, so
this file costs the board little heap and its busy paths allocate nothing. The host imports it for
the request numbers.

A request is five 64-bit integers: MARK, a serial number, the operation, its argument, and the size
of the data that went just before. A reply is the serial number and a
value. Ctrl-C can strike at any point; the mark and the serial number let both ends recover.
"""

import json
import select
import sys
import time
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

MARK = 0x0A32_5EED_0A32_5EED
SET_PIN, SPI_WRITE = 0, 1  # These two get no reply, so drawing never waits for the host.
GET_PIN, SPI_EXCHANGE, I2C_WRITE, SET_UP, NEXT_BYTE, TICKS, SLEEP, IDLE = range(2, 10)
REFUSED = -1000  # The reason follows through NEXT_BYTE. Other negative replies are errno values.
TICKS_PERIOD = 1 << 30

# Type "l" is 64 bits here too, and unlike "q" it is read without allocating.
_request = array("l", [MARK, 0, 0, 0, 0])
_reply = array("l", [0, 0])
_host: "Any" = None


def _ask(operation: int, argument: int = 0, size: int = 0) -> int:
    _request[1] += 1
    _request[2] = operation
    _request[3] = argument
    _request[4] = size
    _host.write(_request)
    if operation <= SPI_WRITE:
        return 0
    while _reply[0] != _request[1]:
        if not _host.readinto(_reply):
            raise OSError("the virtual hardware has gone")
    if _reply[1] == REFUSED:
        raise ValueError(_fetch(bytearray(160)).decode().rstrip("\0"))
    if _reply[1] < 0:
        raise OSError(-_reply[1])
    return _reply[1]


def _fetch(buffer: bytearray) -> bytearray:
    for i in range(len(buffer)):
        buffer[i] = _ask(NEXT_BYTE)
    return buffer


def _set_up(what: str, *args: object, **options: object) -> int:
    for name, value in options.items():
        if isinstance(value, Pin):
            options[name] = value._number
    return _ask(SET_UP, 0, _host.write(json.dumps((what, args, options))))


class Pin:
    IN, OUT, OPEN_DRAIN = 1, 3, 7
    PULL_DOWN, PULL_UP = 1, 2

    def __init__(self, number: int, *args: object, **options: object) -> None:
        self._number = number
        self.init(*args, **options)

    def init(self, *args: object, **options: object) -> None:
        _set_up("pin", self._number, *args, **options)

    def value(self, level: object = None) -> "int | None":
        if level is None:
            return _ask(GET_PIN, self._number)
        _ask(SET_PIN, self._number << 1 | bool(level))
        return None

    __call__ = value

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)


class SPI:
    MSB, LSB = 0, 1
    _KIND = "spi"

    def __init__(self, *args: object, **options: object) -> None:
        self._bus = _set_up(self._KIND, *args, **options)

    def deinit(self) -> None:
        _set_up("release", self._bus)

    def write(self, data: bytes) -> None:
        _ask(SPI_WRITE, self._bus, _host.write(data))

    def write_readinto(self, data: "bytes | bytearray", buffer: bytearray) -> None:
        if len(data) != len(buffer):
            raise ValueError("buffers must be the same length")
        _ask(SPI_EXCHANGE, self._bus, _host.write(data))
        _fetch(buffer)

    def readinto(self, buffer: bytearray, write: int = 0) -> None:
        for i in range(len(buffer)):
            buffer[i] = write
        self.write_readinto(buffer, buffer)

    def read(self, count: int, write: int = 0) -> bytes:
        buffer = bytearray(count)
        self.readinto(buffer, write)
        return bytes(buffer)


class SoftSPI(SPI):
    _KIND = "soft_spi"


class I2C:
    _KIND = "i2c"

    def __init__(self, *args: object, **options: object) -> None:
        self._bus = _set_up(self._KIND, *args, **options)

    def scan(self) -> "list[int]":
        return list(_fetch(bytearray(_set_up("scan", self._bus))))

    def writeto(self, address: int, data: bytes, stop: bool = True) -> int:
        return _ask(I2C_WRITE, self._bus << 8 | address, _host.write(data))

    def writevto(self, address: int, parts: "Iterable[bytes]", stop: bool = True) -> int:
        size = 0
        for part in parts:
            size += _host.write(part)
        return _ask(I2C_WRITE, self._bus << 8 | address, size)

    def writeto_mem(self, address: int, register: int, data: bytes) -> None:
        self.writevto(address, (bytes((register,)), data))


class SoftI2C(I2C):
    _KIND = "soft_i2c"


class _Time:
    """The `time` module, on the host's clock and with the ESP32's tick period."""

    def __getattr__(self, name: str) -> object:
        return getattr(time, name)

    def ticks_ms(self) -> int:
        return _ask(TICKS, 1000) % TICKS_PERIOD

    def ticks_us(self) -> int:
        return _ask(TICKS, 1) % TICKS_PERIOD

    def ticks_add(self, ticks: int, delta: int) -> int:
        return (ticks + delta) % TICKS_PERIOD

    def ticks_diff(self, end: int, start: int) -> int:
        return (end - start + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2

    def sleep_us(self, microseconds: int) -> None:
        while microseconds > 0:
            microseconds -= _ask(SLEEP, microseconds)

    def sleep_ms(self, milliseconds: int) -> None:
        self.sleep_us(milliseconds * 1000)

    def sleep(self, seconds: float) -> None:
        self.sleep_us(int(seconds * 1_000_000))


class _Poll:
    """A poll object that spends its timeouts on the host's clock, which so learns of idleness."""

    def __init__(self) -> None:
        self._real: Any = select.poll()

    def __getattr__(self, name: str) -> object:
        return getattr(self._real, name)

    def poll(self, timeout: int = -1) -> object:
        return self._real.poll(self._spend(timeout))

    def ipoll(self, timeout: int = -1, flags: int = 0) -> object:
        return self._real.ipoll(self._spend(timeout), flags)

    def _spend(self, timeout: int) -> int:
        """Wait for an event or the timeout. Return the timeout to give the real call."""
        while timeout > 0:
            for _ in self._real.ipoll(0):
                return 0
            timeout -= _ask(IDLE, timeout)
        return timeout


class _Select:
    poll = _Poll

    def __getattr__(self, name: str) -> object:
        return getattr(select, name)


def attach(machine: object, channel: object) -> None:
    """Connect to the host, and add the pins and buses to the virtual board's `machine`."""
    global _host
    _host = channel
    for kind in Pin, SPI, SoftSPI, I2C, SoftI2C:
        setattr(machine, kind.__name__, kind)
    modules: Any = sys.modules
    modules["time"] = _Time()
    modules["select"] = _Select()

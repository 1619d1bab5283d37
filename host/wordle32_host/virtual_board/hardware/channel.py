"""The host's end of the channel from board_side.py: reads requests and carries them out."""

from __future__ import annotations

import json
import socket
import struct
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from . import board_side as side
from .circuit import Circuit
from .clock import Clock
from .gpio import Bus

_MARK = struct.pack("q", side.MARK)
_REQUEST = struct.Struct("8x4q")
_REPLY = struct.Struct("2q")


class Request(NamedTuple):
    serial: int
    operation: int
    argument: int
    data: bytes


def read_requests(connection: socket.socket) -> Iterator[Request]:
    """Yield requests until the board stops. Data whose request never came is dropped."""
    received = bytearray()
    while chunk := connection.recv(1 << 16):
        received += chunk
        while 0 <= (start := received.find(_MARK)) <= len(received) - _REQUEST.size:
            serial, operation, argument, size = _REQUEST.unpack_from(received, start)
            yield Request(serial, operation, argument, bytes(received[start - size : start]))
            del received[: start + _REQUEST.size]


class Responder:
    def __init__(self, circuit: Circuit, clock: Clock) -> None:
        self._circuit = circuit
        self._clock = clock
        self._to_fetch: deque[int] = deque()

    def respond(self, request: Request) -> bytes:
        """Carry out a request, and return the reply: empty for those that expect none."""
        expects_reply = request.operation > side.SPI_WRITE
        try:
            value = self._carry_out(request.operation, request.argument, request.data)
        except OSError as error:
            value = -(error.errno or 1)
        except (TypeError, ValueError) as error:
            value = side.REFUSED
            self._to_fetch = deque(str(error).encode())
            if not expects_reply:
                self._circuit.complain(str(error))
        return _REPLY.pack(request.serial, value) if expects_reply else b""

    def _carry_out(self, operation: int, argument: int, data: bytes) -> int:
        circuit = self._circuit
        match operation:
            case side.GET_PIN:
                return circuit.read_pin(argument)
            case side.SET_PIN:
                circuit.gpio.write(argument >> 1, argument & 1)
                circuit.pins_changed()
            case side.SPI_WRITE:
                circuit.spi_transfer(self._bus(argument), data)
            case side.SPI_EXCHANGE:
                self._to_fetch = deque(circuit.spi_transfer(self._bus(argument), data))
            case side.I2C_WRITE:
                return circuit.i2c_write(self._bus(argument >> 8), argument & 0xFF, data)
            case side.SET_UP:
                return self._set_up(*json.loads(data))
            case side.NEXT_BYTE:
                return self._to_fetch.popleft() if self._to_fetch else 0
            case side.TICKS:
                return self._clock.microseconds() // argument
            case side.SLEEP:
                return self._clock.sleep(argument)
            case side.IDLE:
                return self._clock.idle(argument)
        return 0

    def _set_up(self, what: str, args: list[int], options: dict[str, object]) -> int:
        if what == "scan":
            self._to_fetch = deque(self._circuit.i2c_scan(self._bus(args[0])))
            return len(self._to_fetch)
        result: int = getattr(self._circuit.gpio, what)(*args, **options)
        self._circuit.pins_changed()
        return result

    def _bus(self, handle: int) -> Bus:
        if handle not in self._circuit.gpio.buses:
            raise ValueError("transfer on deinitialized SPI")
        return self._circuit.gpio.buses[handle]

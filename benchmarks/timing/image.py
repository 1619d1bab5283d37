"""Lays out calls in the memory of a 32-bit chip, with just enough MicroPython around them.

A viper function is called with (its function object, the argument count, 0, the arguments). It
follows the object to the runtime's table of helpers, and converts each argument and its result
through that. Here arguments are raw addresses and integers, so conversion is a stub that returns
what it was given. Any other helper is a null pointer: a kernel that needs one crashes.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

from timing.kernels import Call, Outcome
from timing.machine_code import machine_code

BASE = 0x400000
PAGE = 4096
_HELPERS = _CONSTANTS = 128
_FROM_OBJECT, _TO_OBJECT = 3, 4


class ChipError(Exception):
    """A kernel crashed or hung on an emulated chip."""


@dataclass(frozen=True)
class Run:
    outcome: Outcome
    instructions: int  # the kernel's own, without the runtime's conversions


@dataclass(frozen=True)
class Frame:
    """Where one call's parts are."""

    entry: int
    registers: tuple[int, int, int, int]
    buffers: list[tuple[int, int]]  # address and size


class Image:
    """Memory from BASE on. The first page is left free for the emulator's own use."""

    def __init__(self, calls: Sequence[Call], architecture: str, stub: bytes) -> None:
        self.memory = bytearray(PAGE)
        helpers = [0] * _HELPERS
        helpers[_FROM_OBJECT] = helpers[_TO_OBJECT] = self.add(stub)
        # The table's place among a module's constants varies, so it is put in all of them.
        constants = self.add_words(*[self.add_words(*helpers)] * _CONSTANTS)
        context = self.add_words(0, 0, 0, constants)
        self._function = self.add_words(0, context)

        first = self.end
        kernels = dict.fromkeys(call.kernel for call in calls)
        entries = {kernel: self.add(machine_code(kernel, architecture)) for kernel in kernels}
        self.kernel_code = range(first, self.end)
        self.end_page()
        self.frames = [self._frame(call, entries[call.kernel]) for call in calls]

    @property
    def end(self) -> int:
        return BASE + len(self.memory)

    def add(self, data: bytes) -> int:
        address = self.end
        self.memory += data + bytes(-len(data) % 4)
        return address

    def add_words(self, *words: int) -> int:
        return self.add(struct.pack(f"<{len(words)}I", *(word % 2**32 for word in words)))

    def end_page(self) -> None:
        """Keeps code and data apart: a write to a page makes an emulator translate it again."""
        self.add(bytes(-len(self.memory) % PAGE))

    def _frame(self, call: Call, entry: int) -> Frame:
        addresses = {id(buffer): self.add(buffer.tobytes()) for buffer in call.buffers}
        arguments = [a if isinstance(a, int) else addresses[id(a)] for a in call.arguments]
        return Frame(
            entry,
            (self._function, len(arguments), 0, self.add_words(*arguments)),
            [(addresses[id(buffer)], len(buffer) * buffer.itemsize) for buffer in call.buffers],
        )


def read_outcome(frame: Frame, result: int, memory: bytes) -> Outcome:
    buffers = [memory[address - BASE : address - BASE + size] for address, size in frame.buffers]
    return Outcome((result + 2**31) % 2**32 - 2**31, buffers)

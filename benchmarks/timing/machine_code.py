"""Takes each viper function's machine code out of the .mpy file that mpy-cross writes.

The format is that of py/persistentcode.c in MicroPython.
"""

import functools
import io
from collections.abc import Iterator

from timing.kernels import Kernel, kernels_in
from wordle32_host.board.deploy.build import (
    ARCHITECTURES,
    MPY_SUB_VERSION,
    MPY_VERSION,
    Target,
    compile_module,
)

_HEADER_SIZE = 4
_STRING, _BYTES, _TUPLE = 5, 6, 10  # kinds of constant; numbers lie between, singletons before
_BYTECODE, _VIPER = 0, 2
_HAS_CHILDREN = 4


def target_for(architecture: str) -> Target:
    number = {name: number for number, name in ARCHITECTURES.items()}[architecture]
    return Target(number << 10 | MPY_SUB_VERSION << 8 | MPY_VERSION)


@functools.cache
def machine_code(kernel: Kernel, architecture: str) -> bytes:
    """It can run at any address that is a multiple of four."""
    mpy = compile_module(kernel.source, kernel.path, target_for(architecture))
    neighbours = kernels_in(kernel.path, kernel.source)
    return dict(zip(neighbours, viper_code_in(mpy), strict=True))[kernel]


def viper_code_in(mpy: bytes) -> list[bytes]:
    """In the order of the source."""
    return list(_Reader(mpy).viper_functions())


class _Reader(io.BytesIO):
    def viper_functions(self) -> Iterator[bytes]:
        self.read(_HEADER_SIZE)
        names, constants = self._number(), self._number()
        for _ in range(names):
            size, is_built_in = divmod(self._number(), 2)
            if not is_built_in:
                self.read(size + 1)
        for _ in range(constants):
            self._skip_constant()
        return self._functions()

    def _number(self) -> int:
        number, byte = 0, 128
        while byte & 128:
            (byte,) = self.read(1)
            number = number << 7 | byte & 127
        return number

    def _skip_constant(self) -> None:
        (kind,) = self.read(1)
        if kind == _TUPLE:
            for _ in range(self._number()):
                self._skip_constant()
        elif kind >= _STRING:
            self.read(self._number() + (kind <= _BYTES))

    def _functions(self) -> Iterator[bytes]:
        header = self._number()
        kind, code = header & 3, self.read(header >> 3)
        if kind != _BYTECODE:
            self._number()  # viper's flags, or where a native function's prelude is
        if kind == _VIPER:
            yield code
        if header & _HAS_CHILDREN:
            for _ in range(self._number()):
                yield from self._functions()

"""Stand-ins that let one source run on both Pythons, and let mypy read it.

MicroPython's compiler recognises `const`, `micropython.viper` and the pointer types by their
spelling, so they must keep these names.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import TypeAlias, TypeVar

    T = TypeVar("T")
    ptr8: TypeAlias = bytearray | memoryview
    ptr16: TypeAlias = array[int]
    ptr32: TypeAlias = array[int]


def const(value: T) -> T:
    return value


class micropython:  # noqa: N801
    @staticmethod
    def viper(function: T) -> T:
        return function


def copy(original: T) -> T:
    """A shallow copy. MicroPython has no `copy` module."""
    duplicate = object.__new__(type(original))
    for name, value in original.__dict__.items():
        setattr(duplicate, name, value)
    return duplicate

"""Finds the firmware's viper functions, and describes calls to them."""

import ast
import copy
import functools
import importlib
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from wordle32_host import resources

# The array type that a pointer reads on CPython as it does in viper.
TYPECODES = {"ptr8": "B", "ptr16": "H", "ptr32": "I"}

Argument: TypeAlias = "int | array[int]"


@dataclass(frozen=True)
class Kernel:
    name: str
    types: tuple[str, ...]  # of its parameters
    path: str  # of its module, on a board
    source: str = field(repr=False)  # of that module

    @property
    def module(self) -> str:
        return self.path.removesuffix(".py").replace("/", ".")


@dataclass(frozen=True)
class Call:
    """One array may be given for several parameters. Running a call leaves it unchanged."""

    kernel: Kernel
    arguments: tuple[Argument, ...]

    @property
    def buffers(self) -> list["array[int]"]:
        """The distinct arrays among the arguments."""
        return list({id(a): a for a in self.arguments if isinstance(a, array)}.values())


@dataclass(frozen=True)
class Outcome:
    """What a call returned, and what it left in its `buffers`."""

    result: int
    buffers: list[bytes]


def _is_viper(node: ast.FunctionDef) -> bool:
    return any(ast.unparse(decorator) == "micropython.viper" for decorator in node.decorator_list)


def viper_functions(tree: ast.Module) -> list[ast.FunctionDef]:
    found = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and _is_viper(n)]
    return sorted(found, key=lambda node: node.lineno)


@functools.cache
def firmware_sources() -> dict[str, str]:
    """Every module that can go onto a board, by its path there."""
    firmware = resources.firmware_dir()

    def read(folder: Path, pattern: str) -> dict[str, str]:
        paths = sorted(folder.glob(pattern))
        return {p.relative_to(folder).as_posix(): p.read_text(encoding="utf-8") for p in paths}

    return read(firmware / "lib", "*.py") | read(firmware, "wordle32/**/*.py")


@functools.cache
def find_kernels() -> dict[str, Kernel]:
    """Every viper function of the firmware, by name, in the order of the source."""
    kernels: dict[str, Kernel] = {}
    for path, source in firmware_sources().items():
        for kernel in kernels_in(path, source):
            if kernel.name in kernels:
                raise ValueError(f"Two kernels are named {kernel.name}.")
            kernels[kernel.name] = kernel
    return kernels


def run_on_cpython(call: Call) -> Outcome:
    private = Call(call.kernel, copy.deepcopy(call.arguments))
    function = getattr(importlib.import_module(call.kernel.module), call.kernel.name)
    result = function(*private.arguments)
    return Outcome(result, [buffer.tobytes() for buffer in private.buffers])


def kernels_in(path: str, source: str) -> Iterator[Kernel]:
    for node in viper_functions(ast.parse(source)):
        types = tuple(ast.unparse(a.annotation) if a.annotation else "" for a in node.args.args)
        if any(kind != "int" and kind not in TYPECODES for kind in types):
            raise ValueError(f"The kernel {node.name} must take only integers and pointers.")
        yield Kernel(node.name, types, path, source)

"""Builds a copy of the firmware whose kernels count their own paths and stop the clock.

Each block of a kernel (its body, a loop's body, a branch) gets a counter. A block compiles to the
same instructions every time, so a call's instructions are very nearly a weighted sum of the counts.
"""

import ast
import itertools
from collections.abc import Iterator
from pathlib import Path

from timing.kernels import firmware_sources, viper_functions
from timing.machine_code import target_for
from wordle32_host.board.deploy.build import compile_module


def build_instrumented(folder: Path) -> dict[str, slice]:
    """Write the .mpy files. Returns which counters are each kernel's; the first counts calls."""
    counters: dict[str, slice] = {}
    for path, source in firmware_sources().items():
        tree = ast.parse(source)
        kernels = viper_functions(tree)
        for kernel in kernels:
            first = max((taken.stop for taken in counters.values()), default=0)
            counters[kernel.name] = slice(first, _instrument(kernel, first))
            tree.body += _parse(f"{kernel.name} = _probe.watch({kernel.name!r}, {kernel.name})")
        if kernels:
            tree.body[:0] = _parse("import on_board_probe as _probe")
            source = ast.unparse(tree)
        write_module(folder, path, source)
    return counters


def write_module(folder: Path, path: str, source: str) -> None:
    """As bytecode, so that no compiler runs in the measured heap."""
    file = (folder / path).with_suffix(".mpy")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(compile_module(source, path, target_for("x64")))


def _instrument(kernel: ast.FunctionDef, first: int) -> int:
    """Number its counters from `first`, and return where they end."""
    numbers = itertools.count(first)
    for block in list(_blocks(kernel)):
        if isinstance(last := block[-1], ast.Return) and last.value:
            result = ast.unparse(last.value)
            block[-1:] = _parse(f"_result = int({result}); _probe.resume(); return _result")
        block[:0] = _parse(f"_counts[{next(numbers)}] += 1")
    # The arguments are converted before this, so that stays on the clock.
    kernel.body[:0] = _parse("_probe.pause(); _counts = ptr32(_probe.counts)")
    return next(numbers)


def _blocks(kernel: ast.FunctionDef) -> Iterator[list[ast.stmt]]:
    yield kernel.body
    for node in ast.walk(kernel):
        if isinstance(node, ast.For | ast.While | ast.If):
            yield node.body
            if node.orelse:
                yield node.orelse


def _parse(code: str) -> list[ast.stmt]:
    return ast.parse(code).body

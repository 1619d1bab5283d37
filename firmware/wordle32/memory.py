"""Code costs heap on a board, so modules that hold no state are dropped when it runs short."""

from __future__ import annotations

import gc
import sys

from .compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypeVar

    T = TypeVar("T")

# With this much free, any line can be handled, and what is loaded may stay: importing it again
# from flash takes time.
_AMPLE_BYTES = const(48_000)
_SEARCH_BYTES = const(26_000)  # its code, its buffers and its deepest calls
# Never a module with viper code in it, since only a reset frees machine code. And never one that a
# lasting module imports at its top.
_DROPPABLE = const(
    " analysis chance commands editor folding legality pack_header playout position ranking "
    "replies search state stats strategies sure_win text workspace "
)


def make_room(in_use: Iterable[object] = ()) -> None:
    """Does nothing if a generator is `in_use`, since that has yet to run its module's code."""
    if _free() >= _AMPLE_BYTES:
        return
    for value in in_use:
        if hasattr(value, "send"):
            return
    gc.collect()
    if _free() >= _AMPLE_BYTES:
        return
    for name in list(sys.modules):
        path = name.partition("wordle32.")[2]
        if " " + path.split(".")[0] + " " in _DROPPABLE or ".screens" in path:
            # These three may be in the middle of their job.
            _drop(name, path in ("editor", "state.opening") or ".screens" in path)
    gc.collect()


def with_most_room(search: Callable[..., T], arguments: Iterable[object], lend: bool) -> T:
    """Call `search`. If it needs none of the spare methods, a small heap may `lend` their room."""
    # A display keeps its own references to them, and goes on calling them.
    if not lend or _free() >= _SEARCH_BYTES or "wordle32.display" in sys.modules:
        return search(*arguments)
    try:
        __import__("wordle32.spare").spare.put_away()
        _drop("wordle32.spare")
        gc.collect()
        return search(*arguments)
    finally:
        _drop("wordle32.search")
        _drop("wordle32.workspace")
        gc.collect()
        __import__("wordle32.spare")


def _free() -> int:
    return int(gc.mem_free()) if hasattr(gc, "mem_free") else _AMPLE_BYTES  # CPython has no lack


def _drop(name: str, in_use: bool = False) -> None:
    module = sys.modules.pop(name, None)
    # The collector takes any stale address on the stack for a reference, and one function leads to
    # all that its module has. An emptied module loses little that way.
    if module and not in_use:
        module.__dict__.clear()
    # The package above holds on to a module too.
    package, _, attribute = name.rpartition(".")
    if package in sys.modules:
        sys.modules[package].__dict__.pop(attribute, None)

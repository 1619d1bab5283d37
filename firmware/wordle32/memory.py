"""Code costs heap on a board, so modules that hold no state are dropped when it runs short."""

from __future__ import annotations

import gc
import sys

from .compat import const

# With this much free, any line can be handled, and what is loaded may stay: importing it again
# from flash takes time.
_AMPLE_BYTES = const(32_000)
# Never a module with viper code in it: only a reset frees machine code.
_DROPPABLE = ("analysis", "commands", "state", "strategies", "text")


def free_bytes() -> int | None:
    """The free heap, or None on CPython."""
    mem_free = getattr(gc, "mem_free", None)
    if mem_free is None:
        return None
    gc.collect()
    return int(mem_free())


def make_room() -> None:
    free = free_bytes()
    if free is None or free >= _AMPLE_BYTES:
        return
    package = sys.modules["wordle32"]
    for name in list(sys.modules):
        parts = name.split(".")
        if parts[0] == "wordle32" and len(parts) > 1 and parts[1] in _DROPPABLE:
            del sys.modules[name]
            if hasattr(package, parts[1]):
                delattr(package, parts[1])
    gc.collect()

"""Code costs heap on a board, so modules that hold no state are dropped when it runs short."""

from __future__ import annotations

import gc
import sys

from .compat import const

# With this much free, any line can be handled, and what is loaded may stay: importing it again
# from flash takes time.
_AMPLE_BYTES = const(48_000)
# Never a module with viper code in it: only a reset frees machine code.
_DROPPABLE = (
    "analysis chance commands display.screens editor position replies state stats strategies text "
    "legality playout ranking search sure_win"
)


def make_room() -> None:
    mem_free = getattr(gc, "mem_free", None)  # CPython has none, and no need
    if mem_free is None or mem_free() >= _AMPLE_BYTES:
        return
    gc.collect()
    if mem_free() >= _AMPLE_BYTES:
        return
    for droppable in _DROPPABLE.split():
        path = "wordle32." + droppable
        for name in list(sys.modules):
            if name == path or name.startswith(path + "."):
                del sys.modules[name]
        # The package above holds on to a module too.
        package, _, attribute = path.rpartition(".")
        if hasattr(sys.modules.get(package), attribute):
            delattr(sys.modules[package], attribute)
    gc.collect()

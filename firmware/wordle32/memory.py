"""Code costs heap on a board, and not all of it fits at once. What holds no state can be dropped.

A module comes back from flash, slowly, at the next `import` inside a function. So none is dropped
until the heap is short, and none that stays may import one of these at its top. Nor may one of
these hold viper code, which only a reset frees. docs/internals.md has the figures.
"""

from __future__ import annotations

import gc
import sys

from .compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

# In the order in which they go. The collector takes any stale address on the stack for a reference,
# and one function leads to all that its module has, so a module is emptied too: unless it has a
# star, which means that it may be in use.
DROPPABLE = const(
    (
        # What is wanted now and then.
        "pack_header daily* coach.drills coach.hints coach.review coach.variants coach "
        "solver.strategies display.reports* console.commands* console.analysis* console.settings* "
        "console.reports* console.grids*",
        # What everyday play needs, though never all at the same moment.
        "stats* display.menus* display.pages* console.practice* console.rounds* console.parsing*",
        "storage console.editor* console.text",
        # These two are dear to load again, and have objects that must be let go of first.
        "solver.candidates* solver.ranking solver.playout solver.search solver",
        "display.play_view display.play* display.speller* display.ui* display.canvas* "
        "display.scene*",
    )
)
SOLVER_GROUP = const(3)
PLAY_GROUP = const(4)
_GROUP_OF = {"solver": SOLVER_GROUP, "display.play": PLAY_GROUP}

# The free bytes below which the cheap groups go, and below which the dear ones go too. Some of
# those bytes will be in gaps too small to use.
_TO_RUN = const((14_000, 14_000))  # no step can do with less, whatever has to go
# MicroPython keeps a module's names for ever. If they came when the heap was nearly full they would
# lie all through it, with no room in between for a buffer.
_TO_LOAD = const((44_000, 22_000))
_TO_LOAD_MUCH = const((60_000, 60_000))
_RESERVE_BYTES = const(400)
_reserve = [bytearray(_RESERVE_BYTES)]  # dropping takes a little memory itself


def make_room(modules: tuple[str, ...], let_go: Callable[[int], None]) -> None:
    """For a step that will import `modules`. `let_go` is told of each group before it goes.

    Small modules need not be named: the room for any step covers them. After memory has run out,
    the name is "everything". A step that names the solver or the play screen first keeps it.
    """
    wanted = _TO_RUN
    for name in modules:
        if "wordle32." + name not in sys.modules and wanted != _TO_LOAD_MUCH:
            wanted = _TO_LOAD_MUCH if name in ("solver", "everything") else _TO_LOAD
    for_cheap, for_dear = wanted
    kept = _GROUP_OF.get(modules[0]) if modules else None
    if gc.mem_free() >= for_cheap:
        return
    _reserve.clear()
    gc.collect()
    for group in range(len(DROPPABLE)):
        if gc.mem_free() >= (for_cheap if group < SOLVER_GROUP else for_dear):
            break
        if group != kept:
            let_go(group)
            for path in DROPPABLE[group].split():
                drop("wordle32." + path.rstrip("*"), empty=not path.endswith("*"))
            gc.collect()
    _reserve.append(bytearray(_RESERVE_BYTES))


def drop(name: str, empty: bool = False) -> None:
    module = sys.modules.pop(name, None)
    if module and empty:
        module.__dict__.clear()
    # The package above holds on to a module too.
    package, _, attribute = name.rpartition(".")
    if package in sys.modules:
        sys.modules[package].__dict__.pop(attribute, None)

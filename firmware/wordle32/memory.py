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

# The free bytes that a step wants. With less than the first figure the cheap groups go, and with
# less than the second the dear ones too. Some of those bytes will be in gaps too small to use.
_TO_RUN = const((14_000, 14_000))
# MicroPython keeps a module's names for ever. If they came when the heap was nearly full they would
# lie all through it, with no room in between for a buffer.
_TO_LOAD = const((44_000, 22_000))
_TO_LOAD_MUCH = const((60_000, 60_000))  # the solver, or anything after memory has run out
_reserve: list[bytearray] = []  # dropping takes a little memory itself


def make_room(modules: tuple[str, ...], let_go: Callable[[int], None]) -> None:
    """For a step that will import `modules`. `let_go` is told of each group before it goes."""
    wanted = _TO_RUN
    for name in modules:
        if "wordle32." + name not in sys.modules:
            wanted = max(wanted, _TO_LOAD_MUCH if name in ("solver", "everything") else _TO_LOAD)
    for group in range(-1, len(DROPPABLE)):
        if gc.mem_free() >= wanted[group >= SOLVER_GROUP]:
            break
        if modules and group == _GROUP_OF.get(modules[0]):
            continue
        _reserve.clear()
        if group >= 0:  # the first time, collecting may be enough
            let_go(group)
            for path in DROPPABLE[group].split():
                drop("wordle32." + path.rstrip("*"), empty=not path.endswith("*"))
        gc.collect()
    if not _reserve:
        _reserve.append(bytearray(400))


def drop(name: str, empty: bool = False) -> None:
    module = sys.modules.pop(name, None)
    if module and empty:
        module.__dict__.clear()
    # The package above holds on to a module too.
    package, _, attribute = name.rpartition(".")
    if package in sys.modules:
        sys.modules[package].__dict__.pop(attribute, None)

"""The job that move_time.py measures: one move, with the move before it already made."""

import gc

import wordle32.console
import wordle32.session  # noqa: F401 - the collector has these to mark too
from wordle32.pack import open_pack
from wordle32.rules import SOLVED
from wordle32.solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

solver = Solver(open_pack("/flash/pack.w32"))
gc.collect()
gc.threshold(gc.mem_free() // 8)  # as app.py sets it


def prepare(request: dict[str, Any]) -> Callable[[], int]:
    rows = [(guess, feedback) for guess, feedback in request["rows"]]
    # A round's first move follows the end of another round.
    solver.select([(0, SOLVED)]).left()
    if rows:
        solver.select(rows[:-1]).left()
    return lambda: solver.advise(rows, request["hard"]).suggest[0]

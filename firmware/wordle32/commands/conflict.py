"""What to say about rows that no word fits."""

from __future__ import annotations

from ..compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..rules import Rows
    from ..session import Reply
    from ..solver import Solver


def explain_conflict(solver: Solver, rows: Rows) -> Reply:
    doubtful = doubtful_rows(solver, rows)
    numbers = " or ".join(str(number) for number in doubtful)
    error = f"No word fits: the rows conflict. Check row {numbers}." if len(rows) > 1 else ""
    return {"ok": False, "error": error or "No word fits that row.", "conflict": doubtful}


def doubtful_rows(solver: Solver, rows: Rows) -> list[int]:
    """The numbers of the rows that may have been mistyped.

    These are the rows without which some word would fit, or all of them if no single one is.
    """
    rows = list(rows)
    numbers = list(range(1, len(rows) + 1))
    return [n for n in numbers if solver.select(rows[: n - 1] + rows[n:]).left()] or numbers

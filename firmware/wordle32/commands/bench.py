"""/bench: times the solver, so that a real board can be held against the estimate."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..rules import score
from . import no_argument

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..pack import Pack
    from ..rules import Row
    from ..session import Reply, Session
    from ..solver import Solver

_GAMES = const(3)
_CLOCK_MASK = const(0x3FFFFFFF)  # a board's clock wraps


def do_bench(session: Session, argument: str) -> Reply:
    no_argument(argument)
    if session.clock is None:
        raise InputError("There is no clock here to time the solver with.")
    times = _time_moves(session.solver, session.clock)
    moves, total, slowest = len(times), sum(times), max(times, default=0)
    return {
        "moves": moves,
        "total_ms": total,
        "slowest_ms": slowest,
        "message": f"The solver made {moves} moves in {total} ms. The slowest took {slowest} ms.",
    }


def bench_games(pack: Pack) -> list[tuple[int, int]]:
    """Openers and answers, evenly spaced among the pack's answers so that any language has them."""
    words = [pack.word_at(pack.answer_count * i // (2 * _GAMES)) for i in range(2 * _GAMES)]
    return [(words[i], words[i + _GAMES]) for i in range(_GAMES)]


def _time_moves(solver: Solver, clock: Callable[[], int]) -> list[int]:
    times = []
    for guess, answer in bench_games(solver.pack):
        rows: list[Row] = []
        solver.select(rows).left()  # as after the opener was shown
        while guess != answer:
            rows.append((guess, score(guess, answer)))
            started = clock()
            guess = solver.advise(rows).suggest[0]
            times.append((clock() - started) & _CLOCK_MASK)
    return times

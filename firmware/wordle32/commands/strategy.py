"""/strategy: which way of thinking the solver uses."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..solver import STRATEGIES
from ..strategies import DESCRIPTIONS
from .settings import readvise

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Reply, Session


def do_strategy(session: Session, argument: str) -> Reply:
    name = argument.lower()
    if not name:
        lines = (f"{other:13}{DESCRIPTIONS[other]}" for other in STRATEGIES)
        message = f"The strategy is {session.strategy}. /strategy NAME picks another."
        names = list(STRATEGIES)
        return {
            "strategy": session.strategy,
            "strategies": names,
            "message": message,
            "text": lines,
        }
    if name not in STRATEGIES:
        raise InputError(f"There is no strategy {argument}. /strategy lists them.")
    session.strategy = name
    return readvise(session, {"strategy": name, "message": f"{name}: {DESCRIPTIONS[name]}"})

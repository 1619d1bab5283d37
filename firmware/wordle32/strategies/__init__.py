"""The other ways to choose a guess, to set beside `best`. See docs/strategies.md.

A strategy is a function of a Situation and a count. It returns that many words or fewer, best
first. Its module is imported only when it is used.
"""

from __future__ import annotations

from ..compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    from ..rules import Rows
    from ..solver import Solver
    from .situation import Situation

    Strategy: TypeAlias = Callable[[Situation, int], list[int]]

DESCRIPTIONS = {
    "best": "plays its best guesses out to the end, and takes the quickest safe one",
    "random": "takes any word that fits",
    "distinct": "takes any word that fits, with no repeated letter while over ten are left",
    "frequency": "takes the word whose letters are commonest, avoiding repeats likewise",
    "positional": "takes the word that shares most letters, by position, with the whole list",
    "rescored": "takes the word that shares most letters, by position, with the words left",
    "alphabetical": "takes the first word that fits",
    "distance": "takes the word least like the previous guess",
    "minimax": "takes the word whose worst feedback leaves fewest words (Knuth's rule)",
    "entropy": "takes the word whose feedback tells most on average",
}


def find(name: str) -> Strategy:
    if name in ("random", "distinct"):
        from . import lottery

        return lottery.any_word if name == "random" else lottery.any_without_repeats
    if name in ("minimax", "entropy"):
        from . import splitting

        return splitting.minimax if name == "minimax" else splitting.most_information
    if name in ("alphabetical", "distance"):
        from . import spelling

        return spelling.first_in_order if name == "alphabetical" else spelling.furthest
    from . import counting

    return {
        "frequency": counting.common_letters,
        "positional": counting.common_places,
        "rescored": counting.common_places_left,
    }[name]


def rank(name: str, solver: Solver, rows: Rows) -> list[int]:
    """The strategy's suggestions. `solver` has loaded these rows, and some word fits them."""
    from ..solver import SUGGESTIONS
    from .situation import Situation

    return find(name)(Situation(solver, rows), SUGGESTIONS)

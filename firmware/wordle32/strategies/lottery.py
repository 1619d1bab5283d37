"""`random` and `distinct`: any word that fits. The solver's seed and the last row decide which."""

from __future__ import annotations

from ..chance import draw
from ..compat import const
from ..rules import SOLVED, WORD_MASK

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .situation import Situation


def any_word(situation: Situation, count: int) -> list[int]:
    return _pick(situation, situation.entries(), situation.count, count)


def any_without_repeats(situation: Situation, count: int) -> list[int]:
    total = sum(1 for _ in situation.entries_avoiding_repeats())
    return _pick(situation, situation.entries_avoiding_repeats(), total, count)


def _pick(situation: Situation, entries: Iterator[int], total: int, count: int) -> list[int]:
    """`count` different words out of the `total` that `entries` yields."""
    guess, feedback = situation.rows[-1] if situation.rows else (0, SOLVED)
    seed = draw(situation.solver.seed, guess * (SOLVED + 1) + feedback)
    places: list[int] = []
    draws = 0
    while len(places) < min(count, total):
        place = draw(seed, draws) % total
        draws += 1
        if place not in places:
            places.append(place)
    words = {place: entry & WORD_MASK for place, entry in enumerate(entries) if place in places}
    return [words[place] for place in places]

"""Chooses a guess for one position: ranks all words roughly, then plays out the best few.

It stops after a set amount of work, never by the clock, so every machine gives the same answer.
"""

from __future__ import annotations

from .compat import const
from .playout import LOSS, NO_BOUND
from .ranking import LAST_CHANCE, MAX_PLACES, POOL_SIZE, SHORTLIST_SIZE, USUAL, WARY
from .rules import MAX_TURNS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

    from .playout import Playout

MAX_PLAYED_OUT = const(3600)  # candidates; more are only ranked, on a sample
_BUDGET = const(450_000)  # an ESP32 does an estimated 800,000 units of work in a second
_SURE_WIN_BUDGET = const(60_000_000)
_FEW = const(12)


def rank(playout: Playout, always_the_pool: bool = False) -> array[int]:
    """The leaders one move ahead, among the candidates and the dictionary's most promising."""
    ranking = playout.ranking
    if ranking.begin(0, playout.count, USUAL, MAX_PLACES) or always_the_pool:
        playout.fill_pool(playout.main_pool)
        most = 0 if playout.count * POOL_SIZE < _budget(playout) // 4 else SHORTLIST_SIZE
        ranking.consider(playout.pool, playout.pool_start, POOL_SIZE, most)
    return ranking.leaders()


def rank_candidates(playout: Playout, count: int) -> list[int]:
    """The `count` best of the candidates alone, one move ahead. This is quick."""
    playout.ranking.begin(0, playout.count, USUAL, count)
    return _guesses(playout.ranking.leaders(), count)


def best_guesses(playout: Playout, turns: int, count: int) -> list[int]:
    """Up to `count` entries, best first, for the loaded position with `turns` left."""
    ranking = playout.ranking
    if turns == 1:
        return list(ranking.words[: min(count, playout.count)])
    leaders = _rank_for_last_chance(playout, count) if turns == 2 else rank(playout)
    guesses = _guesses(leaders, count)
    # The last chance is priced exactly, and nothing beats a price of 0. Openers are the book's job.
    if turns in (2, MAX_TURNS) or leaders[0] == 0 or playout.total > MAX_PLAYED_OUT:
        return guesses

    if playout.count > _FEW and playout.pool_start == 0:
        # The guess after this one will want the letters that this one leaves untried.
        ranking.discount(leaders[1])
        playout.fill_pool(playout.main_pool)
    cost, best = _play_out(playout, leaders, turns)
    if cost >= LOSS and _answers_are_known(playout):
        best = _find_sure_win(playout, turns, best)
    return ([best] + [guess for guess in guesses if guess != best])[:count]


def _guesses(leaders: array[int], count: int) -> list[int]:
    return [leaders[at] for at in range(1, min(len(leaders), 2 * count), 2)]


def _answers_are_known(playout: Playout) -> bool:
    """If so, a finer choice is a real gain and a sure win is worth a wait. Weights are guesses."""
    return all(tier.answers or not tier.weight for tier in playout.pack.tiers)


def _budget(playout: Playout) -> int:
    return _BUDGET * (2 + playout.total // 250) if _answers_are_known(playout) else _BUDGET


def _rank_for_last_chance(playout: Playout, count: int) -> array[int]:
    ranking = playout.ranking
    if ranking.begin(0, playout.count, LAST_CHANCE, count):
        most = 0 if playout.count * playout.pack.size < 2 * _budget(playout) else 16
        for size in playout.dictionary():
            ranking.consider(playout.pack.block, 0, size, most)
    return ranking.leaders()


def _play_out(playout: Playout, leaders: array[int], turns: int) -> tuple[int, int]:
    """The cheapest of the leaders that there is time to play out: its cost, and itself."""
    budget = _budget(playout)
    hopeless = 2 * leaders[0] + 32 * playout.heaviest
    cost, best = NO_BOUND, leaders[1]
    playout.work_limit = 2 * budget
    for at in range(0, len(leaders), 2):
        if cost >= LOSS:
            if at and playout.ranking.work > 2 * budget:
                break
        elif playout.ranking.work > budget or leaders[at] > hopeless:
            break
        else:
            playout.work_limit = budget
        found = playout.cost(leaders[at + 1], turns, cost)
        if found < cost:
            cost, best = found, leaders[at + 1]
    return cost, best


def _find_sure_win(playout: Playout, turns: int, best: int) -> int:
    """Go through the pool, least risky first, for a guess that loses nothing; else keep `best`."""
    ranking = playout.ranking
    budget = _budget(playout)
    bound, stop, least = LOSS, _SURE_WIN_BUDGET, 0
    while ranking.work < stop:
        playout.gather()
        ranking.begin(0, playout.count, WARY if playout.hard else USUAL, MAX_PLACES, least)
        if not least:
            playout.fill_pool(playout.main_pool)
        ranking.consider(playout.pool, playout.pool_start, POOL_SIZE)
        leaders = ranking.leaders()
        if not leaders:
            break
        least = leaders[-2] + 1
        for at in range(1, len(leaders), 2):
            if ranking.work < stop:
                playout.work_limit = ranking.work + 2 * budget
                cost = playout.cost(leaders[at], turns, bound)
                if cost < bound:
                    bound, best = cost, leaders[at]
                    stop = min(stop, ranking.work + 3 * budget)  # a little longer, for a cheaper
    return best

"""Chooses among guesses for one position: ranks them all roughly, then plays out the best few.

It stops after a set amount of work, never by the clock, so every machine gives the same answer.
"""

from __future__ import annotations

from .compat import const
from .playout import LOSS, NO_BOUND, Playout
from .ranking import CAPACITY, LAST_CHANCE, MAX_PLACES, POOL_SIZE, USUAL, WARY

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

    from .pack import Pack

P = dict(
    budget=450000,
    closed=2,
    per=250,
    rescue=60000000,
    guess=1500000,
    margin=16,
    damp=12,
    small=40,
    share=8,
    more=3,
    most=500,
)

_MAX_PLAYED_OUT = const(5 * 640)


def best_guesses(playout: Playout, pack: Pack, turns: int, hard: bool, count: int) -> list[int]:
    """Up to `count` entries, best first, for the loaded position."""
    ranking = playout.ranking
    if turns == 1:
        return list(ranking.words[: min(count, playout.count)])
    budget = P["budget"]
    # Where the answers are known exactly, a finer choice is real and a sure win is worth a wait.
    exact = all(tier.answers or not tier.weight for tier in pack.tiers)
    if exact:
        budget *= P["closed"] + playout.total // P["per"]

    last_chance = turns == 2
    tariff, places = (LAST_CHANCE, count + 4) if last_chance else (USUAL, MAX_PLACES)
    open_to_others = ranking.begin(0, playout.count, tariff, places)
    if open_to_others and last_chance and playout.count * pack.size < 2 * budget:
        for size in playout.dictionary():
            ranking.consider(pack.block, 0, size)
    elif open_to_others:
        playout.fill_pool(playout.main_pool)
        most = 0 if playout.count * POOL_SIZE < budget // 4 else 96
        ranking.consider(playout.pool, playout.pool_start, POOL_SIZE, most)
    leaders = ranking.leaders()
    guesses = [leaders[at] for at in range(1, min(len(leaders), 2 * count), 2)]
    playout.last = 0
    if last_chance or leaders[0] == 0 or playout.total > _MAX_PLAYED_OUT or turns == 6:
        return guesses

    if open_to_others and playout.count > P["damp"] and not playout.pool_start:
        # The guess after the leader will want the letters that the leader leaves untried.
        ranking.discount(leaders[1])
        playout.fill_pool(playout.main_pool)
    playout.work_limit = budget
    cost, best = _play_out(playout, leaders, turns, NO_BOUND, leaders[1], budget)
    if LOSS <= cost and exact:
        cost, best = _find_sure_win(playout, turns, WARY if hard else USUAL, cost, best)
    playout.last = cost
    return ([best] + [guess for guess in guesses if guess != best])[:count]


def _play_out(playout, leaders, turns, cost, best, budget):
    ranking = playout.ranking
    for at in range(0, len(leaders), 2):
        if at and ranking.work > budget:
            break
        if (
            cost < LOSS
            and leaders[at] > leaders[0] * (16 + P["margin"]) // 16 + 32 * playout.heaviest
        ):
            break
        found = playout.cost(leaders[at + 1], turns, cost)
        if found < cost:
            cost, best = found, leaders[at + 1]
    return cost, best


def _find_sure_win(playout, turns, tariff, cost, best):
    ranking = playout.ranking
    least = 0
    bound = LOSS
    end = P["rescue"]
    while ranking.work < end:
        playout.gather()
        ranking.begin(0, playout.count, tariff, MAX_PLACES, least)
        if not least:
            playout.fill_pool(playout.main_pool)
        ranking.consider(playout.pool, playout.pool_start, POOL_SIZE)
        leaders = ranking.leaders()
        if not leaders:
            break
        least = leaders[-2] + 1
        for at in range(1, len(leaders), 2):
            if ranking.work < end:
                playout.work_limit = ranking.work + P["guess"] * (1 + playout.total // 400)
                found = playout.cost(leaders[at], turns, bound)
                if found < bound:
                    if bound == LOSS:
                        end = min(
                            end,
                            ranking.work
                            + P["more"] * P["budget"] * (2 + playout.total // P["per"]),
                        )
                    cost = bound = found
                    best = leaders[at]
    return cost, best

"""The planner's inner loops, compiled by numba.

Words are numbers, `table[answer, guess]` is a feedback, and candidates come heaviest first.

A move is priced without building its tree. The word guessed takes one guess and every other
candidate two, plus an extra from one of the tables in prices.py. Each candidate
counts as many times as it weighs.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from wordle32.rules import GREEN, SOLVED, WORD_LENGTH, mark_at

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint16]
Costs = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., object])

FEEDBACKS = SOLVED + 1
GREENS = np.array(
    [sum(mark_at(f, i) == GREEN for i in range(WORD_LENGTH)) for f in range(FEEDBACKS)], np.uint8
)
GUESS = 1024
"""The cost of one guess. Fractions of a guess are integers too, so all machines agree."""


class Facts(NamedTuple):
    """What the kernels know of the words."""

    table: Bytes
    weights: Costs
    ranks: Bytes
    """Which table of extras each word pays by."""
    familiar: int
    """Words from this one on are guessed only as candidates, and once no earlier one is left."""


def compiled(function: Function) -> Function:
    try:
        return cast(Function, numba.njit(cache=True)(function))
    except RuntimeError:  # There is no folder to cache in, so compile on every run.
        return cast(Function, numba.njit(function))


@compiled
def cheapest_moves(
    facts: Facts, candidates: Words, others: Words, extra: Costs, limit: int, count: int
) -> tuple[Words, Costs, int]:
    """Find up to `count` moves priced under `limit`, among the candidates and then `others`.

    Returns the moves, cheapest first and else in the order met, their prices, and the work done.
    """
    table, weights, ranks, familiar = facts
    moves = np.empty(count + 1, np.uint16)
    prices = np.empty(count + 1, np.int64)
    sizes = np.zeros(FEEDBACKS, np.uint16)
    two_each = 0
    for word in candidates:
        two_each += 2 * GUESS * weights[word]
    found = work = 0
    for i in range(len(candidates) + len(others)):
        is_candidate = i < len(candidates)
        guess = candidates[i] if is_candidate else others[i - len(candidates)]
        if guess >= familiar and not is_candidate:
            break  # `others` ascend.
        if guess >= familiar > candidates[0]:
            continue
        price = two_each - GUESS * weights[guess] if is_candidate else two_each
        if price >= limit:
            break  # No later move starts lower.
        seen = 0
        for word in candidates:
            feedback = table[word, guess]
            price += weights[word] * extra[ranks[word], GREENS[feedback], sizes[feedback]]
            sizes[feedback] += 1
            seen += 1
            if price >= limit:
                break
        work += seen
        met_before = sizes[SOLVED] and not is_candidate
        if seen < 24:
            for word in candidates[:seen]:
                sizes[table[word, guess]] = 0
        else:
            sizes[:] = 0
        if price >= limit or met_before:
            continue
        place = found
        while place and prices[place - 1] > price:
            moves[place], prices[place] = moves[place - 1], prices[place - 1]
            place -= 1
        moves[place], prices[place] = guess, price
        found = min(found + 1, count)
        if found == count:
            limit = prices[count - 1]
    return moves[:found], prices[:found], work


@compiled
def split(
    facts: Facts, candidates: Words, guess: int, least: Costs, sure: Costs
) -> tuple[int, Words, Costs]:
    """Play a guess, and settle the groups in which guessing a candidate is provably best.

    `least` and `sure` are extras that bound a group's next move from below and above. Returns the
    least cost of the move, the candidates ordered by feedback, and for each unsettled group a row
    of its feedback, start, end and least cost.
    """
    table, weights = facts.table, facts.weights
    ends = np.zeros(FEEDBACKS + 1, np.int64)
    for word in candidates:
        ends[table[word, guess] + 1] += 1
    for feedback in range(FEEDBACKS):
        ends[feedback + 1] += ends[feedback]
    ordered = np.empty(len(candidates), np.uint16)
    for word in candidates:
        ordered[ends[table[word, guess]]] = word
        ends[table[word, guess]] += 1

    unsettled = np.empty((len(candidates) // 3, 4), np.int64)
    found = cost = start = 0
    for feedback in range(SOLVED):
        group = ordered[start : ends[feedback]]
        start = ends[feedback]
        if len(group) == 0:
            continue
        floor = 0
        for word in group:
            floor += 2 * GUESS * weights[word]
        if len(group) < 3:
            cost += floor - GUESS * weights[group[0]]
            continue
        for price in cheapest_moves(facts, group, group[:0], least, floor, 1)[1]:
            floor = price
        cost += floor
        if not len(cheapest_moves(facts, group, group[:0], sure, floor + 1, 1)[1]):
            unsettled[found, 0], unsettled[found, 1] = feedback, start - len(group)
            unsettled[found, 2], unsettled[found, 3] = start, floor
            found += 1
    for word in candidates:
        cost += GUESS * weights[word]
    return cost, ordered, unsettled[:found]


@compiled
def having(traits: Bytes, wanted: Words, words: Words) -> Words:
    """Keep the words for which each of the `wanted` rows of `traits` is set."""
    kept = words.copy()
    count = len(kept)
    for trait in wanted:
        before, count = count, 0
        for word in kept[:before]:
            kept[count] = word
            count += traits[trait, word]
    return kept[:count]

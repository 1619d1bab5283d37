"""Chooses a guess for one position: ranks all words roughly, then plays out the best few.

It stops after a set amount of work, never by the clock, so every machine gives the same answer.
"""

from __future__ import annotations

from .compat import const
from .playout import LOSS, NO_BOUND
from .ranking import LAST_CHANCE, MAX_PLACES, SHORTLIST_SIZE, USUAL
from .rules import MAX_TURNS, WORD_MASK
from .solver import SUGGESTIONS
from .workspace import CAPACITY, POOL_SIZE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

    from .playout import Playout

MAX_PLAYED_OUT = const(3600)  # candidates; more are only ranked, on a sample
_BUDGET = const(450_000)  # an ESP32 does an estimated 800,000 units of work in a second
_FEW = const(12)
_HOPELESS_LOSSES = const(24)


def rank(playout: Playout, always_the_pool: bool = False) -> array[int]:
    """The leaders one move ahead, among the candidates and the dictionary's most promising."""
    ranking = playout.ranking
    if ranking.begin(0, playout.count, USUAL, MAX_PLACES) or always_the_pool:
        playout.fill_pool()
        most = 0 if playout.count * POOL_SIZE < _budget(playout) // 4 else SHORTLIST_SIZE
        ranking.consider(playout.pool, playout.pool_start, POOL_SIZE, most)
    return ranking.leaders()


def choose(playout: Playout, planned: int | None, played: int) -> list[int]:
    """The words to suggest after `played` guesses, led by the book's move if it has one."""
    # A round may go on past the sixth guess, and then only the count matters.
    turns = MAX_TURNS - played if played < MAX_TURNS else MAX_TURNS - 1
    ranking = playout.ranking
    if turns == 1:
        return [entry & WORD_MASK for entry in ranking.words[: min(SUGGESTIONS, playout.count)]]
    if planned is not None:
        ranking.begin(0, playout.count, USUAL, SUGGESTIONS)
        return _led_by(planned, ranking.leaders())

    leaders = _rank_for_last_chance(playout) if turns == 2 else rank(playout)
    # The last chance is priced exactly, and nothing beats a price of 0. Openers are the book's job.
    if turns in (2, MAX_TURNS) or leaders[0] == 0 or playout.total > MAX_PLAYED_OUT:
        return _led_by(leaders[1], leaders)
    cost, best = _play_out(playout, leaders, turns)
    if LOSS <= cost < _HOPELESS_LOSSES * playout.heaviest * LOSS and _answers_are_known(playout):
        from .sure_win import find_sure_win

        best = find_sure_win(playout, turns, best)
    return _led_by(best, leaders)


def _led_by(best: int, leaders: array[int]) -> list[int]:
    words = [best & WORD_MASK]
    for at in range(1, len(leaders), 2):
        if len(words) < SUGGESTIONS and leaders[at] & WORD_MASK not in words:
            words.append(leaders[at] & WORD_MASK)
    return words


def _answers_are_known(playout: Playout) -> bool:
    """If so, a finer choice is a real gain and a sure win is worth a wait. Weights are guesses."""
    return all(tier.answers or not tier.weight for tier in playout.pack.tiers)


def _budget(playout: Playout) -> int:
    if not _answers_are_known(playout):
        return _BUDGET
    return _BUDGET * min(3 + (playout.total // 27) ** 3 // 1000, 40)


def _rank_for_last_chance(playout: Playout) -> array[int]:
    ranking = playout.ranking
    if ranking.begin(0, playout.count, LAST_CHANCE, SUGGESTIONS):
        most = 0 if playout.count * playout.pack.size < 2 * _budget(playout) else 16
        for block in playout.dictionary():
            if (size := playout.read_guesses(block)) >= 0:
                ranking.consider(playout.pack.block, 0, size, most)
    return ranking.leaders()


def _play_out(playout: Playout, leaders: array[int], turns: int) -> tuple[int, int]:
    """The cheapest of the leaders that there is time to play out: its cost, and itself."""
    ranking = playout.ranking
    budget = _budget(playout)
    hopeless = 2 * leaders[0] + 32 * playout.heaviest
    cost, best = NO_BOUND, leaders[1]
    for at in range(0, len(leaders), 2):
        # While every line loses a word, there is a little more time.
        playout.work_limit = budget if cost < LOSS else budget + _BUDGET
        if at and (ranking.work > playout.work_limit or (cost < LOSS and leaders[at] > hopeless)):
            break
        if playout.pool_start == 0 and playout.total > (CAPACITY if at else _FEW):
            # The next guess will want the letters that this one leaves untried. Leaders have much
            # the same letters, so only in the biggest positions does each get a pool of its own.
            if at:
                playout.gather()
                ranking.begin(0, playout.count, USUAL, 1)
            ranking.discount(leaders[at + 1])
            playout.fill_pool()
        found = playout.cost(leaders[at + 1], turns, cost)
        if found < cost:
            cost, best = found, leaders[at + 1]
    return cost, best

"""Chooses a guess for one position: ranks all words roughly, then plays out the best few.

It stops after a set amount of work, never by the clock, so every machine gives the same answer.
Only a player who will not wait stops it sooner, through the pulse.
"""

from __future__ import annotations

from ..compat import const
from ..rules import MAX_TURNS, WORD_MASK
from .buffers import CAPACITY, POOL_SIZE
from .playout import LOSS, NO_BOUND
from .ranking import LAST_CHANCE, MAX_PLACES, SHORTLIST_SIZE, USUAL, WARY

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypeAlias

    from .playout import Playout

    Leaders: TypeAlias = list[tuple[int, int]]  # price and entry, cheapest first

SUGGESTIONS = const(5)
MAX_PLAYED_OUT = const(3600)  # candidates; more are only ranked, on a sample
_BUDGET = const(450_000)  # an ESP32 does an estimated 800,000 units of work in a second
_FEW = const(12)
_HOPELESS_LOSSES = const(24)

# The search for a sure win.
_WHOLE_DICTIONARY_UP_TO = const(100)  # candidates
_MOST_WORK = const(40_000_000)
_WORK_PER_WORD = const(500_000)


def rank(playout: Playout, always_the_pool: bool = False) -> Leaders:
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
    price, best = leaders[0]
    # The last chance is priced exactly, and nothing beats a price of 0. Openers are the book's job.
    if turns in (2, MAX_TURNS) or price == 0 or playout.total > MAX_PLAYED_OUT:
        return _led_by(best, leaders)
    cost, best = _play_out(playout, leaders, turns)
    if LOSS <= cost < _HOPELESS_LOSSES * playout.heaviest * LOSS and _answers_are_known(playout):
        best = _find_sure_win(playout, turns, best)
    return _led_by(best, leaders)


def _led_by(best: int, leaders: Leaders) -> list[int]:
    words = [best & WORD_MASK]
    for _, entry in leaders:
        if len(words) == SUGGESTIONS:
            break
        if entry & WORD_MASK not in words:
            words.append(entry & WORD_MASK)
    return words


def _answers_are_known(playout: Playout) -> bool:
    """If so, a finer choice is a real gain and a sure win is worth a wait. Weights are guesses."""
    return all(tier.answers or not tier.weight for tier in playout.pack.tiers)


def _budget(playout: Playout) -> int:
    if not _answers_are_known(playout):
        return _BUDGET
    # Three times as much, rising steeply with the hundreds of words that a poor opener leaves.
    return _BUDGET * min(3 + (playout.total // 27) ** 3 // 1000, 40)


def _rank_for_last_chance(playout: Playout) -> Leaders:
    if playout.ranking.begin(0, playout.count, LAST_CHANCE, SUGGESTIONS):
        is_quick = playout.count * playout.pack.size < 2 * _budget(playout)
        playout.consider_dictionary(0 if is_quick else 16)
    return playout.ranking.leaders()


def _play_out(playout: Playout, leaders: Leaders, turns: int) -> tuple[int, int]:
    """The cheapest of the leaders that there is time to play out: its cost, and itself."""
    ranking = playout.ranking
    budget = _budget(playout)
    lowest_price, best = leaders[0]
    hopeless = 2 * lowest_price + 32 * playout.heaviest
    cost = NO_BOUND
    for place, (price, guess) in enumerate(leaders):
        # While every line loses a word, there is a little more time.
        playout.work_limit = budget if cost < LOSS else budget + _BUDGET
        if place and (ranking.work > playout.work_limit or (cost < LOSS and price > hopeless)):
            break
        if playout.pulse.must_stop():
            break
        if playout.pool_start == 0 and playout.total > (CAPACITY if place else _FEW):
            # The next guess will want the letters that this one leaves untried. Leaders have much
            # the same letters, so only in the biggest positions does each get a pool of its own.
            if place:
                playout.gather()
                ranking.begin(0, playout.count, USUAL, 1)
            ranking.discount(guess)
            playout.fill_pool()
        found = playout.cost(guess, turns, cost)
        if found < cost:
            cost, best = found, guess
    return cost, best


def _find_sure_win(playout: Playout, turns: int, best: int) -> int:
    """The long search, for the rare position in which every promising guess can lose a game.

    It goes through the words, least risky first, for one that loses nothing; else it keeps `best`.
    """
    ranking = playout.ranking
    patience = 900_000 + 3600 * playout.total  # for one guess
    stop = ranking.work + min(_MOST_WORK, _WORK_PER_WORD * playout.total)
    bound, least = LOSS, 0
    while ranking.work < stop and not playout.pulse.must_stop():
        playout.gather()
        ranking.begin(0, playout.count, WARY, MAX_PLACES, least)
        playout.fill_pool()
        if playout.count > _WHOLE_DICTIONARY_UP_TO:
            ranking.consider(playout.pool, playout.pool_start, POOL_SIZE)
        else:  # a family's saving word often has letters that look poor
            playout.consider_dictionary()
        leaders = ranking.leaders()
        if not leaders:
            break
        least = leaders[-1][0] + 1
        for _, guess in leaders:
            if ranking.work < stop and not playout.pulse.must_stop():
                playout.work_limit = ranking.work + patience
                cost = playout.cost(guess, turns, bound)
                if cost < bound:
                    bound, best = cost, guess
                    stop = min(stop, ranking.work + 2 * patience)  # a little longer, for a cheaper
    return best

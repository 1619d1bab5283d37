"""Chooses a guess for one position: ranks all words roughly, then plays out the best few.

It stops after a set amount of work, never by the clock, so every machine gives the same answer.
Only a player who will not wait stops it sooner, through the pulse.
"""

from __future__ import annotations

from ..compat import const
from ..rules import MAX_TURNS, WORD_MASK
from .buffers import CAPACITY, POOL_SIZE
from .playout import LOSS, NO_BOUND, RARE_LOSS
from .ranking import LAST_CHANCE, LOST, MAX_PLACES, SHORTLIST_SIZE, USUAL, WARY

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypeAlias

    from .playout import Playout

    Leaders: TypeAlias = list[tuple[int, int]]  # price and entry, cheapest first

SUGGESTIONS = const(5)
_MOST_PLAYED_OUT = const(3600)  # candidates; more are only ranked, on a sample
_FEW = const(12)

# An ESP32 does an estimated 800,000 units of work in a second. Pairs are for normal and hard mode.
_EXACT_WORK = const(450_000)
_GRADED_WORK = const(70_000)  # its weights are guesses themselves, so a finer search buys nothing
_LOSING_WORK = const((350_000, 500_000))  # more for the leaders, while each loses a familiar word
_SAVING_WORK = const((150_000, 1_000_000))  # and then for other guesses
_GRADED_PLACES = const(24)
_SAFELY_RANKED = const(100)  # candidates, past which a second guess in normal mode is only ranked
_FAMILIAR_TRIES = const(8)
_PATIENCE = const(30_000)  # for the rescues after one guess

# The search for a sure win.
_HOPELESS_LOSSES = const(24)
_WHOLE_DICTIONARY_UP_TO = const(100)  # candidates
_MOST_WORK = const(40_000_000)
_WORK_PER_WORD = const(500_000)


def rank(playout: Playout, always_the_pool: bool = False, places: int = 0) -> Leaders:
    """The leaders one move ahead, among the candidates and the dictionary's most promising."""
    ranking = playout.ranking
    places = places or (_GRADED_PLACES if playout.is_graded else MAX_PLACES)
    if ranking.begin(0, playout.count, USUAL, places) or always_the_pool:
        playout.fill_pool()
        most = 0 if playout.count * POOL_SIZE < _budget(playout) // 4 else SHORTLIST_SIZE
        ranking.consider(playout.pool, playout.pool_start, POOL_SIZE, most)
    return ranking.leaders()


def choose(playout: Playout, planned: int | None, is_trusted: bool, played: int) -> list[int]:
    """The words to suggest after `played` guesses.

    A `planned` move that is not trusted is taken only if the search finds none that is safe.
    """
    # A round may go on past the sixth guess, and then only the count matters.
    turns = MAX_TURNS - played if played < MAX_TURNS else MAX_TURNS - 1
    ranking = playout.ranking
    if turns == 1:
        first = ranking.words[: min(SUGGESTIONS, playout.count)]
        return [e & WORD_MASK for e in first if not (playout.is_familiar and playout.is_rare(e))]
    if planned is not None and is_trusted:
        ranking.begin(0, playout.count, USUAL, SUGGESTIONS)
        return _led_by(planned, ranking.leaders())
    if turns == 2:
        return _last_chance(playout)

    has_turns_to_spare = playout.is_graded and played == 1 and not playout.hard
    if not played or playout.total > (_SAFELY_RANKED if has_turns_to_spare else _MOST_PLAYED_OUT):
        leaders = rank(playout, places=SUGGESTIONS)  # and openers are the book's job
        return _led_by(leaders[0][1], leaders)
    leaders = rank(playout)
    if leaders[0][0] == 0:  # nothing beats that price
        return _led_by(leaders[0][1], leaders)
    cost, best = _play_out(playout, leaders, turns)
    if cost < LOSS or playout.pulse.must_stop():
        return _led_by(best, leaders)
    if planned is not None:
        best = planned
    elif playout.is_graded:
        best = _save_games(playout, turns, cost, best)
    elif cost < _HOPELESS_LOSSES * playout.heaviest * LOSS:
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


def _budget(playout: Playout) -> int:
    if playout.is_graded:
        return _GRADED_WORK
    # Known answers repay a fine choice, above all among the hundreds that a poor opener leaves.
    return _EXACT_WORK * min(3 + (playout.total // 27) ** 3 // 1000, 40)


def _last_chance(playout: Playout) -> list[int]:
    """With two turns left prices are exact, so nothing needs playing out."""
    leaders = _rank_for_last_chance(playout)
    price, best = leaders[0]
    worth_saving = min(playout.stake, playout.heaviest // RARE_LOSS + 1)
    if playout.is_familiar and price // LOST >= worth_saving:
        playout.keep_to_familiar(False)
        least, rare = _rank_for_last_chance(playout)[0]
        if price // LOST - least // LOST >= worth_saving:
            best = rare
    return _led_by(best, leaders)


def _rank_for_last_chance(playout: Playout) -> Leaders:
    if playout.ranking.begin(0, playout.count, LAST_CHANCE, SUGGESTIONS):
        is_quick = playout.count * playout.pack.size < 2 * max(_budget(playout), _LOSING_WORK[0])
        playout.consider_dictionary(0 if is_quick else 16)
    return playout.ranking.leaders()


def _play_out(playout: Playout, leaders: Leaders, turns: int) -> tuple[int, int]:
    """The cheapest of the leaders that there is time to play out: its cost, and itself."""
    ranking = playout.ranking
    budget = _budget(playout)
    more = _LOSING_WORK[playout.hard] if playout.is_graded else _EXACT_WORK
    lowest_price, best = leaders[0]
    hopeless = 2 * lowest_price + 32 * playout.heaviest
    cost = NO_BOUND
    for place, (price, guess) in enumerate(leaders):
        # While every line loses a word, there is a little more time.
        playout.work_limit = budget if cost < LOSS else budget + more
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


def _save_games(playout: Playout, turns: int, cost: int, best: int) -> int:
    """For a graded pack, where `best` loses a familiar word: the least risky guesses of all words.

    A rare one is taken only if it saves such a word.
    """
    ranking, stop = playout.ranking, playout.ranking.work + _SAVING_WORK[playout.hard]
    familiar = []
    if playout.is_familiar:
        familiar = _least_risky(playout, _FAMILIAR_TRIES)
        playout.keep_to_familiar(False)
    others = [guess for guess in _least_risky(playout, MAX_PLACES) if guess not in familiar]
    for guess in [best] + familiar + others:  # `best` again, since rare words may now follow it
        if ranking.work > stop or cost < LOSS or playout.pulse.must_stop():
            break
        bound = cost
        if familiar and playout.is_rare(guess) and not playout.is_rare(best):
            bound = (cost // LOSS - playout.stake + 1) * LOSS
        # A rare word must not be taken only because a short look has found `best` to lose.
        playout.work_limit = min(stop, ranking.work + _PATIENCE * (3 if guess == best else 1))
        found = playout.cost(guess, turns, bound)
        if found < bound:
            cost, best = found, guess
    return best


def _least_risky(playout: Playout, places: int) -> list[int]:
    ranking = playout.ranking
    playout.gather()
    ranking.begin(0, playout.count, WARY if playout.hard else USUAL, places)
    playout.fill_pool()
    if playout.count <= _FEW:
        playout.consider_dictionary()
    else:
        ranking.consider(playout.pool, playout.pool_start, POOL_SIZE, SHORTLIST_SIZE)
    return [entry for _, entry in ranking.leaders()]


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

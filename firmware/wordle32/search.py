"""Looks ahead from a position by playing the most promising guesses out to the end.

The cost of a line is its *excess*: the guesses that it takes, by weight, beyond the ideal of one
for the likeliest candidate and two for each of the others. A lost word costs more than any excess.
"""

from __future__ import annotations

from .compat import const
from .kernels.partition import next_group, sort_groups
from .kernels.selecting import copy_spaced
from .ranking import CAPACITY, LOST, MAX_PLACES, POOL_SIZE, UNIT, Ranking
from .rules import WORD_MASK, keep_legal_words, score_all

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .candidates import Candidates
    from .pack import Tier
    from .rules import Row

LOSS = const(1 << 20)
NO_BOUND = const(1 << 60)
_NODE_WORK = const(400)
_BLOCK_WORK = const(1200)

P = dict(budget=1000000, rescue=1000000, root=24, kids=1, own=24, short=24, kid_rescue=4)


class Search:
    def __init__(self) -> None:
        self.ranking = Ranking()
        self._feedbacks = bytearray(CAPACITY)

    def load(self, candidates: Candidates, tiers: Sequence[Tier], hard: bool) -> None:
        self._candidates, self._tiers, self._hard = candidates, tiers, hard
        self._pack = candidates.pack
        self._rows = list(candidates.rows)
        self._total = sum(candidates.count(tier) for tier in tiers)
        for number, tier in enumerate(self._pack.tiers):
            self.ranking.weights[number] = tier.weight or 1
        self.ranking.work = 0
        self._count = self._gather((self._total + CAPACITY - 1) // CAPACITY)
        self._reorder(0, self._count)
        self._heaviest = self.ranking.weights[self.ranking.words[0] >> 25]

    def likeliest(self, count: int) -> list[int]:
        return list(self.ranking.words[: min(count, self._count)])

    def best(self, turns: int, count: int) -> list[int]:
        ranking = self.ranking
        ranking.begin(0, self._count, turns, MAX_PLACES)
        ranking.consider(ranking.words, 0, self._count, 100)
        if ranking.price(0) == 0:
            return list(ranking.leaders())[1 : 2 * count : 2]
        self._fill_pool()
        if turns == 2:
            self._consider_dictionary()
            return list(ranking.leaders())[1 : 2 * count : 2]
        ranking.consider(ranking.pool, self._pool_start, POOL_SIZE, 100 if self._count > 400 else 0)
        leaders = ranking.leaders()
        best, best_guess = NO_BOUND, leaders[1]
        self._limit = P["budget"]
        for at in range(0, len(leaders), 2):
            if best < LOSS:
                if at >= 2 * P["root"] or ranking.work > P["budget"]:
                    break
            elif ranking.work > P["rescue"]:
                break
            else:
                self._limit = P["rescue"]
            cost = self.play_first(leaders[at + 1], turns, best)
            if cost < best:
                best, best_guess = cost, leaders[at + 1]
        self.cost = best
        others = [guess for guess in list(leaders)[1 : 2 * count : 2] if guess != best_guess]
        return ([best_guess] + others)[:count]

    def play_first(self, guess: int, turns: int, bound: int) -> int:
        cost = self._heaviest - self.ranking.weights[guess >> 25]
        if self._total <= CAPACITY:
            return self._play(guess, 0, self._count, turns, POOL_SIZE, cost, bound)
        batches = 2
        while self._total > batches * CAPACITY * 2 // 3 and batches < 256:
            batches *= 2
        for batch in range(batches):
            if cost < bound:
                count = self._gather(1, guess, batch, batches - 1)
                cost = self._play(guess, 0, count, turns, POOL_SIZE, cost, bound)
        return cost

    def _play(
        self, guess: int, start: int, end: int, turns: int, pool_end: int, cost: int, bound: int
    ) -> int:
        ranking, feedbacks = self.ranking, self._feedbacks
        score_all(guess, ranking.words, start, end, feedbacks)
        cost += sort_groups(feedbacks, ranking.words, start, end, ranking.weights)
        ranking.work += _NODE_WORK // 2 + 6 * (end - start)
        while cost < bound:
            group = next_group(feedbacks, start, end, 3)
            if not group:
                break
            first = group & 4095
            start = first + (group >> 12)
            self._rows.append((guess, feedbacks[first]))
            cost += self._solve(first, start, turns - 1, pool_end, bound - cost)
            self._rows.pop()
        return cost

    def _solve(self, start: int, end: int, turns: int, pool_end: int, bound: int) -> int:
        ranking = self.ranking
        ranking.work += _NODE_WORK
        heaviest = ranking.weights[ranking.words[start] >> 25]
        places = P["kids"] if end - start > 6 and turns > 2 else 1
        ranking.begin(start, end, turns, places)
        ranking.consider(ranking.words, start, end, P["own"])
        if ranking.price(0) > heaviest * (1 if turns == 2 else UNIT):
            if self._hard:
                guess, feedback = self._rows[-1]
                pool_end = keep_legal_words(
                    ranking.pool, self._pool_start, pool_end, guess, feedback
                )
                ranking.work += pool_end - self._pool_start
            ranking.consider(ranking.pool, self._pool_start, pool_end, P["short"])
        elif turns > 2 and ranking.price(0) <= UNIT:
            return ranking.price(0) // UNIT
        best = self._best_of_leaders(start, end, turns, pool_end, bound, heaviest)
        if best >= LOSS and ranking.work < self._limit:
            self._reorder(start, end)
            ranking.begin(start, end, turns, P["kid_rescue"] if turns > 2 else 1)
            ranking.consider(ranking.words, start, end, P["own"])
            self._consider_dictionary() if self._pool_start == 0 else ranking.consider(
                ranking.pool, self._pool_start, pool_end
            )
            best = min(
                best, self._best_of_leaders(start, end, turns, pool_end, min(best, bound), heaviest)
            )
        return best

    def _best_of_leaders(self, start, end, turns, pool_end, bound, heaviest):
        ranking = self.ranking
        if turns == 2:
            price = ranking.price(0)
            return price // LOST * LOSS + price % LOST
        leaders = ranking.leaders()
        best = NO_BOUND
        for at in range(1, len(leaders), 2):
            guess = leaders[at]
            cost = heaviest - ranking.weights[guess >> 25]
            best = min(best, self._play(guess, start, end, turns, pool_end, cost, min(best, bound)))
        return best

    def _gather(self, stride: int, guess: int = 0, feedback: int = 0, mask: int = 0) -> int:
        """Load every `stride`-th candidate, or only those whose feedback under `mask` is given."""
        loaded = skip = 0
        for count in self._candidates.blocks(self._tiers):
            if mask:
                count = self._candidates.keep_scoring(count, guess, feedback, mask)
            count = min(count, skip + (CAPACITY - loaded) * stride)
            loaded = copy_spaced(self._pack.block, skip, count, stride, self.ranking.words, loaded)
            skip = (skip - count) % stride
            self.ranking.work += _BLOCK_WORK
        return loaded

    def _reorder(self, start: int, end: int) -> None:
        self._feedbacks[start:end] = bytes(end - start)
        sort_groups(self._feedbacks, self.ranking.words, start, end, self.ranking.weights)

    def _dictionary(self) -> Iterator[int]:
        """Put the words that may be suggested in `pack.block`, a block at a time; yield how many."""
        pack = self._pack
        for tier in pack.tiers:
            if not tier.blocked:
                for block in tier.blocks:
                    count = self._candidates.drop_refused(pack.read_block(block))
                    if self._hard:
                        for guess, feedback in self._rows:
                            count = keep_legal_words(pack.block, 0, count, guess, feedback)
                    self.ranking.work += _BLOCK_WORK
                    yield count

    def _fill_pool(self) -> None:
        ranking = self.ranking
        vacant = POOL_SIZE
        for count in self._dictionary():
            vacant = ranking.shortlist(self._pack.block, 0, count, ranking.pool, POOL_SIZE, vacant)
        self._pool_start = vacant

    def _consider_dictionary(self) -> None:
        for count in self._dictionary():
            self.ranking.consider(self._pack.block, 0, count)

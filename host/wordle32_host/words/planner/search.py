"""Branch and bound over the most promising moves of each position."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordle32.rules import MAX_TURNS
from wordle32_host.words.planner.kernels import GUESS, Costs, Words, cheapest_moves, split
from wordle32_host.words.planner.lexicon import ANSWER, RARE, Lexicon
from wordle32_host.words.planner.prices import Prices, prices

UNBOUNDED = 1 << 62
WORK_PER_STEP = 4000
"""Work is counted in guess/answer pairs scored. A step in Python takes as long as this many."""
NEGLIGIBLE = GUESS // 1000
"""A gain in the mean of a position that is not worth looking for."""

EQUAL_PENALTY = 1 << 17
"""With equal weights, no saving of guesses makes up for a lost game."""
WEIGHTED_PENALTY = 64
"""With weights, the rarest words must not dictate how the common ones are played."""

# For graded lists. Each of these outweighs whatever the one before it could save.
RARE_PENALTY = 16
RARE_GUESS = 2 * RARE_PENALTY
"""The toll on each game that is offered a rare word."""
FAMILIAR_PENALTY = 1 << 25
GRAVITY = np.array([8, 1, 0])
"""By rank, how many times FAMILIAR_PENALTY the loss of a graded list's word costs."""
HEAT_PENALTY = 4
"""While a graded list's openers are compared. Most losses are saved later, and cheaply."""


class Width(NamedTuple):
    """How many moves to try in a position."""

    usual: int
    losing: int
    """As long as all those tried lose a game."""


class Position(NamedTuple):
    candidates: Words
    pool: Words
    """The words to choose a guess from, besides the candidates."""
    turns: int
    demands: frozenset[int] = frozenset()
    """What hard mode asks of that guess."""


@dataclass(frozen=True)
class Line:
    """A way to play a position to the end."""

    guess: int
    cost: int
    """Weight times guesses, summed over the candidates, with a penalty for each lost."""
    lost: int
    """How many times the game's penalty it pays for the candidates that it finds too late."""
    replies: dict[int, "Line"]
    """By feedback. Left out where guessing a candidate is provably best."""

    def with_reply(self, feedback: int, new: "Line") -> "Line":
        old = self.replies[feedback]
        cost, lost = self.cost + new.cost - old.cost, self.lost + new.lost - old.lost
        return Line(self.guess, cost, lost, {**self.replies, feedback: new})


@dataclass(frozen=True)
class Game:
    lexicon: Lexicon
    hard: bool
    is_heat: bool = False

    @property
    def saves_familiar(self) -> bool:
        """Whether a familiar word is saved at any price, even that of a rare guess."""
        return self.lexicon.is_graded and not self.is_heat

    @property
    def penalty(self) -> int:
        """What a lost game costs, in guesses."""
        if self.lexicon.is_graded:
            return HEAT_PENALTY if self.is_heat else FAMILIAR_PENALTY
        return WEIGHTED_PENALTY if self.lexicon.is_weighted else EQUAL_PENALTY

    @cached_property
    def _penalties(self) -> tuple[int, ...]:
        if not self.saves_familiar:
            return (self.penalty,) * len(GRAVITY)
        return tuple(times * self.penalty or RARE_PENALTY for times in GRAVITY.tolist())

    def stakes(self, words: Words) -> Costs:
        """What losing each of these words adds to a line's `lost`."""
        gravity = GRAVITY[self.lexicon.ranks[words]] if self.saves_familiar else 1
        return self.lexicon.weights[words] * gravity

    def least_stakes(self, position: Position) -> list[int]:
        """The least that a lost familiar word adds there, and then a lost answer, if any fits."""
        stakes, ranks = self.stakes(position.candidates), self.lexicon.ranks[position.candidates]
        kinds = stakes[ranks != RARE], stakes[ranks == ANSWER]
        return [int(kind.min()) for kind in kinds if len(kind)]

    def after(self, position: Position, guess: int, feedback: int, left: Words) -> Position:
        demands = position.demands
        if self.hard:
            demands |= self.lexicon.demands(guess, feedback)
        return Position(left, position.pool, position.turns - 1, demands)

    def outcomes(self, position: Position, guess: int) -> dict[int, Position]:
        feedbacks = self.lexicon.table[position.candidates, guess]
        return {
            feedback: self.after(
                position, guess, feedback, position.candidates[feedbacks == feedback]
            )
            for feedback in np.unique(feedbacks).tolist()
        }

    def prices(self, turns: int) -> Prices:
        return prices(turns, self.hard, self._penalties)

    def weight(self, position: Position) -> int:
        return int(self.lexicon.weights[position.candidates].sum())

    def ideal_cost(self, position: Position) -> int:
        """The cost if the likeliest candidate tells all the others apart. None can be lower."""
        likeliest = int(self.lexicon.weights[position.candidates[0]])
        return GUESS * (2 * self.weight(position) - likeliest)


class Search:
    """Tries several moves a position until its work is used up, then finishes with one each.

    The methods that take a `bound` return None unless they find a line that costs less.
    """

    def __init__(self, game: Game, width: Width, allowance: int) -> None:
        self.game = game
        self.width = width
        self.allowance = allowance
        self.work = 0
        self._lines: dict[object, Line] = {}
        self._failed_bounds: dict[object, int] = {}

    @property
    def spent(self) -> bool:
        return self.work >= self.allowance

    def solve(self, position: Position, bound: int = UNBOUNDED) -> Line | None:
        """Choose a move for a position with two turns or more."""
        key = position.candidates.tobytes(), position.turns, position.demands
        if line := self._lines.get(key):
            return line if line.cost < bound else None
        if bound <= self._failed_bounds.get(key, 0):
            return None
        legal = self.game.lexicon.meeting(position.demands, position.pool)
        if line := self._choose(position._replace(pool=legal), bound):
            self._lines[key] = line
        else:
            self._failed_bounds[key] = bound
        return line

    def play(self, position: Position, guess: int, bound: int) -> Line | None:
        """Play the given move in a position with three turns or more."""
        self.work += WORK_PER_STEP + len(position.candidates)
        least, sure, _ = self.game.prices(position.turns - 1)
        cost, ordered, unsettled = split(
            self.game.lexicon.facts(), position.candidates, guess, least, sure
        )
        if cost >= bound:
            return None
        replies = {}
        # The largest group is the likeliest to break the bound.
        for feedback, start, end, floor in sorted(unsettled.tolist(), key=lambda g: g[1] - g[2]):
            cost -= floor
            outcome = self.game.after(position, guess, feedback, ordered[start:end])
            reply = self.solve(outcome, bound - cost)
            if reply is None:
                return None
            replies[feedback] = reply
            cost += reply.cost
        return Line(guess, cost, sum(reply.lost for reply in replies.values()), replies)

    def open_with(self, position: Position, guess: int) -> Line:
        line = self.play(position, guess, UNBOUNDED)
        assert line is not None, "without a bound there is always a line"
        return line

    def improve(self, position: Position, line: Line) -> Line:
        """Keep the line's first move, and look for better replies while work is left."""
        outcomes = self.game.outcomes(position, line.guess)
        replies = sorted(line.replies.items(), key=lambda item: -item[1].cost)
        if self.game.saves_familiar:  # Losses would take all the work, and have their own.
            replies.sort(key=lambda item: item[1].lost > 0)
        for feedback, old in replies:
            if not self.spent and (new := self.solve(outcomes[feedback], old.cost)):
                line = line.with_reply(feedback, new)
        return line

    def mend(self, position: Position, line: Line) -> Line:
        """Replace the replies that lose heavily, smallest first, and stop at one that resists."""
        outcomes = self.game.outcomes(position, line.guess)
        for feedback in sorted(line.replies, key=lambda f: len(outcomes[f].candidates)):
            all_won = MAX_TURNS * GUESS * self.game.weight(outcomes[feedback])
            if line.replies[feedback].cost > all_won:
                if self.spent or not (new := self.solve(outcomes[feedback], all_won)):
                    break
                line = line.with_reply(feedback, new)
        return line

    def rank(
        self,
        position: Position,
        count: int,
        extra: Costs,
        limit: int = UNBOUNDED,
        rare: bool = False,
    ) -> tuple[Words, Costs]:
        """The cheapest moves and their prices: the familiar ones, or candidates and `rare` ones."""
        lexicon, pool = self.game.lexicon, position.pool
        if rare:
            pool = pool[np.searchsorted(pool, lexicon.familiar) :]
        moves, prices, work = cheapest_moves(
            lexicon.facts(rare), position.candidates, pool, extra, limit, count
        )
        self.work += WORK_PER_STEP + work
        return moves, prices

    def _choose(self, position: Position, bound: int) -> Line | None:
        """A familiar move, unless a rare one saves a familiar word."""
        choose = self._last_but_one if position.turns == 2 else self._try_moves
        best = choose(position, bound, False)
        if not self.game.saves_familiar or self.spent or (best and not best.lost):
            return best
        toll = RARE_GUESS * GUESS * self.game.weight(position)
        if best:  # Fewer guesses or tolls are no reason to replace it.
            bound = best.lost * self.game.penalty * GUESS
        if bound > toll and (line := choose(position, bound - toll, True)):
            return replace(line, cost=line.cost + toll)
        return best

    def _last_but_one(self, position: Position, bound: int, rare: bool) -> Line | None:
        """With two turns, only the heaviest word of each group is found: prices are exact."""
        moves, prices = self.rank(position, 1, self.game.prices(2).least, bound, rare)
        if not len(moves):
            return None
        guess, cost = int(moves[0]), int(prices[0])
        lexicon = self.game.lexicon
        _, firsts = np.unique(lexicon.table[position.candidates, guess], return_index=True)
        lost = self.game.stakes(np.delete(position.candidates, firsts)).sum()
        return Line(guess, cost, int(lost), {})

    def _try_moves(self, position: Position, bound: int, rare: bool) -> Line | None:
        weight = self.game.weight(position)
        # Any sound line takes under four guesses a word, so only losses break a looser bound.
        sound = GUESS * (FAMILIAR_PENALTY // 2 if self.game.saves_familiar else 4 * weight)
        best = None
        for tried, guess in enumerate(self._promising(position, bound, rare)):
            losing = best.lost if best else bound > sound
            if tried >= self.width.usual and not losing:
                break
            if line := self.play(position, guess, bound):
                best, bound = line, line.cost - NEGLIGIBLE * weight
            if self.spent:
                break
        return best

    def _promising(self, position: Position, bound: int, rare: bool) -> list[int]:
        # A move's likely extras overstate its least by no more than the ratio used here, so
        # one priced over the limit cannot beat the bound.
        least, _, likely = self.game.prices(position.turns)
        last = len(position.candidates) - 1
        overstated = int((likely[..., last] - least[..., last]).max())
        ideal = self.game.ideal_cost(position)
        limit = min(bound + (bound - ideal) * overstated // GUESS + 1, UNBOUNDED)
        moves: list[int] = self.rank(position, self.width.losing, likely, limit, rare)[0].tolist()
        return [move for move in moves if move >= self.game.lexicon.familiar] if rare else moves

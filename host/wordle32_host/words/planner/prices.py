"""What the words that share a feedback cost, beyond the two guesses that any of them takes.

Each table is `extra[rank of the word, greens in the feedback, heavier words that share it]`.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from wordle32.rules import WORD_LENGTH
from wordle32_host.words.planner.kernels import GUESS, Costs
from wordle32_host.words.planner.lexicon import MAX_WORDS

IMPOSSIBLE = 1 << 40
FAMILY = WORD_LENGTH - 1
"""With this many greens, hard mode leaves no way to test two words at once."""

# By number of greens, what each doubling of a group adds to the likely price. In hard mode
# greens narrow the choice of later guesses.
SLOPES = (32, 32, 32, 32, 32, 0)
HARD_SLOPES = (32, 32, 64, 128, 0, 0)
EIGHT_LOG2 = np.array([(max(k, 1) ** 8).bit_length() - 1 for k in range(MAX_WORDS)], np.int64)


class Prices(NamedTuple):
    least: Costs
    sure: Costs
    """What can be had with no search and no loss."""
    likely: Costs


@cache
def prices(turns: int, hard: bool, penalties: tuple[int, ...]) -> Prices:
    """The tables for a move made with `turns` left, itself included. Each rank has a penalty."""
    by_rank = [_prices_of_rank(turns, hard, penalty) for penalty in penalties]
    return Prices(*map(np.stack, zip(*by_rank, strict=True)))


def _prices_of_rank(turns: int, hard: bool, penalty: int) -> Prices:
    ahead = np.tile(np.arange(MAX_WORDS, dtype=np.int64), (WORD_LENGTH + 1, 1))
    # Guessing a group's words one by one, heaviest first, until the turns run out.
    in_time = ahead < turns - 1
    one_by_one = GUESS * np.where(in_time, ahead, turns - 1 + penalty)
    no_better_way = ahead < 2
    if hard:
        no_better_way[FAMILY] = True
    least = np.where(no_better_way, one_by_one, one_by_one[0, 1])
    sure = np.where(no_better_way & in_time, one_by_one, IMPOSSIBLE)
    likely = least + np.outer(HARD_SLOPES if hard else SLOPES, EIGHT_LOG2) // 8
    return Prices(least, sure, likely)

"""The long search, for the rare position in which every promising guess can lose a game."""

from __future__ import annotations

from .compat import const
from .playout import LOSS
from .ranking import MAX_PLACES, WARY
from .workspace import POOL_SIZE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .playout import Playout

_FEW = const(100)
_MOST_WORK = const(40_000_000)
_WORK_PER_WORD = const(500_000)


def find_sure_win(playout: Playout, turns: int, best: int) -> int:
    """Go through the words, least risky first, for a guess that loses nothing; else keep `best`."""
    ranking = playout.ranking
    patience = 900_000 + 3600 * playout.total  # for one guess
    stop = ranking.work + min(_MOST_WORK, _WORK_PER_WORD * playout.total)
    bound, least = LOSS, 0
    while ranking.work < stop:
        playout.gather()
        ranking.begin(0, playout.count, WARY, MAX_PLACES, least)
        playout.fill_pool()
        if playout.count > _FEW:
            ranking.consider(playout.pool, playout.pool_start, POOL_SIZE)
        else:  # a family's saving word often has letters that look poor
            for block in playout.dictionary():
                if (size := playout.read_guesses(block)) >= 0:
                    ranking.consider(playout.pack.block, 0, size)
        leaders = ranking.leaders()
        if not leaders:
            break
        least = leaders[-2] + 1
        for at in range(1, len(leaders), 2):
            if ranking.work < stop:
                playout.work_limit = ranking.work + patience
                cost = playout.cost(leaders[at], turns, bound)
                if cost < bound:
                    bound, best = cost, leaders[at]
                    stop = min(stop, ranking.work + 2 * patience)  # a little longer, for a cheaper
    return best

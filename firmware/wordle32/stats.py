"""Statistics: tallies of unaided, hinted, daily and real games, and the wins in the other kinds.

The state holds only lists of counts, in the order in which they are saved. This names them.
"""

from __future__ import annotations

from collections import namedtuple

from .compat import const
from .game import DAILY, KINDS, SECRET
from .rules import MAX_TURNS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .game import Game, Puzzle
    from .state import State

# A tally's counts, from its start.
_PLAYED = const(0)
_STREAK = const(1)
_BEST_STREAK = const(2)
_WINS = const(3)  # in one guess, in two...
# Only the dailies' has these. Days count from 1.
_LAST_DAY = const(9)  # the latest that was finished
_STREAK_DAY = const(10)  # the same, but for any that was known to be played ahead of its time
_RUNS = const(11)  # the first and the last day of the latest runs of days won; or zeros
# Where each part of the statistics starts.
_PLAIN = const(0)
_HINTED = const(9)
_OTHERS = const(18)  # played and won, for each kind that is not classic
_OTHER_KINDS = [kind.name for kind in KINDS if not kind.classic]

Tally = namedtuple("Tally", "played won streak best_streak distribution")


def tally(counts: list[int], hinted: bool = False) -> Tally:
    own = counts[_HINTED if hinted else _PLAIN :]
    wins = own[_WINS : _WINS + MAX_TURNS]
    return Tally(own[_PLAYED], sum(wins), own[_STREAK], own[_BEST_STREAK], wins)


def daily_tally(state: State) -> Tally:
    """Once a day has been missed there is no streak, though only a known date can show that."""
    counts = list(state.daily_counts)
    if state.today and (today := _day(state.today)) != counts[_STREAK_DAY]:
        counts[_STREAK] = _run_with(counts, today) or _run_with(counts, today - 1)
    return tally(counts)


def real_tally(state: State) -> Tally:
    """Of solver rounds and pasted grids, with the one in hand if it is finished."""
    round_, counts = state.round, state.real_counts
    return tally(with_round(counts, round_) if round_ and round_.awaits_entry() else counts)


def may_have_finished(state: State, date: int) -> bool:
    """That date's daily, with some pack."""
    return _day(date) <= state.daily_counts[_LAST_DAY]


def other_kinds(counts: list[int]) -> list[tuple[str, int, int]]:
    """The name of each, with its games played and won."""
    starts = range(_OTHERS, len(counts), 2)
    return [(name, counts[start], counts[start + 1]) for name, start in zip(_OTHER_KINDS, starts)]


def count_game(state: State, game: Game) -> None:
    """Add one that has just ended to a draft of the state."""
    if game.rules is DAILY:
        state.daily_counts = with_daily(state.daily_counts, game, state.today)
    if not game.has_begun() or game.rules is SECRET:
        return
    if game.rules.classic:
        state.counts = _with_result(state.counts, _HINTED if game.hinted else _PLAIN, game)
    else:
        start, state.counts = _OTHERS + 2 * _OTHER_KINDS.index(game.kind), list(state.counts)
        state.counts[start] += 1
        state.counts[start + 1] += game.is_won_in_time()


def with_round(before: list[int], round_: Puzzle) -> list[int]:
    return _with_result(before, 0, round_) if round_.rules.classic else before


def with_daily(before: list[int], game: Game, today: int) -> list[int]:
    """Days may be played in any order, and once with each pack."""
    counts, day = _with_result(before, 0, game), _day(game.number)
    if game.is_won_in_time():
        counts[_RUNS:] = _runs_with(counts[_RUNS:], day)
    counts[_LAST_DAY] = max(day, counts[_LAST_DAY])
    if game.number == today or (day > counts[_STREAK_DAY] and not 0 < today < game.number):
        counts[_STREAK_DAY] = day
    counts[_STREAK] = _run_with(counts, counts[_STREAK_DAY])
    counts[_BEST_STREAK] = max(before[_BEST_STREAK], _run_with(counts, day))
    return counts


def _runs_with(ends: list[int], day: int) -> list[int]:
    """The day joins the runs that it touches. If it touches none, the earliest may have to go."""
    first, last, runs = day, day, []
    for at in range(0, len(ends), 2):
        if ends[at] and ends[at] - 1 <= day <= ends[at + 1] + 1:
            first, last = min(first, ends[at]), max(last, ends[at + 1])
        else:
            runs.append((ends[at], ends[at + 1]))
    runs += [(first, last), (0, 0)]
    return [end for run in sorted(runs) for end in run][-len(ends) :]


def _run_with(counts: list[int], day: int) -> int:
    """Its length, or 0 if that day was not won."""
    for at in range(_RUNS, len(counts), 2):
        if 0 < counts[at] <= day <= counts[at + 1]:
            return counts[at + 1] - counts[at] + 1
    return 0


def _with_result(before: list[int], start: int, game: Puzzle) -> list[int]:
    counts, won = list(before), game.is_won_in_time()
    streak = counts[start + _STREAK] + 1 if won else 0
    counts[start + _PLAYED] += 1
    counts[start + _STREAK] = streak
    counts[start + _BEST_STREAK] = max(streak, counts[start + _BEST_STREAK])
    if won:
        counts[start + _WINS + len(game.guesses) - 1] += 1
    return counts


def _day(date: int) -> int:
    from .daily import day_number

    return day_number(date) + 1

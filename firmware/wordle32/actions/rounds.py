"""Solver rounds: the rows of a game that is played elsewhere."""

from __future__ import annotations

from ..compat import const, copy
from ..errors import InputError, RefusedError
from ..game import WORDLE, Round, kind_named
from ..player import seen_before
from ..rules import SOLVED, check_hard_mode
from .advice import advised, check, commit, commit_round

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..coach.slips import Slip
    from ..game import Step
    from ..player import Player
    from ..state import State

_DRAW_LOTS = const(("random", "distinct"))
_MAX_REFUSED = const(50)
_ROOM_FOR_ROWS = const(96)  # where a row takes 4, and 1 for each board


def new_round(player: Player, kind: str = WORDLE.name) -> None:
    state, rules = player.draft(), kind_named(kind)
    if rules.name != kind or not rules.has_round:
        raise InputError(f"There is no solver round of {kind}.")
    state.solving, state.seed = True, player.new_seed()
    commit_round(player, state, _next_round(player, state, kind))


def new_grid(player: Player, rows: int, hard: bool, feedbacks: list[int]) -> Round:
    """A round for a share grid of so many `rows`, which gives each word its feedback."""
    state = player.draft()
    round_ = _next_round(player, state, WORDLE.name)
    state.solving, round_.grid_rows, round_.grid_hard = True, rows, hard
    return commit_round(player, state, _with_grid_rows(round_, feedbacks))


def add_grid_rows(player: Player, feedbacks: list[int]) -> Round:
    return commit_round(player, player.draft(), _with_grid_rows(open_round(player), feedbacks))


def report(player: Player, word: int, feedbacks: list[int]) -> Round:
    """A row, with a feedback for each unsolved board.

    With none, it comes from the share grid; or else the word is pending until it is reported.
    """
    state, before = player.draft(), open_round(player)
    if state.in_hard_mode():
        check_hard_mode(word, before.boards[0], state.pack.alphabet.letters)
    turn = len(before.guesses)
    feedbacks = feedbacks or before.grid[turn : turn + 1]
    if not feedbacks:
        state.round = _with_pending(before, word)
        player.state = state
        return state.round
    after = _with_row(before, word, feedbacks)
    after.date = state.today or before.date
    if after.grid_rows and after.awaits_entry():
        player.make_room("actions.record")
        from .record import is_recent

        after.is_entered = is_recent(player, after)
    return _commit_rows(player, state, after, before.open_boards())


def fix(player: Player, row: int, word: int | None, feedbacks: list[int]) -> Round:
    """Change the word or the feedback of one row, from 1, and keep the others.

    Hard mode has no say: these rows have been played.
    """
    state, round_ = player.draft(), _round(player)
    player.solver_for(state, "coach.slips", puzzle=round_)
    from ..coach.slips import with_row_changed

    return _mend(player, state, with_row_changed(round_.steps, row, word, feedbacks))


def take_slip(player: Player, slip: Slip) -> Round:
    """One of the round's, or of the ConflictError that refused its next row, which is added."""
    return _mend(player, player.draft(), slip.steps)


def refuse(player: Player, word: int) -> Round:
    """Leave out a word that the game played elsewhere does not accept."""
    return commit_round(player, player.draft(), _without_word(open_round(player), word))


def undo(player: Player) -> int:
    """Take back a pending word, or else the last row or refusal. Returns its word."""
    state, round_ = player.draft(), _round(player)
    if round_.pending is not None:
        word, earlier = round_.pending, _with_pending(round_, None)
    elif round_.steps:
        word, earlier = round_.steps[-1][0], round_.with_steps(round_.steps[:-1])
    else:
        raise InputError("There is nothing to undo.")
    _commit_rows(player, state, earlier, ())
    return word


def bring_back_round(player: Player) -> None:
    """The unfinished one that the round in play has replaced."""
    if not (replaced := _round(player).replaced):
        raise InputError("There is no round to go back to.")
    commit_round(player, player.draft(), replaced.with_steps(replaced.steps))


def resume(player: Player, solving: bool) -> None:
    """Turn to the round, or to the game. Neither ends the other."""
    state = player.draft()
    if solving and not state.round:
        raise RefusedError("There is no solver round to go back to.", "no round")
    state.solving = solving
    commit(player, state)


def open_round(player: Player) -> Round:
    """The round in play, if it can take another row."""
    round_ = player.state.puzzle
    if not isinstance(round_, Round):
        raise RefusedError("No solver round is being played.", "no round")
    if round_.is_over():
        raise RefusedError("This round is solved.", "solved")
    return round_


def meant_word(player: Player) -> int:
    """The word that feedback with no word is about: the pending one, or the suggestion."""
    round_ = open_round(player)
    if round_.pending is not None:
        return round_.pending
    # After a reset the search is made again. Cut short, or by lot, it may find another word.
    advice = round_.advice
    if not advice and player.state.strategy not in _DRAW_LOTS:
        advice = advised(player, player.state, round_).advice
    if not (advice and advice.suggest) or player.pulse.hurried:
        raise InputError("No word was suggested. Type the word you played, then its feedback.")
    return int(advice.suggest[0])


def _next_round(player: Player, state: State, kind: str) -> Round:
    player.enter_round(state)
    round_, last = Round(kind, []), state.round
    if last and not last.is_entered:
        round_.replaced = last if last.guesses else last.replaced
    return round_


def _round(player: Player) -> Round:
    round_ = player.state.puzzle
    if not isinstance(round_, Round):
        raise RefusedError("A guess in a practice game stands.", "not a round")
    return round_


def _mend(player: Player, state: State, steps: list[Step]) -> Round:
    before = _round(player)
    after = before.with_steps(steps)
    if len(steps) == len(before.steps) and not after.is_over():
        after.pending = before.pending
    return _commit_rows(player, state, after, range(len(after.boards)))


def _commit_rows(player: Player, state: State, round_: Round, to_check: Sequence[int]) -> Round:
    """For the round in play with other rows, which may solve it, or make it unsolved."""
    state.seen = seen_before(state, _round(player))
    for board in to_check:
        check(player, state, round_, board)
    state.round = advised(player, state, round_)
    if state.seen and (answer := round_.answer()) is not None:
        from ..seen import with_answer

        state.seen = with_answer(state.pack, state.seen, answer, player.pulse)
    player.state = state
    return state.round


def _with_row(round_: Round, word: int, feedbacks: list[int]) -> Round:
    if len(feedbacks) != len(round_.open_boards()):
        raise InputError("A row has one feedback for each unsolved board.")
    most_rows = _ROOM_FOR_ROWS // (4 + len(round_.boards))
    if len(round_.guesses) >= most_rows:
        raise RefusedError(f"A round holds at most {most_rows} rows.", "full")
    return round_.with_steps(round_.steps + [(word, feedbacks)])


def _without_word(round_: Round, word: int) -> Round:
    """For a word that the game played elsewhere has refused."""
    if len(round_.refused) >= _MAX_REFUSED:
        raise InputError(f"That game has refused {_MAX_REFUSED} words. Try another word list.")
    if word in round_.guesses:
        raise InputError("That word has been played already, so the game knows it.")
    return round_.with_steps(
        round_.steps if word in round_.refused else round_.steps + [(word, [])]
    )


def _with_pending(round_: Round, word: int | None) -> Round:
    other = copy(round_)
    other.pending = word
    return other


def _with_grid_rows(round_: Round, feedbacks: list[int]) -> Round:
    other = copy(round_)
    other.grid = grid = round_.grid + feedbacks
    if len(grid) > round_.grid_rows or SOLVED in grid[:-1]:
        raise InputError("That is more rows than this grid has.")
    if SOLVED in grid:
        other.grid_rows = len(grid)
    return other

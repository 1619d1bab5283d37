"""What the coach can say of the game or the round in hand."""

from __future__ import annotations

from ..compat import const, copy
from ..errors import RefusedError
from ..game import Round

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..coach.hints import Hint
    from ..coach.review import Move, Review
    from ..game import Puzzle
    from ..player import Player
    from ..solver.candidates import Candidates
    from ..state import State

_LAST_HINT = const(3)


def hint(player: Player, board: int | None = None) -> Hint:
    """A little more each time, its letter about `board`. A practice game is then counted apart."""
    state = player.draft()
    puzzle = copy(state.puzzle)
    if puzzle.is_over():
        raise RefusedError("This game is over.", "no hint")
    puzzle.hint_step = min(puzzle.hint_step + 1, _LAST_HINT)
    best = []
    if puzzle.hint_step == _LAST_HINT:  # first, since making room for a search may drop the hints
        from .advice import advice_for

        best = advice_for(player, state, puzzle, "best")[0].suggest
    solver = player.solver_for(state, "coach.hints", puzzle=puzzle)
    from ..coach import hints

    if puzzle.hint_step == 1:
        hint = hints.count_hint(solver, puzzle.boards, puzzle.refused)
    elif puzzle.hint_step == 2:
        hint = hints.letter_hint(solver, puzzle.boards[_open(puzzle, board)], puzzle.refused)
    else:
        hint = hints.guess_hint(solver, best)
    if isinstance(puzzle, Round):
        state.round = puzzle
    else:
        state.game, puzzle.hinted = puzzle, True
    player.state = state
    return hint


def words_left(player: Player, board: int | None = None) -> tuple[int, Candidates]:
    """That board if it is unsolved, or else the first that is; and the words that fit it.

    Read them before the next action. In a game that is being played, this counts as a hint.
    """
    state = player.draft()
    puzzle = state.puzzle
    board = _open(puzzle, board)
    solver = player.solver_for(state, puzzle=puzzle)
    found = board, solver.select(puzzle.boards[board], puzzle.refused)
    if not (state.solving or puzzle.is_over()):
        state.game = copy(state.game)
        state.game.hinted = True
        player.state = state
    return found


def first_words_left(
    player: Player, most: int, board: int | None = None
) -> tuple[int, list[tuple[int, bool]]]:
    """How many fit, and the likeliest, each with whether it is a past answer."""
    _, candidates = words_left(player, board)
    return candidates.left(), [word for _, word in zip(range(most), candidates.marked_words())]


def review(
    player: Player,
    board: int | None = None,
    show: Callable[[Move], object] | None = None,
    recalled: State | None = None,
) -> Review:
    """Of all boards together, or of one as if it had been alone. `recalled` is an earlier game."""
    state = recalled or player.draft()
    puzzle = state.puzzle
    if not (state.solving or puzzle.is_over()):
        raise RefusedError("A review would spoil this game.", "spoiler")
    first, last = (0, len(puzzle.boards)) if board is None else (board, board + 1)
    answers = () if state.solving else state.game.answers[first:last]
    solver = player.solver_for(state, "coach.review", puzzle=puzzle)
    from ..coach.review import review

    boards, hard, rules = puzzle.boards[first:last], state.in_hard_mode(), puzzle.rules
    return review(solver, boards, hard, rules.given, answers, show, rules.turns)


def _open(puzzle: Puzzle, board: int | None) -> int:
    unsolved = puzzle.open_boards() or [0]
    return board if board is not None and board in unsolved else unsolved[0]

"""The thinking that Absurdle, Dordle and Quordle need, from the `analysis` package."""

from __future__ import annotations

from ..compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..game import Game
    from ..puzzle import Puzzle
    from ..round import Round
    from ..session import Reply, Session
    from ..solver import Advice


def advise_variant(session: Session, puzzle: Puzzle, refused: list[int]) -> Advice:
    if puzzle.kind == "absurdle":
        from ..analysis import dodge

        return dodge.advise(session.solver, puzzle.boards[0], refused)
    from ..analysis import boards

    return boards.advise(session.solver, puzzle.boards, refused)


def count_boards(session: Session, round_: Round) -> list[Reply]:
    """The words left on each board; none on a solved one."""
    counts = [{"left": 0, "likely": 0} for _ in round_.boards]
    for board in round_.open_boards():
        candidates = session.solver.select(round_.boards[board], round_.refused)
        counts[board] = {"left": candidates.left(), "likely": candidates.likely()}
    return counts


def dodge_guess(session: Session, game: Game, word: int) -> int:
    """An answer that fits the rows so far and gives `word` the least helpful feedback."""
    from ..analysis.dodge import dodge

    rows = game.boards[0]
    if not session.solver.select(rows).likely():  # the pack was replaced in mid-game
        return game.answers[0]
    return next(session.solver.select(rows + [(word, dodge(session.solver, rows, word))]).words())

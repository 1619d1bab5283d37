"""Choose the opener by searching ever fewer of them ever more widely."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wordle32.rules import MAX_TURNS
from wordle32_host.words.planner.kernels import GUESS, Words
from wordle32_host.words.planner.search import UNBOUNDED, Game, Line, Position, Search, Width

MILLION = 1_000_000
GREEDY = Width(1, 1)


class Heat(NamedTuple):
    openers: int
    task: Callable[[Search, Position, Line], Line]
    width: Width
    work: int
    stride: int = 1
    """Guesses come from the candidates and from one in this many of the other words."""
    loss: int | None = None
    """Guesses charged for a loss when ranking the openers, since a later heat may mend it."""


HEATS = (
    Heat(80, Search.improve, GREEDY, 250 * MILLION, stride=6, loss=1),
    Heat(24, Search.improve, Width(3, 12), 350 * MILLION, stride=2, loss=4),
    Heat(8, Search.mend, Width(2, 40), 700 * MILLION),
    Heat(8, Search.improve, Width(12, 48), 500 * MILLION),
)
FINAL_WIDTHS = (2, 8, 32, 160)
FINAL_WORK = 800 * MILLION
RESCUE_WIDTHS = (Width(2, 16), Width(1, 48), Width(1, 160))
RESCUE_WORK = 500 * MILLION
STEPS = len(HEATS) + len(FINAL_WIDTHS)


def rank_openers(game: Game) -> Words:
    """Order the familiar words by how well it splits the likely answers."""
    everything = np.arange(len(game.lexicon.words), dtype=np.uint16)
    start = Position(game.lexicon.likely, everything, MAX_TURNS)
    search = Search(game, GREEDY, UNBOUNDED)
    return search.rank(start, len(everything), game.prices(MAX_TURNS).likely)[0]


@dataclass(frozen=True)
class Tournament:
    game: Game
    ranking: Words
    effort: int
    step: Callable[[], object]
    """Called STEPS times along the way."""

    def run(self, openers: list[int]) -> tuple[Position, Line]:
        """Return the start of a game and the best line found, for one of `openers`."""
        lexicon = self.game.lexicon
        everything = np.arange(len(lexicon.words), dtype=np.uint16)
        start = Position(everything[: len(lexicon.weights)], everything, MAX_TURNS)
        if lexicon.is_graded:
            return start, self._run_graded(start, openers)
        line = self.run_heats(openers)[0]
        # The heats played for the likely answers only. The final plays for all.
        if len(lexicon.likely) < len(start.candidates):
            line = Search(self.game, GREEDY, UNBOUNDED).open_with(start, line.guess)
        return start, self._run_final(start, line)

    def run_heats(self, openers: list[int]) -> list[Line]:
        """Return the lines of the openers that last to the end, best first."""
        lines: dict[int, Line] = {}
        for heat in HEATS:
            lines = self._run_heat(heat, openers[: heat.openers * self.effort], lines)
            openers = list(lines)
            self.step()
        return list(lines.values())

    def _run_heat(self, heat: Heat, openers: list[int], known: dict[int, Line]) -> dict[int, Line]:
        """Return the openers' lines, best first. New ones that the work does not reach drop out."""
        # Sorted, because neighbouring words share the table's cache lines.
        pool = np.sort(self.ranking[:: heat.stride])
        start = Position(self.game.lexicon.likely, pool, MAX_TURNS)
        game = replace(self.game, is_heat=True)
        search = Search(game, heat.width, heat.work * self.effort)
        lines = []
        for opener in openers:
            if opener in known:
                lines.append(heat.task(search, start, known[opener]))
            elif not search.spent:
                lines.append(search.open_with(start, opener))
        pardon = 0 if heat.loss is None else (game.penalty - heat.loss) * GUESS
        lines.sort(key=lambda line: line.cost - pardon * line.lost)
        return {line.guess: line for line in lines}

    def _run_graded(self, start: Position, openers: list[int]) -> Line:
        """Take the first opener to lose no answer. The heats know no rescues, so cannot tell."""
        if len(openers) > 1:
            openers = [line.guess for line in self.run_heats(openers)]
        else:
            for _ in HEATS:
                self.step()
        least_answer = self.game.least_stakes(start)[-1]
        lines = []
        for opener in openers:
            lines.append(self._open_safely(start, opener))
            if lines[-1].lost < least_answer:
                break
        return self._run_final(start, min(lines, key=lambda line: line.lost))

    def _open_safely(self, start: Position, opener: int) -> Line:
        line = Search(self.game, Width(2, 8), FINAL_WORK * self.effort).open_with(start, opener)
        outcomes = self.game.outcomes(start, line.guess)
        for feedback, reply in line.replies.items():
            if reply.lost:
                line = line.with_reply(feedback, self._rescue(outcomes[feedback], reply))
        return line

    def _rescue(self, position: Position, line: Line) -> Line:
        """Look ever more widely for a line that loses nothing, or else no answer, or else less.

        The stricter the aim, the sooner a move is refuted.
        """
        for aim in sorted({*self.game.least_stakes(position), line.lost}):
            for width in RESCUE_WIDTHS:
                if line.lost < aim:
                    return line
                search = Search(self.game, width, RESCUE_WORK * self.effort)
                line = search.solve(position, aim * self.game.penalty * GUESS) or line
        return line

    def _run_final(self, start: Position, line: Line) -> Line:
        work = FINAL_WORK * self.effort
        for width in FINAL_WIDTHS:
            search = Search(self.game, Width(width * self.effort, 4 * width * self.effort), work)
            line = search.improve(start, line)
            work -= search.work
            self.step()
        return line

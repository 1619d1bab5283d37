"""Plays a random strategy against every answer, once for each seed, on either Python.

It prints each run's pairs of guesses and games. The games are those of bench's sweep, but the
words left are kept in memory: finding them in the pack for each move of a hundred runs would take
many minutes.
"""

from __future__ import annotations

import json
import sys
from array import array

from wordle32.pack import open_pack
from wordle32.rules import SOLVED, score_all
from wordle32.solver import Solver
from wordle32.solver.strategies import CHOOSERS, Situation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from wordle32.rules import Row


class KnownSituation(Situation):
    def __init__(self, solver: Solver, rows: list[Row], words: array[int]) -> None:
        self.candidates, self.playout, self.seed = solver.candidates, solver.playout, solver.seed
        self.rows, self.count = rows, len(words)
        self._words = words

    def entries(self) -> Iterator[int]:
        return iter(self._words)


def main(job_path: str) -> None:
    with open(job_path) as file:
        job = json.load(file)
    pack = open_pack(job["pack"])
    solver, strategy = Solver(pack), CHOOSERS[job["strategy"]]
    answers = array("I", (word for tier in pack.tiers if tier.answers for word in pack.words(tier)))
    feedbacks = bytearray(len(answers))
    games: dict[int, int] = {}

    def play(rows: list[Row], words: array[int]) -> None:
        if job["opener"] and not rows:
            guess = pack.alphabet.encode(job["opener"])
        elif len(words) == 1:
            guess = words[0]
        else:
            guess = strategy(KnownSituation(solver, rows, words), 1)[0]
        score_all(guess, words, 0, len(words), feedbacks)
        groups: dict[int, list[int]] = {}
        for i in range(len(words)):
            groups.setdefault(feedbacks[i], []).append(words[i])
        if groups.pop(SOLVED, None):
            games[len(rows) + 1] = games.get(len(rows) + 1, 0) + 1
        for feedback, group in groups.items():
            play(rows + [(guess, feedback)], array("I", group))

    for seed in job["seeds"]:
        solver.seed = seed
        games.clear()
        play([], answers)
        print(json.dumps(list(games.items())))


if __name__ == "__main__":
    main(sys.argv[1])

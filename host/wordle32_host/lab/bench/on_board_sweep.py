"""Plays the games of a job file, on either Python, and prints each target with its guesses."""

from __future__ import annotations

import json
import sys

from wordle32.pack import open_pack
from wordle32.rules import MAX_TURNS, SOLVED, score
from wordle32.seen import changed, with_answer
from wordle32.solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from wordle32.rules import Row


def main(job_path: str) -> None:
    with open(job_path) as file:
        job = json.load(file)
    solver = Solver(open_pack(job["pack"]))
    solver.familiar = job["vocabulary"] != "all"
    seen = changed(solver.pack, None, True, job["seen"], (), solver.pulse)
    solver.candidates.assume(seen.bits if job["seen"] else None)

    # Games that have gone the same way so far get the same next guess, so ask for it once.
    def play(rows: list[Row], targets: list[int]) -> None:
        guess = None if rows else job["opener"]
        if guess is None:
            suggestions = solver.suggest(rows, job["hard"], (), job["strategy"])
            if not suggestions:  # the pack lacks these words
                for target in targets:
                    print(target, max(len(rows), MAX_TURNS) + 1)
                return
            guess = suggestions[0]
        groups: dict[int, list[int]] = {}
        for target in targets:
            groups.setdefault(score(guess, target), []).append(target)
        for target in groups.pop(SOLVED, []):
            print(target, len(rows) + 1)
        for feedback in sorted(groups):
            play(rows + [(guess, feedback)], groups[feedback])

    if job["rolling"]:
        for target in job["targets"]:
            play([], [target])
            seen = with_answer(solver.pack, seen, target, solver.pulse)
            solver.candidates.assume(seen.bits)
    else:
        play([], job["targets"])


if __name__ == "__main__":
    main(sys.argv[1])

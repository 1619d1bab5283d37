"""Holds the review's price of an opener against real play, and fits its slopes to that play.

docs/figures.md has the method.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from wordle32.coach.review import review
from wordle32.pack import Pack, open_pack
from wordle32.rules import GREEN, SOLVED, YELLOW, marks_of, score
from wordle32.solver import Solver
from wordle32_host import resources
from wordle32_host.lab.bench import sweep

OPENER_WEIGHT = 250
# Groups with four greens are too few to fit. They cost about twice as much as those with three.
BY_GREENS = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [0, 0, 0, 2]])


@dataclass(frozen=True)
class Trial:
    opener: str
    expected: float  # by the review
    played: float  # by `wordle32 bench`
    groups: dict[int, list[int]]  # by the opener's feedback, the guesses that each game took after


def sample_openers(pack: Pack, count: int, seed: int) -> list[str]:
    """In turn an answer, any word, and the most repetitive of fifty: good, middling and bad."""
    chance, openers = random.Random(seed), []
    playable = max(tier.end for tier in pack.tiers if not tier.blocked)
    for number in range(count):
        among, draws = ((pack.answer_count, 1), (playable, 1), (playable, 50))[number % 3]
        words = [pack.alphabet.decode(pack.word_at(chance.randrange(among))) for _ in range(draws)]
        openers.append(min(words, key=lambda word: len(set(word))))
    return openers


def trials(name: str, hard: bool, count: int, seed: int, more: list[str]) -> Iterator[Trial]:
    """The pack's own opener comes first."""
    path = resources.pack_path(name)
    with closing(open_pack(str(path))) as pack:
        solver, alphabet = Solver(pack), pack.alphabet
        own = alphabet.decode(solver.suggest([], hard)[0])
        for opener in [own, *more, *sample_openers(pack, count, seed)]:
            word, results = alphabet.encode(opener), sweep(path, opener=opener, hard=hard)
            groups = defaultdict(list)
            for answer, guesses in results.games:
                groups[score(word, alphabet.encode(answer))].append(guesses - 1)
            (move,) = review(solver, [[(word, score(word, pack.word_at(0)))]], hard).moves
            yield Trial(opener, move.expected / 100, results.total / len(results.games), groups)


def errors(played: list[Trial]) -> list[float]:
    """Of what the review says that each opener costs beyond the first."""
    first = played[0]
    return [(t.expected - first.expected) - (t.played - first.played) for t in played[1:]]


def group_equations(trial: Trial) -> NDArray[np.float64]:
    """A row for each group: its size, what multiplies each slope, and the guesses to explain."""
    rows = []
    for feedback, guesses in trial.groups.items():
        if feedback != SOLVED and (size := len(guesses)) > 2:
            marks, doublings = marks_of(feedback), np.log2(size) - 1
            greens = BY_GREENS[marks.count(GREEN)]
            terms = np.array([*greens, marks.count(YELLOW), doublings]) * doublings * size
            rows.append([size, *terms, sum(guesses) - (2 * size - 1)])
    return np.array(rows)


def fit_slopes(by_pack: list[list[Trial]]) -> list[int]:
    """A row of `coach.review.SLOPES`, by least squares.

    It fits what each opener costs beyond the first. Each group is fitted too, counting as its games
    do, or the slopes of rare kinds of group would mean nothing.
    """
    rows = []
    for played in by_pack:
        games = sum(map(len, played[0].groups.values()))
        equations = [group_equations(trial) for trial in played]
        rows += [row[1:] / row[0] ** 0.5 for groups in equations for row in groups]
        first, *others = (groups[:, 1:].sum(axis=0) / games for groups in equations)
        rows += [OPENER_WEIGHT * (other - first) for other in others]
    table = np.array(rows)
    slopes = np.linalg.lstsq(table[:, :-1], table[:, -1], rcond=None)[0]
    return [round(1000 * slope) for slope in (*BY_GREENS @ slopes[:-2], *slopes[-2:])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", metavar="WORD", help="openers besides the sample")
    parser.add_argument("--packs", nargs="+", default=list(resources.shipped_packs()))
    parser.add_argument("--openers", type=int, default=36, help="for each pack and mode")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for hard in (False, True):
        mode, everything = "hard" if hard else "normal", []
        for name in args.packs:
            found = trials(name, hard, args.openers, args.seed, args.words)
            played = list(tqdm(found, total=1 + len(args.words) + args.openers, disable=None))
            off = errors(played)
            worst = max(range(len(off)), key=lambda at: abs(off[at]))
            print(
                f"{name}, {mode} mode: {played[0].opener} is priced at {played[0].expected:.2f} "
                f"and plays at {played[0].played:.3f}. Above that, the review is off by "
                f"{np.mean(np.abs(off)):.3f} on average, and at most {off[worst]:+.3f} "
                f"({played[worst + 1].opener})."
            )
            everything.append(played)
        print(f"slopes for {mode} mode: {fit_slopes(everything)}")


if __name__ == "__main__":
    main()

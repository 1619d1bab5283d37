"""Estimates the solver's time per move on an ESP32 and a C3. docs/timing.md has the method."""

import argparse
import io
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from timing.estimator import Estimator, Model, Work
from wordle32.commands.bench import bench_games
from wordle32.errors import InputError, PackError
from wordle32.pack import Pack
from wordle32.rules import SOLVED, format_feedback, score
from wordle32_host import resources
from wordle32_host.errors import CommandError

JOB = Path(__file__).with_name("on_board_moves.py")
OPENERS = ("crane", "slate", "adieu", "audio", "stare", "raise", "house", "about")
GAMES, QUICK_GAMES = 150, 12
SLOWEST_SHOWN = 3

Rows = list[tuple[int, int]]


@dataclass(frozen=True)
class Move:
    rows: Rows
    from_book: bool
    met: float  # in how many games
    work: Work


class Games:
    """Plays the pack's answers. A position that several games share is measured once."""

    def __init__(self, pack: Pack, estimator: Estimator, hard: bool, games: int) -> None:
        self.pack, self.estimator, self.hard = pack, estimator, hard
        self.answers = [word for tier in pack.tiers if tier.answers for word in pack.words(tier)]
        self.games = min(games, len(self.answers))

    def after_opener(self, opener: int, every_reply: bool) -> Iterator[Move]:
        """Most slow moves are second ones, so `every_reply` leaves none of those to chance."""
        drawn = np.random.default_rng(opener).choice(self.answers, self.games, replace=False)
        sample = split(opener, drawn.tolist())
        stands_for = len(self.answers) / self.games
        for feedback, group in (split(opener, self.answers) if every_reply else sample).items():
            move = self.measure([(opener, feedback)], len(group) * (every_reply or stands_for))
            yield move
            yield from self.after(move.rows, move.work.result, sample.get(feedback, []), stands_for)

    def after(
        self, rows: Rows, guess: int, answers: list[int], stands_for: float
    ) -> Iterator[Move]:
        for feedback, group in split(guess, answers).items():
            move = self.measure([*rows, (guess, feedback)], len(group) * stands_for)
            yield move
            yield from self.after(move.rows, move.work.result, group, stands_for)

    def measure(self, rows: Rows, met: float) -> Move:
        work = self.estimator.measure({"rows": rows, "hard": self.hard})
        return Move(rows, self.pack.book_move(rows, self.hard) is not None, met, work)

    def moves(self, openers: Sequence[int], every_reply: bool) -> Iterator[Move]:
        """The moves after each opener, and then the book's moves after its own."""
        for opener in openers:
            yield from self.after_opener(opener, every_reply)
        planned = self.pack.book_move([], self.hard)
        if planned is not None:
            yield self.measure([], len(self.answers))
            if planned not in openers:
                yield from (m for m in self.after_opener(planned, every_reply) if m.from_book)

    def bench_moves(self) -> list[Move]:
        """Those that /bench makes on a board."""
        games = bench_games(self.pack)
        return [move for opener, answer in games for move in self.after([], opener, [answer], 1)]


def split(guess: int, answers: list[int]) -> dict[int, list[int]]:
    groups = defaultdict(list)
    for answer in answers:
        groups[score(guess, answer)].append(answer)
    groups.pop(SOLVED, None)
    return groups


def percentile(seconds: list[float], moves: list[Move], share: float) -> float:
    order = np.argsort(seconds)
    met = np.cumsum([moves[i].met for i in order])
    return seconds[int(order[np.searchsorted(met, share * met[-1])])]


def mean(values: Sequence[float], moves: list[Move]) -> float:
    return float(np.average(values, weights=[move.met for move in moves]))


def print_times(model: Model, moves: list[Move]) -> None:
    print(f"\n{model.chip.name}, estimated seconds")
    print(f"{'':14}positions  median     99%   worst    mean = kernels + bytecode + flash")
    searched = [move for move in moves if not move.from_book]
    for title, group in (
        ("searched", searched),
        ("  2nd guess", [move for move in searched if len(move.rows) == 1]),
        ("  later", [move for move in searched if len(move.rows) > 1]),
        ("from the book", [move for move in moves if move.from_book]),
    ):
        if group:
            estimates = [model.estimate(move.work) for move in group]
            totals = [estimate.total for estimate in estimates]
            print(
                f"{title:14}{len(group):9}{percentile(totals, group, 0.5):8.3f}"
                f"{percentile(totals, group, 0.99):8.3f}{max(totals):8.3f}"
                f"{mean(totals, group):8.3f}"
                f"{mean([sum(e.kernels.values()) for e in estimates], group):10.3f}"
                f"{mean([e.bytecode for e in estimates], group):11.3f}"
                f"{mean([e.flash for e in estimates], group):8.3f}"
            )


def print_slowest(model: Model, moves: list[Move], pack: Pack) -> None:
    for move in sorted(moves, key=lambda m: -model.estimate(m.work).total)[:SLOWEST_SHOWN]:
        estimate = model.estimate(move.work)
        rows = " ".join(f"{pack.alphabet.decode(w)}:{format_feedback(f)}" for w, f in move.rows)
        print(f"slow: {estimate.total:.2f} (bytecode {estimate.bytecode:.2f}) after {rows}")


def print_bench(model: Model, moves: list[Move]) -> None:
    times = [1000 * model.estimate(move.work).total for move in moves]
    print(f"/bench: {len(times)} moves in {sum(times):.0f} ms, the slowest {max(times):.0f} ms")


def print_kernels(model: Model, moves: list[Move]) -> None:
    print("\nin a mean move        calls  instructions  seconds   counted  fit's error: sum  worst")
    instructions = [model.instructions(move.work) for move in moves]
    means = {name: mean([n.get(name, 0) for n in instructions], moves) for name in model.fits}
    for name in sorted(means, key=lambda name: -means[name]):
        fit = model.fits[name]
        calls = mean([move.work.counts.get(name, [0])[0] for move in moves], moves)
        errors = (
            "" if fit.worst_error is None else f"{fit.total_error:+18.2%}{fit.worst_error:7.1%}"
        )
        print(
            f"{name:20}{calls:7.1f}{means[name]:14,.0f}"
            f"{model.chip.kernel_seconds(means[name]):9.3f}{fit.calls:10}{errors}"
        )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pack", default=resources.DEFAULT_PACK, help="a file or a shipped name")
    parser.add_argument("--hard", action="store_true", help="play in hard mode")
    parser.add_argument("--openers", nargs="+", default=OPENERS, metavar="WORD")
    parser.add_argument("--games", type=int, help=f"for each opener (default {GAMES})")
    parser.add_argument(
        "--quick", action="store_true", help=f"{QUICK_GAMES} games, and no second moves but theirs"
    )
    args = parser.parse_args()
    if args.games is None:
        args.games = QUICK_GAMES if args.quick else GAMES
    if args.games < 1:
        parser.error("--games must be 1 or more")
    return args


def main() -> None:
    args = parse_arguments()
    path = resources.pack_path(args.pack)
    pack = Pack(io.BytesIO(path.read_bytes()))
    openers = [pack.alphabet.encode(word) for word in args.openers]
    with Estimator(JOB, {"pack.w32": path}, repeats=2) as estimator:
        games = Games(pack, estimator, args.hard, args.games)
        moves = list(tqdm(games.moves(openers, not args.quick), unit=" moves", disable=None))
        bench_moves = [] if args.hard else games.bench_moves()
        models = estimator.models()
        speed = estimator.pystones_per_second
    mode = "hard" if args.hard else "normal"
    print(f"{path.name}, {mode} mode, {games.games} games from each of: {' '.join(args.openers)}")
    print(f"This computer ran {speed:,.0f} pystones a second. No figure is from a real board.")
    for model in models:
        print_times(model, moves)
        print_slowest(model, moves, pack)
        if bench_moves:
            print_bench(model, bench_moves)
        print_kernels(model, moves)


if __name__ == "__main__":
    try:
        main()
    except (CommandError, InputError, PackError) as error:
        sys.exit(str(error))

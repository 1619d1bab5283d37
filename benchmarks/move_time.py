"""Estimates the time of a solver move, from the line's first byte to the reply's last.

docs/figures.md has the method.
"""

import argparse
import io
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass

import numpy as np
from tqdm import tqdm

from firmware_rig import HEAP_K, PAUSE, Rig, open_rig, typed
from timing.estimator import Model, Work
from wordle32.errors import InputError, PackError
from wordle32.pack import Pack
from wordle32.rules import SOLVED, format_feedback, score
from wordle32_host import resources
from wordle32_host.errors import CommandError

OPENERS = ("crane", "slate", "adieu", "audio", "stare", "raise", "house", "about")
GAMES, QUICK_GAMES = 60, 12
SLOWEST_SHOWN = 3
REVIEWED_ROWS = 4

Rows = list[tuple[int, int]]


@dataclass(frozen=True)
class Move:
    rows: Rows
    from_book: bool
    met: float  # in how many games
    work: Work

    @property
    def suggested(self) -> int:
        return int(self.work.result["suggest"][0])


class Games:
    """Plays the pack's answers. A position that several games share is measured once."""

    def __init__(self, pack: Pack, rig: Rig, hard: bool, games: int) -> None:
        self.pack, self.rig, self.hard = pack, rig, hard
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
            yield from self.after(move.rows, move.suggested, sample.get(feedback, []), stands_for)

    def after(
        self, rows: Rows, guess: int, answers: list[int], stands_for: float
    ) -> Iterator[Move]:
        for feedback, group in split(guess, answers).items():
            move = self.measure([*rows, (guess, feedback)], len(group) * stands_for)
            yield move
            yield from self.after(move.rows, move.suggested, group, stands_for)

    def measure(self, rows: Rows, met: float) -> Move:
        """The last of the lines that play these rows in a new round."""
        *earlier, last = "/solve", *(row_line(self.pack, row) for row in rows)
        work = self.rig.measure(*typed(*earlier), ("line", last))
        if work.result["turn"] != len(rows):
            raise CommandError(f"The board did not take the row {last}.")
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

    def reviews(self, openers: Sequence[int]) -> list[Work]:
        """For each opener, of the first seeded game that the solver's advice wins in four."""
        works = []
        for opener in openers:
            for answer in np.random.default_rng(opener).permutation(self.answers).tolist():
                rows = [(opener, score(opener, answer))]
                while len(rows) < REVIEWED_ROWS and rows[-1][1] != SOLVED:
                    guess = self.measure(rows, 0).suggested
                    rows.append((guess, score(guess, answer)))
                if len(rows) == REVIEWED_ROWS and rows[-1][1] == SOLVED:
                    played = typed("/solve", *(row_line(self.pack, row) for row in rows))
                    works.append(self.rig.measure(*played, ("line", "/review")))
                    break
        return works

    def first_moves(self, opener: int) -> dict[str, Work]:
        """Those that load the solver. This leaves it loaded, and the board in the wanted mode."""
        rig, groups = self.rig, split(opener, self.answers)
        row = row_line(self.pack, (opener, max(groups, key=lambda f: len(groups[f]), default=0)))
        rig.measure(*typed("/hard on" if self.hard else "/hard off"))
        rig.estimator.restart()
        first = {"/solve": rig.measure(("line", "/solve"))}
        rig.measure(PAUSE)
        rig.estimator.restart()
        first[f"{row}, in a saved round"] = rig.measure(("line", row))
        first["the same row later"] = rig.measure(PAUSE, *typed("/solve"), ("line", row))
        return first


def row_line(pack: Pack, row: tuple[int, int]) -> str:
    return f"{pack.alphabet.decode(row[0])} {format_feedback(row[1])}"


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


def print_times(rig: Rig, model: Model, moves: list[Move]) -> None:
    print(f"\n{model.chip.name}, estimated seconds")
    print(f"{'':14}positions  median     99%   worst    mean = kernels + bytecode + flash + waits")
    searched = [move for move in moves if not move.from_book]
    for title, group in (
        ("searched", searched),
        ("  2nd guess", [move for move in searched if len(move.rows) == 1]),
        ("  later", [move for move in searched if len(move.rows) > 1]),
        ("from the book", [move for move in moves if move.from_book]),
    ):
        if group:
            estimates = [rig.seconds(model, move.work) for move in group]
            totals = [estimate.total for estimate in estimates]
            parts = [mean(part, group) for part in zip(*map(astuple, estimates), strict=True)]
            print(
                f"{title:14}{len(group):9}{percentile(totals, group, 0.5):8.3f}"
                f"{percentile(totals, group, 0.99):8.3f}{max(totals):8.3f}{sum_of(parts)}"
            )


def sum_of(parts: Sequence[float]) -> str:
    return "{:8.3f}{:10.3f}{:11.3f}{:8.3f}{:8.3f}".format(sum(parts), *parts)


def print_first(rig: Rig, model: Model, first: dict[str, Work]) -> None:
    print("the first line after a start")
    for title, work in first.items():
        print(f"  {title:45}{sum_of(astuple(rig.seconds(model, work)))}  {work.reads:,} reads")


def print_slowest(rig: Rig, model: Model, moves: list[Move], pack: Pack) -> None:
    for move in sorted(moves, key=lambda m: -rig.seconds(model, m.work).total)[:SLOWEST_SHOWN]:
        estimate = rig.seconds(model, move.work)
        rows = ", ".join(row_line(pack, row) for row in move.rows)
        print(f"slow: {estimate.total:.2f} (bytecode {estimate.bytecode:.2f}) after {rows}")


def print_kernels(model: Model, moves: list[Move]) -> None:
    print("\nin a mean move        calls  instructions  seconds   counted  fit's error: sum  worst")
    instructions = [model.instructions(move.work) for move in moves]
    means = {name: mean([n.get(name, 0) for n in instructions], moves) for name in model.fits}
    for name in sorted(means, key=lambda name: -means[name]):
        fit = model.fits[name]
        calls = mean([sum(move.work.counts(name)[:1]) for move in moves], moves)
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
    parser.add_argument("--board", help="with this display attached, and redrawn after each line")
    parser.add_argument("--heap", type=int, default=HEAP_K, metavar="K", help="the virtual heap")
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
    # The first is the one in play. The shipped packs go together, as in a plain deploy.
    shipped = resources.shipped_packs()
    packs = sorted(shipped, key=lambda n: n != args.pack) if args.pack in shipped else [args.pack]
    with open_rig(args.board, packs, args.heap, repeats=2) as rig:
        games = Games(pack, rig, args.hard, args.games)
        first = games.first_moves(openers[0])
        moves = list(tqdm(games.moves(openers, not args.quick), unit=" moves", disable=None))
        reviews = games.reviews(openers)
        bench = rig.measure(*typed("/bench"), ("line", "/bench"))
        models = rig.estimator.models()
        speed = rig.estimator.pystones_per_second
    mode = "hard" if args.hard else "normal"
    print(f"{path.name}, {mode} mode, {games.games} games from each of: {' '.join(args.openers)}")
    print(f"This computer ran {speed:,.0f} pystones a second. No figure is from a real board.")
    for model in models:
        print_times(rig, model, moves)
        print_first(rig, model, first)
        print_slowest(rig, model, moves, pack)
        if seconds := sorted(rig.seconds(model, work).total for work in reviews):
            print(f"/review of four rows: median {np.median(seconds):.2f}, worst {seconds[-1]:.2f}")
        print(f"/bench: about {1000 * model.estimate(bench).total:.0f} ms in all")
        print_kernels(model, moves)


if __name__ == "__main__":
    try:
        main()
    except (CommandError, InputError, PackError) as error:
        sys.exit(str(error))

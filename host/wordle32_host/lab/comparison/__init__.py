"""Plays several ways of guessing against all of a pack's answers, on every core."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, pstdev

from tqdm import tqdm

from wordle32.rules import MAX_TURNS
from wordle32_host.lab.bench import run_job, sweep

RANDOM_STRATEGIES = ("random", "distinct")
_SEEDS_PER_JOB = 10
_SCRIPT = Path(__file__).with_name("on_board_runs.py")

Run = Counter[int]
"""One game against each answer: how many of them took each number of guesses."""


@dataclass(frozen=True)
class Player:
    strategy: str
    opener: str | None = None
    """None leaves the first guess to the strategy."""


@dataclass(frozen=True)
class Standing:
    """A player's figures: means over its runs. A spread is a standard deviation."""

    strategy: str
    opener: str | None
    runs: int
    games: int
    won: float
    won_spread: float
    total: float
    mean: float
    mean_spread: float
    mean_when_won: float | None
    worst: int
    distribution: dict[int, float]

    def outcomes(self) -> list[float]:
        """How many games took one to six guesses, and then how many were lost."""
        won = [self.distribution.get(guesses, 0) for guesses in range(1, MAX_TURNS + 1)]
        return [*won, round(self.games - self.won, 4)]


def compare(pack_path: Path, players: Sequence[Player], hard: bool, seeds: int) -> list[Standing]:
    """Rank the players by fewest losses, then fewest guesses. Random ones play once a seed."""
    runs: dict[Player, list[Run]] = {player: [] for player in players}
    jobs = [(player, batch) for player in runs for batch in _batches(player, seeds)]
    # Long jobs go first, so that no core is left alone with one at the end.
    jobs.sort(key=lambda job: job[0].strategy not in ("best", "minimax", "entropy"))
    pool = ThreadPoolExecutor(os.cpu_count())  # each thread only waits for a process
    try:
        futures = {pool.submit(_play, pack_path, *job, hard): job[0] for job in jobs}
        for done in tqdm(as_completed(futures), "Playing", len(jobs), leave=False, disable=None):
            done.result()  # report a failure at once
        for future, player in futures.items():
            runs[player] += future.result()
    finally:
        pool.shutdown(cancel_futures=True)
    standings = [summarise(player, played) for player, played in runs.items()]
    return sorted(standings, key=lambda standing: (-standing.won, standing.total))


def _batches(player: Player, seeds: int) -> list[range]:
    count = seeds if player.strategy in RANDOM_STRATEGIES else 1
    return [range(at, min(at + _SEEDS_PER_JOB, count)) for at in range(0, count, _SEEDS_PER_JOB)]


def _play(pack_path: Path, player: Player, seeds: range, hard: bool) -> list[Run]:
    if player.strategy not in RANDOM_STRATEGIES:
        results = sweep(pack_path, strategy=player.strategy, opener=player.opener, hard=hard)
        return [results.distribution]
    # A word that fits is legal in hard mode too, so the mode makes no difference to these.
    job = {"pack": str(pack_path), "seeds": list(seeds), **vars(player)}
    return [Counter(dict(json.loads(line))) for line in run_job(_SCRIPT, job)]


def summarise(player: Player, runs: Sequence[Run]) -> Standing:
    games = runs[0].total()
    together = sum(runs, Run())
    wins = [guesses for guesses in together.elements() if guesses <= MAX_TURNS]
    totals = [sum(run.elements()) for run in runs]
    won = [sum(count for guesses, count in run.items() if guesses <= MAX_TURNS) for run in runs]

    def per_run(count: int) -> float:
        return count / len(runs) if len(runs) > 1 else count

    return Standing(
        strategy=player.strategy,
        opener=player.opener,
        runs=len(runs),
        games=games,
        won=per_run(sum(won)),
        won_spread=pstdev(won),
        total=per_run(sum(totals)),
        mean=fmean(totals) / games,
        mean_spread=pstdev(totals) / games,
        mean_when_won=fmean(wins) if wins else None,
        worst=max(together),
        distribution={guesses: per_run(count) for guesses, count in sorted(together.items())},
    )

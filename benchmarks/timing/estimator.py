"""Estimates how long a job's work takes on each chip. probe.py says what a job is.

with Estimator(Path("on_board_job.py"), {"en.w32": pack}) as estimator:
    work = estimator.measure("any request")
    seconds = estimator.models()[0].estimate(work).total
"""

import random
import statistics
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing.chips import CHIPS, Chip
from timing.fit import Fit, fit_kernel
from timing.probe import Build, Probe

_BOARD_HEAP = "160K"  # a plain ESP32's
_SAMPLED_REQUESTS = 10
_SAMPLED_CALLS = 100


@dataclass(frozen=True)
class Work:
    """What one request took, in units that belong to no chip."""

    request: Any
    result: Any
    counts: dict[str, list[int]]  # for each kernel that ran, how often each of its blocks did
    pystones: float  # everything but the kernels' bodies and the flash chip
    reads: int
    bytes_read: int


@dataclass(frozen=True)
class Estimate:
    """In seconds."""

    kernels: dict[str, float]
    bytecode: float
    flash: float

    @property
    def total(self) -> float:
        return sum(self.kernels.values()) + self.bytecode + self.flash


@dataclass(frozen=True)
class Model:
    chip: Chip
    fits: dict[str, Fit]

    def instructions(self, work: Work) -> dict[str, float]:
        return {name: self.fits[name].instructions(counts) for name, counts in work.counts.items()}

    def estimate(self, work: Work) -> Estimate:
        return Estimate(
            {name: self.chip.kernel_seconds(n) for name, n in self.instructions(work).items()},
            self.chip.bytecode_seconds(work.pystones),
            self.chip.flash_seconds(work.reads, work.bytes_read),
        )


class Estimator:
    """`files` are put in the job's /flash under the given names; reads from there are counted."""

    def __init__(self, job: Path, files: Mapping[str, Path], repeats: int = 3) -> None:
        self._repeats = repeats
        self._works: list[Work] = []
        self._yardsticks: list[float] = []
        with ExitStack() as cleanup:
            folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
            self._build = Build(folder, job, files)
            self._probe = cleanup.enter_context(Probe(self._build, _BOARD_HEAP))
            self._cleanup = cleanup.pop_all()

    def __enter__(self) -> "Estimator":
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    @property
    def pystones_per_second(self) -> float:
        """This computer's speed while it measured."""
        return 1e9 / statistics.median(self._yardsticks)

    def measure(self, request: Any) -> Work:
        replies = [self._probe.ask(request) for _ in range(self._repeats)]
        # Other programs can only slow this one, so each time counts at its best.
        nanoseconds, pause, yardstick = (
            min(reply[key] for reply in replies)
            for key in ("nanoseconds", "nanoseconds_per_pause", "nanoseconds_per_pystone")
        )
        last = replies[-1]
        counts = {name: last["counts"][part] for name, part in self._build.counters.items()}
        work = Work(
            request,
            last["result"],
            {name: numbers for name, numbers in counts.items() if any(numbers)},
            max(nanoseconds - last["pauses"] * pause, 0) / yardstick,
            last["reads"],
            last["bytes_read"],
        )
        self._yardsticks.append(yardstick)
        self._works.append(work)
        return work

    def models(self) -> list[Model]:
        """One for each chip, fitted to a sample of the calls that were made so far."""
        samples = self._build.sample(self._requests_to_sample(), _SAMPLED_CALLS)
        names = dict.fromkeys(sample.call.kernel.name for sample in samples)
        by_kernel = {name: [s for s in samples if s.call.kernel.name == name] for name in names}
        return [
            Model(chip, {name: fit_kernel(calls, chip) for name, calls in by_kernel.items()})
            for chip in CHIPS
        ]

    def _requests_to_sample(self) -> list[Any]:
        """Some at random, and for each kernel the one that used it most."""
        works = random.Random(1).sample(self._works, min(_SAMPLED_REQUESTS, len(self._works)))
        for name in self._build.counters:
            heaviest = max(self._works, key=lambda work: sum(work.counts.get(name, ())))
            if heaviest not in works:
                works.append(heaviest)
        return [work.request for work in works]

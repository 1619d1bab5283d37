"""Estimates how long a job's work takes on each chip. probe.py says what a job is.

with Estimator(Path("on_board_job.py"), flash_image) as estimator:
    work = estimator.measure("any request")
    seconds = estimator.models()[0].estimate(work).total
"""

import random
import statistics
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from timing.chips import CHIPS, Chip
from timing.fit import Fit, fit_kernel
from timing.probe import Build, Lap, Probe
from wordle32_host.virtual_board.board import DEFAULT_HEAP

_SAMPLED_REQUESTS = 10
_SAMPLED_CALLS = 100


@dataclass(frozen=True)
class Part:
    """What one stage took at one clock speed, in units that belong to no chip."""

    stage: str
    hertz: int  # 0 for the chip's fastest
    counts: dict[str, list[int]]  # for each kernel that ran, how often each of its blocks did
    pystones: float  # everything but the kernels' bodies and the flash chip
    reads: int
    bytes_read: int


@dataclass(frozen=True)
class Work:
    request: Any
    result: Any
    parts: list[Part]

    @property
    def reads(self) -> int:
        return sum(part.reads for part in self.parts)

    def counts(self, kernel: str) -> list[int]:
        """Empty if it did not run. The first is the number of its calls."""
        ran = [part.counts[kernel] for part in self.parts if kernel in part.counts]
        return [sum(column) for column in zip(*ran, strict=True)]

    def within(self, *stages: str) -> "Work":
        return replace(self, parts=[part for part in self.parts if part.stage in stages])


@dataclass(frozen=True)
class Estimate:
    """In seconds."""

    kernels: float
    bytecode: float
    flash: float

    @property
    def total(self) -> float:
        return self.kernels + self.bytecode + self.flash


@dataclass(frozen=True)
class Model:
    chip: Chip
    fits: dict[str, Fit]

    def instructions(self, work: Work) -> dict[str, float]:
        counts = {name: work.counts(name) for name in self.fits}
        return {name: self.fits[name].instructions(ran) for name, ran in counts.items() if ran}

    def estimate(self, work: Work) -> Estimate:
        kernels = bytecode = flash = 0.0
        for part in work.parts:
            chip = self.chip.at(part.hertz)
            for name, counts in part.counts.items():
                kernels += chip.kernel_seconds(self.fits[name].instructions(counts))
            bytecode += chip.bytecode_seconds(part.pystones)
            flash += chip.flash_seconds(part.reads, part.bytes_read)
        return Estimate(kernels, bytecode, flash)


def _quickest(runs: list[list[Lap]]) -> list[Lap]:
    """Each lap at its best, among the runs that went as the first did."""
    courses = [[(lap.stage, lap.pauses) for lap in run] for run in runs]
    alike = [run for run, course in zip(runs, courses, strict=True) if course == courses[0]]
    return [min(laps, key=lambda lap: lap.nanoseconds) for laps in zip(*alike, strict=True)]


class Estimator:
    """A copy of `image`, a littlefs, is the job's /flash; reads from there are counted.

    Each request goes once to each of `repeats` processes. Asking one process twice would hide
    what only the first time has to load.
    """

    def __init__(self, job: Path, image: Path, repeats: int = 3, heap: str = DEFAULT_HEAP) -> None:
        self._heap = heap
        self._works: list[Work] = []
        self._yardsticks: list[float] = []
        with ExitStack() as cleanup:
            folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
            self._build = Build(folder, job, image)
            self._images = [self._build.copy_of_image(str(number)) for number in range(repeats)]
            self._running = cleanup.enter_context(ExitStack())
            self.restart()
            self._cleanup = cleanup.pop_all()

    def __enter__(self) -> "Estimator":
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    @property
    def pystones_per_second(self) -> float:
        """This computer's speed while it measured."""
        return 1e9 / statistics.median(self._yardsticks)

    def restart(self) -> None:
        """As when the power is cut: only the flash stays as it was."""
        self._running.close()
        self._probes = [
            self._running.enter_context(Probe(self._build, image, self._heap))
            for image in self._images
        ]

    def measure(self, request: Any) -> Work:
        replies = [probe.ask(request) for probe in self._probes]
        # Other programs can only slow this one, so each time counts at its best.
        pause, yardstick = (
            min(reply[key] for reply in replies)
            for key in ("nanoseconds_per_pause", "nanoseconds_per_pystone")
        )
        groups: dict[tuple[str, int], list[Lap]] = {}
        for lap in _quickest([reply["laps"] for reply in replies]):
            groups.setdefault((lap.stage, lap.hertz), []).append(lap)
        parts = [self._join(laps, pause, yardstick) for laps in groups.values()]
        self._yardsticks.append(yardstick)
        self._works.append(Work(request, replies[0]["result"], parts))
        return self._works[-1]

    def _join(self, laps: list[Lap], pause: float, yardstick: float) -> Part:
        totals = np.sum([lap.counts for lap in laps], axis=0).tolist()
        counts = {name: totals[span] for name, span in self._build.counters.items()}
        nanoseconds = sum(lap.nanoseconds - lap.pauses * pause for lap in laps)
        return Part(
            laps[0].stage,
            laps[0].hertz,
            {name: numbers for name, numbers in counts.items() if any(numbers)},
            max(nanoseconds, 0) / yardstick,
            sum(lap.reads for lap in laps),
            sum(lap.bytes_read for lap in laps),
        )

    def models(self, chips: Sequence[Chip] = CHIPS) -> list[Model]:
        """One for each chip, fitted to a sample of the calls that were made so far."""
        samples = self._build.sample(self._requests_to_sample(), _SAMPLED_CALLS)
        names = dict.fromkeys(sample.call.kernel.name for sample in samples)
        by_kernel = {name: [s for s in samples if s.call.kernel.name == name] for name in names}
        return [
            Model(chip, {name: fit_kernel(calls, chip) for name, calls in by_kernel.items()})
            for chip in chips
        ]

    def extend(self, model: Model) -> Model:
        """Fitting is slow, so a model from another estimator is kept if it knows every kernel."""
        used = {name for work in self._works for part in work.parts for name in part.counts}
        if used <= model.fits.keys():
            return model
        return Model(model.chip, model.fits | self.models([model.chip])[0].fits)

    def _requests_to_sample(self) -> list[Any]:
        """Some at random, and for each kernel the one that used it most."""
        works = random.Random(1).sample(self._works, min(_SAMPLED_REQUESTS, len(self._works)))
        for name in self._build.counters:
            heaviest = max(self._works, key=lambda work: sum(work.counts(name)))
            if heaviest not in works:
                works.append(heaviest)
        return [work.request for work in works]

"""Finds how many instructions each block of a kernel takes, from calls that were counted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from timing.chips import Chip
from timing.probe import Sample

_HELD_OUT = 4  # one call in so many checks the fit, and takes no part in it
_BLOCK_BUDGET = 200_000  # blocks to run for one kernel, which is a second or two of counting


@dataclass(frozen=True)
class Fit:
    """Errors are shares of the true count, on the held-out calls. None if too few were seen."""

    costs: list[float]
    calls: int
    total_error: float | None
    worst_error: float | None

    def instructions(self, counts: Sequence[int]) -> float:
        return float(np.dot(self.costs, counts))


def fit_kernel(samples: Sequence[Sample], chip: Chip) -> Fit:
    """The samples are all of one kernel."""
    samples = _affordable(samples)
    counts = np.array([sample.counts for sample in samples], dtype=float)
    runs = chip.run([sample.call for sample in samples], True)
    instructions = np.array([run.instructions for run in runs], dtype=float)

    held_out = np.arange(len(samples)) % _HELD_OUT == _HELD_OUT - 1
    # Long calls matter most, but must not drown the short ones that show the cost of a call.
    scale = instructions[~held_out] ** -0.5
    costs = np.linalg.lstsq(
        counts[~held_out] * scale[:, None], instructions[~held_out] * scale, rcond=1e-6
    )[0]
    if not held_out.any():
        return Fit(costs.tolist(), len(samples), None, None)
    true, fitted = instructions[held_out], counts[held_out] @ costs
    total_error = fitted.sum() / true.sum() - 1
    return Fit(costs.tolist(), len(samples), total_error, np.abs(fitted / true - 1).max())


def _affordable(samples: Sequence[Sample]) -> list[Sample]:
    """Distinct calls, as many as the budget allows: one that is also held out checks nothing."""
    chosen: list[Sample] = []
    blocks = 0
    for sample in samples:
        # No one call may crowd out the rest.
        if sum(sample.counts) <= (_BLOCK_BUDGET - blocks) // 8 and sample not in chosen:
            chosen.append(sample)
            blocks += sum(sample.counts)
    return chosen or [min(samples, key=lambda sample: sum(sample.counts))]

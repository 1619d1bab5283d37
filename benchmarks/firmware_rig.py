"""Times what the deployed firmware does, step by step. on_board_firmware.py is the other side."""

import contextlib
import io
import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

from deploy import BITS_PER_BYTE
from timing.chips import TRANSFER_SECONDS
from timing.estimator import Estimate, Estimator, Model, Work
from wordle32_host import cli, resources
from wordle32_host.board import profiles
from wordle32_host.board.link import BAUD_RATE
from wordle32_host.errors import CommandError
from wordle32_host.virtual_board.board import DEFAULT_HEAP, VirtualBoard
from wordle32_host.virtual_board.hardware import Hardware

JOB = Path(__file__).with_name("on_board_firmware.py")
DISPLAYS = ("oled", "t-display", "cardputer", "cyd")
HEAP_K = int(DEFAULT_HEAP.removesuffix("K"))
# What the probe and the job take beyond the virtual board's own code, and so are given on top.
RIG_K = 18

Step = tuple[Any, ...]  # the name of one of the job's functions, and its arguments
START: Step = ("start",)
PAUSE: Step = ("pause",)
REDRAW: Step = ("redraw",)


def typed(*lines: str) -> list[Step]:
    """Each line, and then time for the board to save."""
    return [step for line in lines for step in (("line", line), PAUSE)]


def deploy(image: Path, board: str | None = None, packs: Sequence[str] = ()) -> Path:
    """By a real `wordle32 flash`, since what a folder costs to search depends on its history."""
    options = [f"--pack={pack}" for pack in packs] + ([f"--board={board}"] if board else [])
    hardware, said = Hardware(board) if board else None, io.StringIO()
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, {resources.HOME_VARIABLE: folder}),  # so that it is not remembered
        VirtualBoard(Path(folder, "port"), image=image, hardware=hardware) as virtual,
        contextlib.redirect_stdout(said),
        contextlib.redirect_stderr(said),
    ):
        if cli.main(["flash", "--port", virtual.port, *options]):
            raise CommandError(f"The deploy failed:\n{said.getvalue()}")
    return image


@dataclass(frozen=True)
class Seconds(Estimate):
    waits: float  # for the serial line, the panel's bus and the panel itself

    @property
    def total(self) -> float:
        return super().total + self.waits


@dataclass(frozen=True)
class Rig:
    estimator: Estimator
    profile: profiles.Profile | None

    def measure(self, *steps: Step) -> Work:
        """The last of these. The board is started first, if it needs to be."""
        work = self.estimator.measure(steps)
        if work.result["warnings"]:
            raise CommandError(f"After {steps}: {work.result['warnings'][0]}")
        return work

    def waits(self, work: Work) -> dict[str, float]:
        """In seconds, as if the processor did nothing else meanwhile."""
        counted = work.result["waits"]
        waits = {"the serial line": counted["serial_bytes"] * BITS_PER_BYTE / BAUD_RATE}
        if self.profile:
            panel = self.profile["panel"]
            bits = counted["bus_bytes"] * (9 if "sda" in panel else 8)  # I2C acknowledges a byte
            waits["the bus"] = bits / panel["frequency"] + counted["transfers"] * TRANSFER_SECONDS
            waits["the panel's reset"] = counted["slept_ms"] / 1000
        return waits

    def seconds(self, model: Model, work: Work) -> Seconds:
        busy = model.estimate(work)
        return Seconds(busy.kernels, busy.bytecode, busy.flash, sum(self.waits(work).values()))


@contextlib.contextmanager
def open_rig(
    board: str | None = None, packs: Sequence[str] = (), heap_k: int = HEAP_K, repeats: int = 3
) -> Iterator[Rig]:
    """`board` and `packs` are what `wordle32 flash` would be given."""
    with tempfile.TemporaryDirectory() as folder:
        image = deploy(Path(folder, "flash.img"), board, packs)
        with Estimator(JOB, image, repeats, f"{heap_k + RIG_K}K") as estimator:
            yield Rig(estimator, profiles.load(board) if board else None)

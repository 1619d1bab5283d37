"""Runs a job on MicroPython with the instrumented firmware, and collects what it reports.

A job is a MicroPython script with a function `prepare(request)`. That sets the scene, and returns
the function to measure. Requests and that function's results are anything that JSON can carry.
"""

import json
import os
import shutil
import struct
import subprocess
from array import array
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing.instrument import build_instrumented, write_module
from timing.kernels import TYPECODES, Argument, Call, find_kernels
from wordle32_host.errors import CommandError
from wordle32_host.micropython_runner import script_command

_SAMPLING_HEAP = "4M"
_TOTALS = struct.Struct("5q")


@dataclass(frozen=True)
class Sample:
    """A real call, and how often each of its kernel's blocks ran."""

    call: Call
    counts: list[int]


@dataclass(frozen=True)
class Lap:
    """A stretch of a measurement in which the job changed neither its stage nor its clock."""

    stage: str
    hertz: int  # 0 if the job has set none
    nanoseconds: int
    pauses: int
    reads: int
    bytes_read: int
    counts: "array[int]"


class Build:
    """The job and the instrumented firmware, compiled into `folder`; and a flash `image`."""

    def __init__(self, folder: Path, job: Path, image: Path) -> None:
        self.folder, self.image = folder, image
        self.counters = build_instrumented(folder)
        self.counter_count = max(part.stop for part in self.counters.values())
        write_module(folder, "job.py", job.read_text(encoding="utf-8"))
        for name in ("on_board_probe.py", "on_board_yardstick.py"):
            write_module(folder, name, Path(__file__).with_name(name).read_text(encoding="utf-8"))
        self.script = folder / "serve.py"
        self.script.write_text("import on_board_probe\non_board_probe.serve()\n")

    def sample(self, requests: list[Any], size: int) -> list[Sample]:
        """Of the calls that the requests make to each kernel: `size` at random, and the longest."""
        with Probe(self, self.copy_of_image("sampling"), _SAMPLING_HEAP, size) as probe:
            for request in requests:
                probe.ask(request)
        return [self._decode(record) for record in probe.records.values()]

    def copy_of_image(self, name: str) -> Path:
        return Path(shutil.copy(self.image, self.folder / f"{name}.img"))

    def _decode(self, record: dict[str, Any]) -> Sample:
        kernel = find_kernels()[record["kernel"]]
        buffers: dict[int, array[int]] = {}
        arguments: list[Argument] = []
        for kind, given in zip(kernel.types, record["arguments"], strict=True):
            if kind in TYPECODES:
                identity, digits = given
                given = buffers.setdefault(identity, array(TYPECODES[kind], bytes.fromhex(digits)))
            arguments.append(given)
        return Sample(Call(kernel, tuple(arguments)), record["counts"])


class Probe:
    """One MicroPython process. `image` is its /flash, and keeps what the job writes there."""

    def __init__(self, build: Build, image: Path, heap: str, samples: int = 0) -> None:
        self.records: dict[tuple[str, int | str], dict[str, Any]] = {}
        self._laps, self._counter_count = image.with_suffix(".laps"), build.counter_count
        counters = {name: (part.start, part.stop) for name, part in build.counters.items()}
        settings = {
            "counters": counters if samples else {},  # they would take the job's heap
            "counter_count": build.counter_count,
            "kernel_modules": sorted({kernel.path for kernel in find_kernels().values()}),
            "samples": samples,
            "image": str(image),
            "laps": str(self._laps),
        }
        self._process = subprocess.Popen(
            script_command(build.script, [], heap),
            env={**os.environ, "MICROPYPATH": f"{build.folder}:.frozen"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._send(settings)

    def __enter__(self) -> "Probe":
        return self

    def __exit__(self, *exception: object) -> None:
        with self._process:
            self._process.kill()

    def ask(self, request: Any) -> dict[str, Any]:
        self._send(request)
        replies = self._process.stdout
        assert replies
        while (line := replies.readline()).startswith(b"{"):
            reply: dict[str, Any] = json.loads(line)
            if "kernel" not in reply:
                return reply | {"laps": list(self._read_laps(reply["bytes_of_laps"]))}
            self.records[reply["kernel"], reply["slot"]] = reply
        assert self._process.stdin
        self._process.stdin.close()  # so that it ends, if it merely printed something
        raise CommandError(f"The job failed on MicroPython:\n{(line + replies.read()).decode()}")

    def _read_laps(self, size: int) -> Iterator[Lap]:
        with self._laps.open("rb") as file:
            while file.tell() < size:
                stage, totals = file.readline().decode().strip(), file.read(_TOTALS.size)
                hertz, nanoseconds, pauses, reads, bytes_read = _TOTALS.unpack(totals)
                counts = array("I")
                counts.fromfile(file, self._counter_count)
                yield Lap(stage, hertz, nanoseconds, pauses, reads, bytes_read, counts)

    def _send(self, value: Any) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # Its output says why it has gone.
            os.write(self._process.stdin.fileno(), json.dumps(value).encode() + b"\n")

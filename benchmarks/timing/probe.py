"""Runs a job on MicroPython with the instrumented firmware, and collects what it reports.

A job is a MicroPython script with a function `prepare(request)`. That sets the scene, and returns
the function to measure. Requests and that function's results are anything that JSON can carry.
"""

import json
import os
import subprocess
from array import array
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing.instrument import build_instrumented, write_module
from timing.kernels import TYPECODES, Argument, Call, find_kernels
from wordle32_host.errors import CommandError
from wordle32_host.micropython_runner import script_command

_SAMPLING_HEAP = "4M"


@dataclass(frozen=True)
class Sample:
    """A real call, and how often each of its kernel's blocks ran."""

    call: Call
    counts: list[int]


class Build:
    """The job and the instrumented firmware, compiled into `folder`."""

    def __init__(self, folder: Path, job: Path, files: Mapping[str, Path]) -> None:
        self.folder, self.files = folder, files
        self.counters = build_instrumented(folder)
        write_module(folder, "job.py", job.read_text(encoding="utf-8"))
        for name in ("on_board_probe.py", "on_board_yardstick.py"):
            write_module(folder, name, Path(__file__).with_name(name).read_text(encoding="utf-8"))
        self.script = folder / "serve.py"
        self.script.write_text("import on_board_probe\non_board_probe.serve()\n")

    def sample(self, requests: list[Any], size: int) -> list[Sample]:
        """Of the calls that the requests make to each kernel: `size` at random, and the longest."""
        with Probe(self, _SAMPLING_HEAP, size) as probe:
            for request in requests:
                probe.ask(request)
        return [self._decode(record) for record in probe.records.values()]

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
    """One MicroPython process. The build's files are in its /flash, a littlefs like a board's."""

    def __init__(self, build: Build, heap: str, samples: int = 0) -> None:
        self.records: dict[tuple[str, int | str], dict[str, Any]] = {}
        settings = {
            "counters": {name: (part.start, part.stop) for name, part in build.counters.items()},
            "samples": samples,
            "image": str(build.folder / f"flash-{id(self)}.img"),
            "files": {name: str(path) for name, path in build.files.items()},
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
                return reply
            self.records[reply["kernel"], reply["slot"]] = reply
        assert self._process.stdin
        self._process.stdin.close()  # so that it ends, if it merely printed something
        raise CommandError(f"The job failed on MicroPython:\n{(line + replies.read()).decode()}")

    def _send(self, value: Any) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # Its output says why it has gone.
            os.write(self._process.stdin.fileno(), json.dumps(value).encode() + b"\n")

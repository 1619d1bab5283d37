"""Runs a script on MicroPython's unix port, with the firmware importable."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from wordle32_host import resources
from wordle32_host.errors import CommandError


def find_micropython() -> str | None:
    return shutil.which("micropython")


def script_command(script: Path, args: Sequence[str], heap: str | None = None) -> list[str]:
    """The command line; run it in `script_environment()`."""
    program = find_micropython()
    if program is None:
        raise CommandError("MicroPython is not on PATH. conda-forge has it as `micropython`.")
    return [program, "-X", f"heapsize={heap or '2M'}", str(script), *args]


def script_environment() -> dict[str, str]:
    firmware = resources.firmware_dir()
    return {**os.environ, "MICROPYPATH": f"{firmware}:{firmware / 'lib'}:.frozen"}


def run_script(script: Path, args: Sequence[str] = (), heap: str | None = None) -> str:
    """What the script printed. The firmware is compiled from source, in the same heap."""
    done = subprocess.run(
        script_command(script, args, heap),
        env=script_environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise CommandError(f"{script.name} failed on MicroPython:\n{done.stdout}{done.stderr}")
    return done.stdout

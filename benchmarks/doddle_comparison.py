"""Plays every answer with doddle 1.6.0 and with wordle32, on doddle's own word lists.

doddle needs numpy<2, so the first run installs it in an environment of its own.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordle32_host.micropython_runner import find_micropython
from wordle32_host.resources import cache_dir

REQUIREMENTS = ("doddle==1.6.0", "numpy<2")
WORDLE32 = (sys.executable, "-m", "wordle32_host")

PRINT_LISTS = """
import json
from doddle.words import load_dictionary
print(json.dumps([[str(word).lower() for word in words] for words in load_dictionary(5).words]))
"""
# doddle's own benchmark with its defaults: the minimax solver, and a process for each core.
SWEEP = """
import json
from doddle import Doddle
result = Doddle().benchmark()
print(json.dumps({
    "games": result.num_games(), "total": result.num_guesses(), "worst": max(result.histogram)
}))
"""


@dataclass(frozen=True)
class Measured:
    output: str
    seconds: float
    cpu_seconds: float  # of all its processes
    megabytes: float  # of the largest of them


def measure(*command: str | Path) -> Measured:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed.")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Measured(
        output, time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6
    )


def install_doddle(folder: Path) -> Path:
    python = folder / "bin" / "python"
    if not python.exists():
        measure(sys.executable, "-m", "venv", folder)
    measure(python, "-m", "pip", "install", "--quiet", *REQUIREMENTS)
    return python


def plan_pack(doddle: Path, folder: Path) -> tuple[Path, Measured]:
    lists = [folder / "accepted.txt", folder / "answers.txt"]
    printed = measure(doddle, "-c", PRINT_LISTS).output
    for path, words in zip(lists, json.loads(printed), strict=True):
        path.write_text("\n".join(words), encoding="utf-8")
    pack = folder / "doddle.w32"
    return pack, measure(*WORDLE32, "pack", lists[0], "--answers", lists[1], "-o", pack)


def print_row(name: str, run: Measured, result: dict[str, Any] | None = None) -> None:
    games = f"{result['games']:7,}{result['total']:9,}{result['worst']:7}" if result else ""
    print(f"{name:20}{games:23}{run.seconds:9.1f}{run.cpu_seconds:13.1f}{run.megabytes:9.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = cache_dir() / "doddle"
    parser.add_argument("--environment", type=Path, default=default, help="doddle's folder")
    args = parser.parse_args()
    if sys.platform == "win32" or not find_micropython():
        sys.exit("This needs Linux or macOS, with MicroPython on PATH.")

    doddle = install_doddle(args.environment)
    with tempfile.TemporaryDirectory() as folder:
        pack, planning = plan_pack(doddle, Path(folder))
        ours = measure(*WORDLE32, "bench", "--pack", pack, "--json")
    theirs = measure(doddle, "-c", SWEEP)

    print(planning.output.partition(": ")[2])
    print(f"{'':20}  games  guesses  worst  seconds  CPU seconds  peak MB")
    print_row("doddle 1.6.0", theirs, json.loads(theirs.output))
    print_row("wordle32", ours, json.loads(ours.output))
    print_row("  planning, once", planning)
    print(
        f"\nwordle32's sweep is {theirs.seconds / ours.seconds:.1f} times as fast, and "
        f"{theirs.cpu_seconds / ours.cpu_seconds:.1f} times by CPU time, on {os.cpu_count()} cores."
    )


if __name__ == "__main__":
    main()

"""Finds the least virtual heap that lasts through long, seeded, random play of the shipped packs.

docs/figures.md has the method.
"""

import argparse
import importlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from firmware_rig import DISPLAYS, HEAP_K, deploy
from wordle32_host import resources
from wordle32_host.errors import CommandError
from wordle32_host.virtual_board.board import VirtualBoard
from wordle32_host.virtual_board.hardware import Hardware

sys.path.append(str(Path(__file__).parents[1] / "tests"))
long_play = importlib.import_module("support.long_play")  # by name, since tests have no types

SOLVING = Path(__file__).with_name("on_board_solving.py")
RUNGS_UNDER_TARGET = 2
HIGHEST_K = 320
TARGETS_K = {"solver": 80, "serial": 128} | dict.fromkeys(DISPLAYS, 192)
GAMES = 40


def solve_alone(board: VirtualBoard, seed: int, games: int) -> None:
    """mpremote resets the board without running main.py, so only the library is loaded."""
    for pack in resources.shipped_packs():
        call = f"play({pack!r}, {seed}, {games})"
        command = ["-m", "mpremote", "connect", board.port, "run", str(SOLVING), "exec", call]
        done = subprocess.run([sys.executable, *command], capture_output=True, text=True)
        if done.returncode:
            raise CommandError((done.stdout + done.stderr).strip().rpartition("\n")[2])


def failure(name: str, deployed: Path, heap_k: int, seed: int, games: int) -> str:
    """What went wrong on a copy of the `deployed` flash, or nothing."""
    image = Path(shutil.copy(deployed, deployed.with_name("trial.img")))
    hardware = Hardware(name) if name in DISPLAYS else None
    port = deployed.with_name("port")
    try:
        with VirtualBoard(port, image=image, heap=f"{heap_k}K", hardware=hardware) as board:
            if hardware:
                long_play.play_on_display(board, hardware, name, seed, games)
            elif name == "serial":
                long_play.play_over_serial(board, seed, games)
            else:
                solve_alone(board, seed, games)
    except (AssertionError, CommandError, TimeoutError) as error:
        return f"seed {seed}: {str(error)[:100] or 'the board gave a warning or an error'}"
    return ""


def climb(passes: Callable[[int], bool], target_k: int, step_k: int) -> dict[int, bool]:
    """Up the ladder to the first heap that passes.

    A larger heap can fragment worse, so the target and the default are tried in any case.
    """
    tried = {}
    for heap_k in range(target_k - RUNGS_UNDER_TARGET * step_k, HIGHEST_K + 1, step_k):
        tried[heap_k] = passes(heap_k)
        if tried[heap_k]:
            break
    return tried | {heap_k: passes(heap_k) for heap_k in (target_k, HEAP_K) if heap_k not in tried}


def summary(tried: dict[int, bool], target_k: int) -> str:
    least = min((heap_k for heap_k in tried if tried[heap_k]), default=None)
    found = f"{least}K{' or less' if least == min(tried) else ''}" if least else "none"
    at_target, at_default = ("passes" if tried[k] else "FAILS" for k in (target_k, HEAP_K))
    return f"least {found}; target {target_k}K {at_target}; default {HEAP_K}K {at_default}"


def find_least(name: str, games: int, seeds: list[int], step_k: int) -> str:
    target_k = TARGETS_K[name]
    with (
        tempfile.TemporaryDirectory() as folder,
        tqdm(desc=name, unit=" heaps", disable=None, leave=False) as progress,
    ):
        deployed = deploy(Path(folder, "deployed.img"), name if name in DISPLAYS else None)

        def passes(heap_k: int) -> bool:
            failures = (failure(name, deployed, heap_k, seed, games) for seed in seeds)
            reason = next(filter(None, failures), "")
            progress.write(f"  {name} in {heap_k}K: {reason or 'passes'}")
            progress.update()
            return not reason

        tried = climb(passes, target_k, step_k)
    return f"{name}, {games} games a seed: {summary(tried, target_k)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", nargs="+", choices=TARGETS_K, default=list(TARGETS_K))
    parser.add_argument("--games", type=int, default=GAMES, help=f"for each seed (default {GAMES})")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2], metavar="N")
    parser.add_argument("--step", type=int, default=8, metavar="K", help="between heaps")
    args = parser.parse_args()
    if not 1 <= args.step <= 16 or args.games < 1:
        parser.error("--step must be from 1 to 16, and --games 1 or more")
    for name in args.runs:
        print(find_least(name, args.games, args.seeds, args.step), flush=True)


if __name__ == "__main__":
    try:
        main()
    except CommandError as error:
        sys.exit(str(error))

"""Counts what deploys cost on the virtual board, and estimates their time on a real one.

python benchmarks/deploy.py
"""

import contextlib
import io
import sys
import tempfile
from pathlib import Path

from wordle32_host import cli
from wordle32_host.board.link import BAUD_RATE
from wordle32_host.virtual_board.board import Counts, VirtualBoard
from wordle32_host.virtual_board.hardware import Hardware

BITS_PER_BYTE = 10
# Assumed, not measured: typical of SPI NOR flash, with MicroPython's own overhead on top.
ERASE_SECONDS = 0.045
PROGRAM_SECONDS = 0.001
READ_SECONDS = 0.00012  # as timing/chips.py has it for an ESP32

# Each row is a new board; its last deploy is the one that is counted.
CASES: dict[str, list[list[str]]] = {
    "first deploy": [[]],
    "first deploy, `--board cyd`": [["--board", "cyd"]],
    "adding the French pack": [["--pack", "en"], []],
    "nothing changed": [[], []],
}


def measure(deploys: list[list[str]]) -> Counts:
    with (
        tempfile.TemporaryDirectory() as folder,
        VirtualBoard(Path(folder, "port"), heap="256K", hardware=Hardware("cyd")) as board,
    ):
        for options in deploys:
            before = board.counts
            with contextlib.redirect_stdout(io.StringIO()):
                if cli.main(["flash", "--port", board.port, *options]):
                    sys.exit("The deploy failed.")
        return board.counts - before


def row(name: str, counts: Counts) -> str:
    wire = (counts.bytes_in + counts.bytes_out) * BITS_PER_BYTE / BAUD_RATE
    flash = (
        counts.erases * ERASE_SECONDS
        + counts.programs * PROGRAM_SECONDS
        + counts.reads * READ_SECONDS
    )
    return (
        f"| {name} | {counts.bytes_in:,} | {counts.bytes_out:,} | {wire:.1f} s "
        f"| {counts.erases:,} / {counts.programs:,} / {counts.reads:,} | {wire + flash:.0f} s |"
    )


def main() -> None:
    rows = [row(name, measure(deploys)) for name, deploys in CASES.items()]
    print(
        "| deploy | bytes sent | bytes received | at 115200 baud "
        "| erases / programs / reads | estimate with flash |"
    )
    print("|---|---|---|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()

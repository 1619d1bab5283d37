"""Talks to a chip's ROM loader through esptool, which is GPL and so is only run, never imported."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from wordle32_host.board.deploy.images import Chip
from wordle32_host.errors import CommandError

IDENTIFY_SECONDS = 60
WRITE_SECONDS = 600
# Not every bridge and cable manages the first.
BAUD_RATES = (460800, 115200)

_CHIP_NAME = re.compile(r"(?:Connected to|Detecting chip type\.*) (ESP[\w-]+)")
_PERCENTAGE = re.compile(r"Writing at .*?(\d+)(?:\.\d+)? ?%")


def identify_chip(device: str) -> str | None:
    """The chip's name, or None if no ROM loader answers. The chip is left in its loader."""
    # A chip on native USB that was reset now might not come back without its BOOT button.
    options = ["--no-stub", "--connect-attempts", "4", "--after", "no-reset", "read-mac"]
    _, output = _esptool(device, options, IDENTIFY_SECONDS)
    match = _CHIP_NAME.search(output)
    return match[1] if match else None


def leave_loader(device: str) -> None:
    """Reset the chip, so that it runs what it ran before."""
    _esptool(device, ["--no-stub", "--connect-attempts", "1", "read-mac"], IDENTIFY_SECONDS)


def erase_and_write(device: str, chip: Chip, image: Path) -> None:
    """Erase the whole flash, write the image, have its hash checked and reset the chip."""
    command = ["write-flash", "--erase-all", hex(chip.offset), str(image.resolve())]
    with tqdm(desc="Writing MicroPython", total=100, bar_format="{l_bar}{bar}| {elapsed}") as bar:

        def show_progress(line: str) -> None:
            if match := _PERCENTAGE.search(line):
                bar.update(int(match[1]) - bar.n)

        for baud in BAUD_RATES:
            options = ["--chip", chip.name.lower().replace("-", ""), "--baud", str(baud), *command]
            succeeded, output = _esptool(device, options, WRITE_SECONDS, show_progress)
            if succeeded:
                return
    raise CommandError(
        f"esptool could not write MicroPython: {_cause(output)}\n"
        "Run this again, with another cable or USB socket if you can."
    )


def _esptool(
    device: str, options: list[str], seconds: float, on_line: Callable[[str], None] | None = None
) -> tuple[bool, str]:
    """Whether esptool succeeded within `seconds`, and what it printed."""
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "esptool", "--port", device, *options],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"NO_COLOR": "1", "COLUMNS": "500", "PYTHONUTF8": "1"},
        encoding="utf-8",
        errors="replace",
    ) as process:
        watchdog = threading.Timer(seconds, process.kill)
        watchdog.start()
        try:
            lines = []
            for line in process.stdout or ():
                lines.append(line)
                if on_line:
                    on_line(line)
            return process.wait() == 0, "".join(lines)
        finally:
            watchdog.cancel()
            process.kill()


def _cause(output: str) -> str:
    errors = re.findall(r"(?:error occurred|ERROR): *(?:A fatal error occurred: *)?(.+)", output)
    return errors[-1] if errors else "it did not finish."

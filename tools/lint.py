#!/usr/bin/env python3
"""Runs ruff on everything and `mypy --strict` on the source, and fails if any of them does."""

import subprocess
import sys

import bootstrap

STUBS = "micropython-esp32-stubs==1.29.0.post1"
STUBS_HOME = bootstrap.VENV / "micropython-stubs"
# Files outside firmware/ that only MicroPython runs are named like this.
ON_BOARD = "on_board*.py"
COMPUTER_FOLDERS = ("host", "tools", "benchmarks")


def checks() -> dict[str, list[str]]:
    root = bootstrap.ROOT
    on_board = [str(path) for name in COMPUTER_FOLDERS for path in (root / name).rglob(ON_BOARD)]
    firmware_mypy = ["mypy", "--config-file=tools/mypy-firmware.ini"]
    firmware_mypy += [f"--custom-typeshed-dir={STUBS_HOME}"]
    return {
        "lint": ["ruff", "check"],
        "format": ["ruff", "format", "--check"],
        "types on the computer": ["mypy", *COMPUTER_FOLDERS],
        "types on the board": [*firmware_mypy, "firmware/main.py", "firmware/wordle32", *on_board],
    }


def main() -> int:
    bootstrap.enter("dev", ("mypy", "ruff"))
    if not any(STUBS_HOME.glob("*-" + STUBS.partition("==")[2] + ".dist-info")):
        # In a folder of their own, because they describe another standard library.
        bootstrap.pip_install(sys.executable, ["--upgrade", "--target", str(STUBS_HOME), STUBS])
    failed = []
    for name, command in checks().items():
        print(f"Checking {name}", file=sys.stderr)
        if subprocess.call([sys.executable, "-m", *command], cwd=bootstrap.ROOT):
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

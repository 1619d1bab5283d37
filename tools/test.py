#!/usr/bin/env python3
"""Runs the tests, with nothing to install first. Arguments that it does not know go to pytest."""

from __future__ import annotations

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import sysconfig

import bootstrap

MICROPYTHON = "micropython=1.29"
MICROPYTHON_HOME = bootstrap.VENV / "micropython"
TEST_MODULES = ("hypothesis", "littlefs", "pytest", "selenium", "unicorn", "xdist")


def provide_micropython() -> None:
    """Where it cannot be had, the tests that need it skip and say how to get it."""
    from wordle32_host.errors import CommandError
    from wordle32_host.virtual_board.chip import require_micropython

    with contextlib.suppress(CommandError):
        require_micropython()
        return
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if not conda:
        return
    create = [conda, "create", "--yes", "--prefix", str(MICROPYTHON_HOME)]
    if subprocess.call([*create, "--override-channels", "--channel", "conda-forge", MICROPYTHON]):
        print("MicroPython could not be installed, so its tests will skip.", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--sweeps", action="store_true", help="run the long sweeps too")
    args, for_pytest = parser.parse_known_args()
    bootstrap.enter("dev", TEST_MODULES)
    folders = [sysconfig.get_path("scripts"), str(MICROPYTHON_HOME / "bin"), os.environ["PATH"]]
    os.environ["PATH"] = os.pathsep.join(folders)
    provide_micropython()
    pytest = [sys.executable, "-m", "pytest", "--numprocesses=auto", "--dist=worksteal"]
    selection = ["-m", "sweep or not sweep"] if args.sweeps else []
    os.chdir(bootstrap.ROOT)
    bootstrap.become([*pytest, *selection, *for_pytest])


if __name__ == "__main__":
    main()

"""Gets the scripts in this folder a Python that has what they need, starting from a bare one.

Packages go into .venv/ in the checkout, never into the Python that was started. This file uses
only the standard library, and syntax old enough to tell an old Python that it is too old.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 10)


def enter(extra: str = "", modules: tuple[str, ...] = ()) -> None:
    """Returns in a Python that has the project, its `extra`, and so these `modules`.

    Where this one does not, the calling script is started again in .venv/.
    """
    needed = ("esptool", "mpremote", "mpy_cross", "numpy", "platformdirs", "tqdm", *modules)
    _enter(needed, ["--editable", f"{ROOT}[{extra}]" if extra else str(ROOT)])


def enter_for_playing() -> None:
    """As `enter`, without waiting for the large packages that playing does not use."""
    _enter(("platformdirs", "serial"), ["platformdirs", "pyserial"])


def pip_install(python: str | Path, arguments: list[str]) -> None:
    pip = [str(python), "-m", "pip", "--disable-pip-version-check", "install", *arguments]
    step(pip, "pip could not install the packages. Check the network, then run this again.")


def step(command: list[str], failure: str) -> None:
    """Runs a set-up command, keeping its progress apart from the script's results and input."""
    try:
        status = subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run this again to finish it.")
    if status:
        sys.exit(failure)


def _enter(modules: tuple[str, ...], requirements: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"wordle32 needs Python 3.10 or later, and this is {sys.version.split()[0]}.")
    inside = Path(sys.prefix).resolve() == VENV.resolve()
    if inside or not all(map(importlib.util.find_spec, modules)):
        installed_now = _install(requirements)
        if installed_now or not inside:
            _start_again()
    sources = [str(ROOT / "firmware"), str(ROOT / "host")]
    sys.path[1:1] = sources
    inherited = filter(None, [os.environ.get("PYTHONPATH")])
    os.environ["PYTHONPATH"] = os.pathsep.join([*sources, *inherited])


def _install(requirements: list[str]) -> bool:
    """Installs unless that was done for this pyproject.toml, and says whether it had to."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + " ".join(requirements).encode()
    stamp = VENV / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if stamp.exists() and VENV_PYTHON.exists():
        return False
    print(f"Setting up {VENV}. This happens once.", file=sys.stderr)
    if not VENV_PYTHON.exists():
        shutil.rmtree(VENV, ignore_errors=True)  # made by a Python that has since been removed
        step([sys.executable, "-m", "venv", "--without-pip", str(VENV)], f"Could not make {VENV}.")
    if subprocess.run([VENV_PYTHON, "-c", "import pip"], capture_output=True).returncode:
        step(
            [str(VENV_PYTHON), "-m", "ensurepip"],
            "This Python cannot set up pip. On Debian or Ubuntu: sudo apt install python3-venv",
        )
    pip_install(VENV_PYTHON, requirements)
    stamp.touch()
    return True


def _start_again() -> None:
    command = [str(VENV_PYTHON), *sys.argv]
    if os.name == "nt":  # There, exec would hand the console back to the shell at once.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)

"""What a board's owner does in the deploy tests: run a command, play a line, look at the flash."""

import io
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

from support.deployed import STATE
from support.flash_image import read_image
from wordle32_host import cli
from wordle32_host.board.link import Link, open_port

OWN_MAIN = b'print("my weather station")\n'


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def error(self):
        """The message that the command ended with."""
        return self.err.rpartition("wordle32: ")[2].strip()


def wordle32(command, board, *options):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = cli.main([command, "--port", board.port, *map(str, options)])
    return Outcome(status, out.getvalue(), err.getvalue())


def flash(board, *options):
    """A deploy that must succeed."""
    outcome = wordle32("flash", board, *options)
    assert outcome.status == 0, outcome.err
    return outcome


def ask(board, *lines):
    """The game's replies."""
    with open_port(board.port) as port, Link(port) as link:
        return [link.request(line) for line in lines]


def files_on(board):
    """Everything in the flash but the saved games."""
    files = read_image(board.image)
    return {path: data for path, data in files.items() if not path.startswith(f"{STATE}/")}


def boot_py_claiming(name="micropython", version=(1, 29, 0), mpy=None, machine="a test"):
    """A boot.py that makes the virtual board describe itself as another build would."""
    return f"""
import sys
class Sys:
    real = sys
    class implementation:
        name, version, _machine = {name!r}, {version!r}, {machine!r}
        _mpy = {mpy!r} or sys.implementation._mpy
    def __getattr__(self, name):
        return getattr(self.real, name)
sys.modules["sys"] = Sys()
""".encode()

"""Compiles the firmware for the MicroPython that a board runs."""

import functools
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import mpy_cross

from wordle32_host import resources
from wordle32_host.board import profiles
from wordle32_host.board.deploy.shrink import shrink
from wordle32_host.board.deploy.spare_methods import Spare
from wordle32_host.errors import CommandError

# What mpy-cross writes. A test fails when a new release of it writes something else.
MPY_VERSION = 6
MPY_SUB_VERSION = 3
# mpy-cross's names, by the number in sys.implementation._mpy. Other chips get bytecode.
ARCHITECTURES = {1: "x86", 2: "x64", 10: "xtensawin", 11: "rv32imc"}


def _paths(names: str) -> list[str]:
    return [f"wordle32/{name}.py" for name in names.split()]


# The lasting code, its kernels, the search, the display's lasting code and its drawing.
JOINED = {
    "wordle32/app.py": _paths(
        "errors buffers rules alphabet pack candidates solver "
        "memory puzzle game round session console app"
    ),
    "wordle32/kernels/__init__.py": _paths(
        "kernels/decoding kernels/scoring kernels/selecting kernels/letters kernels/partition "
        "kernels/__init__"
    ),
    "wordle32/search.py": _paths("ranking playout search"),
    "wordle32/display/controller.py": _paths(
        "display/events display/styles display/layouts display/canvas display/play display/ui "
        "display/controller"
    ),
    "wordle32/display/screens/lettering.py": _paths(
        "display/screens/font display/screens/lettering"
    ),
    "wordle32/display/screens/play_view.py": _paths(
        "display/screens/grid_view display/screens/keys_view display/screens/play_view"
    ),
}

_SPARE = Spare(
    source="wordle32/app.py",
    home="wordle32/spare.py",
    job=tuple(_paths("search sure_win workspace")),
    entries=("advise", "_drop"),
    waiting=(
        *("run", "_random_bits", "_serve", "feed", "_answer", "_carry_out"),
        *("handle", "complete", "with_most_room"),
    ),
)
# Their lines come from many files, so numbers would take a kilobyte of heap and say little.
_WITHOUT_LINES = (
    "wordle32.app",
    "wordle32.spare",
    "wordle32.search",
    "wordle32.display.controller",
    "wordle32.display.screens.lettering",
    "wordle32.display.screens.play_view",
)

_VIPER_LINE = re.compile(r"^[ \t]*@micropython\.viper\b.*$", re.MULTILINE)


@dataclass(frozen=True)
class Target:
    """What a board can import, read from its `sys.implementation._mpy`."""

    mpy: int

    @property
    def architecture(self) -> str | None:
        return ARCHITECTURES.get((self.mpy >> 10) & 15)

    @property
    def takes_bytecode(self) -> bool:
        return self.mpy & 255 == MPY_VERSION

    @property
    def takes_machine_code(self) -> bool:
        same_sub_version = (self.mpy >> 8) & 3 == MPY_SUB_VERSION
        return self.takes_bytecode and same_sub_version and self.architecture is not None

    @property
    def runs_viper(self) -> bool:
        """Whether the kernels end up as machine code, ours or the board's own compiler's."""
        return self.takes_machine_code if self.takes_bytecode else self.architecture is not None

    def __str__(self) -> str:
        architecture = self.architecture or "bytecode only"
        return f".mpy {self.mpy & 255}.{(self.mpy >> 8) & 3}, {architecture}"


def build_code(target: Target, profile: profiles.Profile | None = None) -> dict[str, bytes]:
    """The modules for a board, by path. Of the display code, only what `profile` needs."""
    code = {}
    for path, source in _sources(profile).items():
        if target.takes_bytecode:
            stem = path.removesuffix(".py")
            # The board holds a module's dotted name anyway; a file name would cost it more heap.
            name = stem.removesuffix("/__init__").replace("/", ".")
            code[f"{stem}.mpy"] = compile_module(source, name, target)
        else:
            code[path] = _fit(source, target).encode()
    return code


def launcher_source() -> bytes:
    return _read(resources.firmware_dir() / "main.py").encode()


@functools.cache
def compile_module(source: str, name: str, target: Target) -> bytes:
    """Compile one module. `name` is what tracebacks call it."""
    with tempfile.TemporaryDirectory() as folder:
        source_file, output_file = Path(folder, "module.py"), Path(folder, "module.mpy")
        source_file.write_bytes(_fit(source, target).encode())
        options = [f"-march={target.architecture}"] if target.takes_machine_code else []
        options += ["-X", "no-source-lines"] if name in _WITHOUT_LINES else []
        compiler = mpy_cross.run(
            *options, "-s", name, "-o", output_file, source_file, stderr=subprocess.PIPE, text=True
        )
        _, complaint = compiler.communicate()
        if compiler.returncode:
            cause = " ".join(complaint.replace(str(source_file), name).split())
            raise CommandError(f"mpy-cross could not compile {name}: {cause}")
        return output_file.read_bytes()


def _fit(source: str, target: Target) -> str:
    """Without an emitter the decorator is a syntax error. Blanking it keeps the line numbers."""
    return source if target.runs_viper else _VIPER_LINE.sub("", source)


def _sources(profile: profiles.Profile | None) -> dict[str, str]:
    firmware = resources.firmware_dir()
    sources = {path.name: _read(path) for path in sorted((firmware / "lib").glob("*.py"))}
    # Shrunk as a whole, so that adding a display does not change the other modules.
    package = sorted((firmware / "wordle32").rglob("*.py"))
    shrunk = _shrunk(tuple((p.relative_to(firmware).as_posix(), _read(p)) for p in package))
    return sources | {
        path: source
        for path, source in shrunk.items()
        if profiles.is_needed(path.removeprefix("wordle32/"), profile)
    }


@functools.cache
def _shrunk(sources: tuple[tuple[str, str], ...]) -> dict[str, str]:
    joined = [path for members in JOINED.values() for path in members]
    passing = [
        path
        for path, _ in sources
        if path not in joined and ("/display/" not in path or "/screens/" in path)
    ]
    return shrink(dict(sources), JOINED, passing, _SPARE)


def _read(path: Path) -> str:
    """As text, so that a checkout with CR LF line ends gives the same bytes."""
    return path.read_text(encoding="utf-8")

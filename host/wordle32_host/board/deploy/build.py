"""Compiles the firmware for the MicroPython that a board runs, with mpy-cross and nothing else."""

import functools
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import mpy_cross

from wordle32_host import resources
from wordle32_host.board import profiles
from wordle32_host.errors import CommandError

# What mpy-cross writes. A test fails when a new release of it writes something else.
MPY_VERSION = 6
MPY_SUB_VERSION = 3
# mpy-cross's names, by the number in sys.implementation._mpy. Other chips get bytecode.
ARCHITECTURES = {1: "x86", 2: "x64", 10: "xtensawin", 11: "rv32imc"}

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
    for path in sorted((firmware / "wordle32").rglob("*.py")):
        if profiles.is_needed(path.relative_to(firmware / "wordle32").as_posix(), profile):
            sources[path.relative_to(firmware).as_posix()] = _read(path)
    return sources


def _read(path: Path) -> str:
    """As text, so that a checkout with CR LF line ends gives the same bytes."""
    return path.read_text(encoding="utf-8")

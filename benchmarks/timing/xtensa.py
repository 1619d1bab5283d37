"""Runs kernels as an ESP32's machine code, in qemu-user, as one small Linux program."""

import shutil
import struct
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from timing.image import BASE, ChipError, Image, Run, read_outcome
from timing.kernels import Call
from wordle32_host.errors import CommandError

# qemu has no ESP32. This core has the same windowed registers, and every instruction viper emits.
_QEMU = ("qemu-xtensa", "-cpu", "de212")
_TIMEOUT_SECONDS = 300
_RETURN = bytes.fromhex("364100 1df0")  # entry a1, 32; retw.n
_CALL_A8 = bytes.fromhex("e00800")
_SYSCALL = bytes.fromhex("005000")
_WRITE, _EXIT, _STDOUT = 13, 118, 1
_LOAD, _STORE, _ADD = 0x2, 0x6, 0xC
_TABLE = 7  # the register that walks through the driver's table


def run(calls: Sequence[Call], count: bool = False) -> list[Run]:
    """Without `count` it is far quicker, and reports 0 instructions."""
    if not shutil.which(_QEMU[0]):
        raise CommandError("qemu-xtensa is not on PATH. Debian has it in `qemu-user`.")
    image = Image(calls, "xtensawin", _RETURN)
    results, driver = _add_driver(image)
    with tempfile.TemporaryDirectory() as folder:
        program, log = Path(folder, "kernels"), Path(folder, "log")
        program.write_bytes(_executable(image, driver))
        program.chmod(0o700)
        options = ["-d", "in_asm,exec,nochain", "-D", str(log)] if count else []
        memory = _execute([*_QEMU, *options, str(program)], folder, calls)
        counts = [0] * len(calls)
        if count:
            with log.open("rb") as lines:
                counts = _count(lines, image.kernel_code, driver)
    return [
        Run(read_outcome(frame, struct.unpack_from("<I", memory, at - BASE)[0], memory), number)
        for frame, at, number in zip(image.frames, results, counts, strict=True)
    ]


def _execute(command: list[str], folder: str, calls: Sequence[Call]) -> bytes:
    names = ", ".join(dict.fromkeys(call.kernel.name for call in calls))
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise ChipError(f"{names} did not return on xtensawin.") from None
    if done.returncode:
        raise ChipError(f"{names} crashed on xtensawin: {done.stderr.decode().strip()}")
    return done.stdout


def _add_driver(image: Image) -> tuple[list[int], int]:
    """Code that makes each call, then prints all memory. Returns the results' and its address."""
    table = image.end
    code, results = b"", []
    for frame in image.frames:
        # The result takes the place of the entry point in the table.
        results.append(image.add_words(frame.entry, *frame.registers))
        code += _load(8, 10, 11, 12, 13) + _CALL_A8 + _instruction(_STORE, 10, 0) + _advance(5)
    image.add_words(_WRITE, _STDOUT, BASE, image.end - BASE, _EXIT, 0)
    code += _load(2, 6, 3, 4) + _SYSCALL + _advance(4) + _load(2, 6) + _SYSCALL
    image.end_page()
    image.add_words(table)
    load_word_before = struct.pack("<Bh", _TABLE << 4 | 1, -1)  # l32r
    return results, image.add(load_word_before + code)


def _instruction(operation: int, register: int, operand: int) -> bytes:
    """l32i, s32i or addi, with the table's register as the base."""
    return bytes((register << 4 | 2, operation << 4 | _TABLE, operand))


def _load(*registers: int) -> bytes:
    return b"".join(_instruction(_LOAD, register, i) for i, register in enumerate(registers))


def _advance(words: int) -> bytes:
    return _instruction(_ADD, _TABLE, 4 * words)


def _executable(image: Image, entry: int) -> bytes:
    """A 32-bit ELF file whose one segment, headers included, is the image."""
    size = len(image.memory)
    header = struct.pack(
        "<16sHHIIIIIHHHHHH", b"\x7fELF\1\1\1", 2, 94, 1, entry, 52, 0, 0x300, 52, 32, 1, 0, 0, 0
    ) + struct.pack("<8I", 1, 0, BASE, BASE, size, size, 7, 4096)
    return header + image.memory[len(header) :]


def _count(log: Iterable[bytes], kernel_code: range, driver: int) -> list[int]:
    """Instructions for each call. qemu lists a block when it translates it, and names it on each
    run, the first of which follows at once."""
    sizes: dict[bytes, int] = {}
    counts: list[int] = []
    listed = total = 0
    for line in log:
        if line.startswith(b"0x"):
            listed += 1
        elif line.startswith(b"Trace"):
            if listed:
                address = int(line.split(b"/")[1], 16)
                sizes[line] = listed if address in kernel_code else 0
                listed = 0
                if address >= driver and total:  # no part of the driver runs twice
                    counts.append(total)
                    total = 0
            total += sizes[line]
    return counts

"""Runs kernels as an ESP32-C3's machine code, in unicorn."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from unicorn import UC_ARCH_RISCV, UC_HOOK_BLOCK, UC_MODE_RISCV32, riscv_const
from unicorn.unicorn_py3.unicorn import Uc, UcError

from timing.image import BASE, PAGE, ChipError, Frame, Image, Run, read_outcome
from timing.kernels import Call

_RETURN = b"\x82\x80"
_ARGUMENT_REGISTERS = [riscv_const.UC_RISCV_REG_A0 + i for i in range(4)]
_TIMEOUT_MICROSECONDS = 120_000_000


def run(calls: Sequence[Call], count: bool = False) -> list[Run]:
    """Without `count` it is far quicker, and reports 0 instructions."""
    image = Image(calls, "rv32imc", _RETURN)
    image.end_page()
    cpu: Any = Uc(UC_ARCH_RISCV, UC_MODE_RISCV32)
    cpu.mem_map(BASE - PAGE, PAGE + len(image.memory))  # the stack grows down from BASE
    cpu.mem_write(BASE, bytes(image.memory))

    blocks: Counter[tuple[int, int]] = Counter()

    def on_block(_cpu: object, address: int, size: int, _data: object) -> None:
        blocks[address, size] += 1

    if count:
        cpu.hook_add(UC_HOOK_BLOCK, on_block, None, image.kernel_code.start, image.kernel_code.stop)
    results, counts = [], []
    for call, frame in zip(calls, image.frames, strict=True):
        blocks.clear()
        results.append(_call(cpu, frame, call.kernel.name))
        counts.append(sum(times * _instructions(image, *block) for block, times in blocks.items()))
    memory = bytes(cpu.mem_read(BASE, len(image.memory)))
    return [
        Run(read_outcome(frame, result, memory), instructions)
        for frame, result, instructions in zip(image.frames, results, counts, strict=True)
    ]


def _call(cpu: Any, frame: Frame, name: str) -> int:
    for register, value in zip(_ARGUMENT_REGISTERS, frame.registers, strict=True):
        cpu.reg_write(register, value)
    cpu.reg_write(riscv_const.UC_RISCV_REG_SP, BASE)
    cpu.reg_write(riscv_const.UC_RISCV_REG_RA, BASE)
    try:
        cpu.emu_start(frame.entry, BASE, timeout=_TIMEOUT_MICROSECONDS)
    except UcError as error:
        raise ChipError(f"{name} crashed on rv32imc: {error}") from None
    if cpu.reg_read(riscv_const.UC_RISCV_REG_PC) != BASE:
        raise ChipError(f"{name} did not return on rv32imc.")
    return int(cpu.reg_read(riscv_const.UC_RISCV_REG_A0))


def _instructions(image: Image, address: int, size: int) -> int:
    """An instruction takes four bytes if its two lowest bits are set, else two."""
    at, count = address, 0
    while at < address + size:
        at += 4 if image.memory[at - BASE] & 3 == 3 else 2
        count += 1
    return count

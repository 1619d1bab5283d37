"""The emulated chips themselves, on small kernels whose right answers are known."""

from array import array

import pytest
import unicorn

from timing import riscv, xtensa
from timing.chips import C3, CHIPS, ESP32
from timing.image import ChipError
from timing.kernels import Call, kernels_in

SOURCE = """
CONSTANTS = ("text", b"bytes", 1 << 70, 0.5, (None, ...))

def not_a_kernel():
    return lambda: "a string that is too long to be interned"

@micropython.viper
def add_odd(source: ptr16, target: ptr16, count: int, amount: int) -> int:
    for i in range(count):
        if source[i] & 1:
            target[i] = source[i] + amount
    return 0 - count

@micropython.viper
def square_and_shift(number: int) -> int:
    return number * number >> 20

@micropython.viper
def divide(number: int) -> int:
    return number // 3
"""
ADD_ODD, SQUARE_AND_SHIFT, DIVIDE = kernels_in("examples.py", SOURCE)

each_chip = pytest.mark.parametrize("chip", CHIPS, ids=lambda chip: chip.name)


def add_odd(count):
    return Call(ADD_ODD, (array("H", range(count)), array("H", range(count)), count, 7))


@each_chip
def test_results_and_buffers_come_back(chip):
    shared = array("H", [1, 2, 3])
    separate, aliased = chip.run([add_odd(4), Call(ADD_ODD, (shared, shared, 3, -1))], False)
    assert separate.outcome.result == -4
    assert [list(array("H", b)) for b in separate.outcome.buffers] == [[0, 1, 2, 3], [0, 8, 2, 10]]
    assert aliased.outcome.buffers == [array("H", [0, 2, 2]).tobytes()]
    assert list(shared) == [1, 2, 3]


@each_chip
def test_arithmetic_wraps_at_32_bits(chip):
    runs = chip.run([Call(SQUARE_AND_SHIFT, (n,)) for n in (1 << 15, 1 << 16)], False)
    assert [run.outcome.result for run in runs] == [1 << 10, 0]


@each_chip
def test_a_kernel_that_needs_the_runtime_is_reported(chip):
    with pytest.raises(ChipError, match="divide crashed"):
        chip.run([Call(DIVIDE, (9,))], False)


@each_chip
def test_counting_by_blocks_equals_single_stepping(chip, monkeypatch):
    calls = [add_odd(20), Call(SQUARE_AND_SHIFT, (3,)), add_odd(40), add_odd(60), add_odd(20)]
    counts = [run.instructions for run in chip.run(calls, True)]
    assert counts[3] - counts[2] == counts[2] - counts[0] > 20 * 10
    assert counts[4] == counts[0]

    monkeypatch.setattr(xtensa, "_QEMU", (*xtensa._QEMU, "-singlestep"))
    monkeypatch.setattr(riscv, "UC_HOOK_BLOCK", unicorn.UC_HOOK_CODE)
    assert [run.instructions for run in chip.run(calls, True)] == counts


def test_a_kernel_may_take_no_objects():
    with pytest.raises(ValueError, match="only integers and pointers"):
        list(kernels_in("bad.py", "@micropython.viper\ndef bad(thing) -> int: return 0"))


def test_work_becomes_seconds():
    assert ESP32.kernel_seconds(160e6) == pytest.approx(1)
    assert C3.bytecode_seconds(1802) == pytest.approx(1)
    assert ESP32.bytecode_seconds(1802) == pytest.approx(160 / 240)
    assert ESP32.flash_seconds(1, 128) == pytest.approx(133e-6, rel=0.01)

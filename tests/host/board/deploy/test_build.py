import pytest

from wordle32_host.board import profiles
from wordle32_host.board.deploy import build
from wordle32_host.board.deploy.build import Target, build_code, compile_module
from wordle32_host.board.deploy.interpreter import Interpreter
from wordle32_host.errors import CommandError

KERNEL = "@micropython.viper\ndef double(n: int) -> int:\n    return n + n\n"
NO_EMITTER, X64, XTENSA, RV32 = 0, 2, 10, 11


def target(architecture, version=6, sub_version=3, flags=0):
    return Target(version | sub_version << 8 | architecture << 10 | flags << 16)


def architecture_of(mpy):
    return mpy[2] >> 2 & 15


@pytest.mark.parametrize("architecture", [X64, XTENSA, RV32])
def test_kernels_are_compiled_for_the_board(architecture):
    mpy = compile_module(KERNEL, "kernel.py", target(architecture))
    assert architecture_of(mpy) == architecture
    assert (mpy[1], mpy[2] & 3) == (build.MPY_VERSION, build.MPY_SUB_VERSION)


def test_extension_flags_do_not_hide_the_architecture():
    assert target(RV32, flags=3).architecture == "rv32imc"


@pytest.mark.parametrize("board", [target(NO_EMITTER), target(XTENSA, sub_version=2), target(4)])
def test_kernels_become_bytecode_where_our_machine_code_does_not_fit(board):
    assert not board.runs_viper
    assert architecture_of(compile_module(KERNEL, "kernel.py", board)) == NO_EMITTER


def test_another_mpy_version_gets_source():
    with_emitter, without = (build_code(target(a, version=7)) for a in (XTENSA, NO_EMITTER))
    assert all(name.endswith(".py") for name in with_emitter)
    assert any(b"\n@micropython.viper" in source for source in with_emitter.values())
    assert not any(b"\n@micropython.viper" in source for source in without.values())


@pytest.mark.parametrize("architecture", [NO_EMITTER, XTENSA, RV32])
def test_the_whole_firmware_compiles_for_each_chip(architecture):
    code = build_code(target(architecture), profiles.load("cyd"))
    assert {"__future__.mpy", "wordle32/app.mpy", "wordle32/display/__init__.mpy"} <= code.keys()
    assert {architecture_of(mpy) for mpy in code.values()} == {NO_EMITTER, architecture}


def test_a_syntax_error_names_its_module():
    with pytest.raises(CommandError, match=r"wordle32/bad\.py.*line 2.*SyntaxError"):
        compile_module("x = 1\nx x\n", "wordle32/bad.py", target(XTENSA))


@pytest.mark.parametrize(
    ("machine", "chip"),
    [
        ("Generic ESP32 module with ESP32", "esp32"),
        ("TinyPICO with ESP32-PICO-D4", "esp32"),
        ("Generic ESP32S3 module with Octal-SPIRAM with ESP32S3", "esp32s3"),
        ("LOLIN_S2_MINI with ESP32-S2FN4R2", "esp32s2"),
        ("ESP32C3 module with ESP32C3", "esp32c3"),
        ("Raspberry Pi Pico with RP2040", None),
    ],
)
def test_the_chip_is_read_from_the_machine_name(machine, chip):
    assert Interpreter("1.29.0", target(XTENSA), 0, machine).chip == chip

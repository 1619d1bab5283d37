"""Every viper kernel gives CPython's results as both chips' machine code, and on MicroPython."""

import copy
import inspect
import itertools
import json
import random
from pathlib import Path
from string import ascii_lowercase

import pytest

from support.flash_image import write_image
from timing.chips import CHIPS
from timing.kernels import (
    Call,
    Outcome,
    find_kernels,
    firmware_sources,
    run_on_cpython,
)
from timing.machine_code import machine_code, target_for, viper_code_in
from timing.probe import Build
from wordle32.kernels import decode_block
from wordle32.solver import STRATEGIES
from wordle32_host.board import profiles
from wordle32_host.board.deploy.build import MPY_VERSION, Target, build_code, compile_module
from wordle32_host.micropython_runner import run_script
from wordle32_host.resources import pack_path
from wordle32_host.words.pack_writer import write_pack
from wordle32_host.words.wordlist import Tier, WordList

SUPPORT = Path(__file__).parents[1] / "support"
LETTERS = ascii_lowercase + "àáâãäå"
SMALL_INTEGERS = range(-(2**30), 2**30)
CALLS_PER_SCENE = 4

# The pack, the guesses, the answer, the turns to advise at, and the strategies to advise with.
SCENES = [
    ("en", "audio fuzzy mamma vivid queue", "eerie", [1, 4, 5], ["best"]),
    ("en", "sight might fight", "tight", [1, 3], ["best"]),
    ("en", "crane", "react", [1], STRATEGIES),
    # All 32 letters, all eight tiers, and more candidates of weight 255 than the search can hold.
    ("wide", "ååååå ååååå ååååå ååååå", "abcde", [0, 4], ["best"]),
    ("wide", "åäãaa", "ååååa", [1], STRATEGIES),
    # Nearly every word repeats a letter, and groups are as large as they get.
    ("narrow", "bbbbb", "aåaåa", [1], ["best"]),
]


def wide_list():
    chance = random.Random(1)
    words = dict.fromkeys(["abcde", "ååååå", "ååååa", "aaaaa"])
    words |= dict.fromkeys("".join(chance.choices(LETTERS, k=5)) for _ in range(1500))
    words = list(words)
    tiers = [Tier(255, tuple(sorted(words[:1300])), answers=True)]
    for number, weight in enumerate((254, 128, 64, 2, 1, 0, 0)):
        tiers.append(Tier(weight, tuple(sorted(words[1300 + number :: 7])), blocked=number == 6))
    return WordList("und", LETTERS, {}, tuple(tiers))


def narrow_list():
    words = sorted(map("".join, itertools.product("aãäå", repeat=5)))[:1000]
    return WordList("und", LETTERS, {}, (Tier(255, tuple(words), answers=True),))


def corrupted(call, chance):
    """Only the decoder is given unchecked data."""
    arguments = copy.deepcopy(call.arguments)
    data = arguments[list(inspect.signature(decode_block).parameters).index("data")]
    if chance.random() < 0.5:
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    else:
        for at in range(len(data)):
            data[at] = chance.choice((0, 255, chance.randrange(256)))
    return Call(call.kernel, arguments)


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    """By kernel: calls recorded from the firmware at work, and what each gives on CPython."""
    folder = tmp_path_factory.mktemp("kernels")
    packs = {"/en": pack_path("en").read_bytes()}
    packs |= {"/wide": write_pack(wide_list()), "/narrow": write_pack(narrow_list())}
    build = Build(folder, SUPPORT / "on_board_kernel_job.py", write_image(folder / "flash", packs))

    calls = {name: [] for name in find_kernels()}
    for pack, guesses, answer, turns, strategies in SCENES:
        request = {"pack": pack, "guesses": guesses.split(), "answer": answer}
        request |= {"turns": turns, "strategies": strategies}
        for sample in build.sample([request], CALLS_PER_SCENE):
            calls[sample.call.kernel.name].append(sample.call)
    chance = random.Random(2)
    calls["decode_block"] += [corrupted(call, chance) for call in calls["decode_block"] * 2]
    return {name: [(call, run_on_cpython(call)) for call in made] for name, made in calls.items()}


def assert_same(outcomes, cases):
    assert len(outcomes) == len(cases)
    wrong = [
        (call.kernel.name, [a for a in call.arguments if isinstance(a, int)], outcome.result)
        for outcome, (call, expected) in zip(outcomes, cases, strict=True)
        if outcome != expected
    ]
    assert wrong == []


def every(cases):
    return [case for of_kernel in cases.values() for case in of_kernel]


def test_every_kernel_has_cases(cases):
    unused = [name for name, of_kernel in cases.items() if not of_kernel]
    assert not unused, "Make tests/support/on_board_kernel_job.py use these kernels."


def test_the_decoder_is_seen_to_accept_and_to_refuse(cases):
    assert {outcome.result < 0 for _, outcome in cases["decode_block"]} == {True, False}


@pytest.mark.parametrize("chip", CHIPS, ids=lambda chip: chip.name)
def test_a_chip_gives_cpythons_results(cases, chip):
    for of_kernel in cases.values():
        runs = chip.run([call for call, _ in of_kernel], False)
        assert_same([run.outcome for run in runs], of_kernel)


@pytest.mark.parametrize("architecture", ["xtensawin", "rv32imc"])
def test_the_code_that_runs_here_is_the_code_that_a_deploy_sends(architecture):
    modules = build_code(target_for(architecture), profiles.load("oled")).values()
    sent = [code for module in modules for code in viper_code_in(module)]
    assert sorted(sent) == sorted(machine_code(k, architecture) for k in find_kernels().values())


def test_arguments_and_results_need_no_heap_on_a_32_bit_chip(cases):
    for call, outcome in every(cases):
        numbers = [outcome.result, *(a for a in call.arguments if isinstance(a, int))]
        assert all(number in SMALL_INTEGERS for number in numbers), (call.kernel.name, numbers)


def as_json(call):
    places = {id(buffer): f"buffers[{i}]" for i, buffer in enumerate(call.buffers)}
    return json.dumps(
        {
            "module": call.kernel.module,
            "name": call.kernel.name,
            "buffers": [(buffer.typecode, buffer.tobytes().hex()) for buffer in call.buffers],
            "arguments": [str(a) if isinstance(a, int) else places[id(a)] for a in call.arguments],
        }
    )


@pytest.mark.parametrize(
    "target", [target_for("x64"), Target(MPY_VERSION)], ids=["viper", "bytecode"]
)
def test_micropython_gives_cpythons_results_with_the_heap_locked(cases, target, tmp_path):
    for path in {kernel.path for kernel in find_kernels().values()} | {"wordle32/compat.py"}:
        compiled = (tmp_path / path).with_suffix(".mpy")
        compiled.parent.mkdir(parents=True, exist_ok=True)
        compiled.write_bytes(compile_module(firmware_sources()[path], path, target))
    calls = tmp_path / "calls.jsonl"
    calls.write_text("\n".join(as_json(call) for call, _ in every(cases)))

    printed = run_script(SUPPORT / "on_board_kernel_calls.py", [str(tmp_path), str(calls)], "64M")

    replies = map(json.loads, printed.splitlines())
    outcomes = [Outcome(result, list(map(bytes.fromhex, buffers))) for result, buffers in replies]
    assert_same(outcomes, every(cases))

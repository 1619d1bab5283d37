"""The console under random lines, on both interpreters."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.player import Player, write_pack
from support.typing_monkey import lines
from wordle32_host.micropython_runner import run_script

REPLAY = Path(__file__).with_name("replay_keys.py")


def fuzz(folder, seed, count):
    player = Player(write_pack(folder), state=folder / "state")
    player.ask()
    succeeded = 0
    for line in lines(seed, count):
        before = player.snapshot()
        output = player.press(line + b"\r")
        if not output:
            assert re.search(rb"^[ \t]*$|[\b\x15\x1b\x7f]", line), line
            continue
        reply = json.loads(output)
        assert len(output.splitlines()) == 1, line
        succeeded += reply["ok"]
        if not reply["ok"]:
            assert len(reply["error"].splitlines()) == 1, line
            assert player.snapshot() == before, line
    assert count / 5 < succeeded < count * 4 / 5
    shown = player.ask("/show")
    player.restart()
    assert player.ask("/show")["rows"] == shown["rows"]


def compare_interpreters(folder, seed, count):
    keys = folder / "keys"
    stream = [
        (b"/json on\r" if number % 90 == 45 else b"") + line + b"\r"
        for number, line in enumerate(lines(seed, count))
    ]
    keys.write_bytes(b"".join(stream))
    pack = write_pack(folder, folds={"é": "e", "É": "e"})
    here = subprocess.check_output([sys.executable, REPLAY, keys, folder / "a", pack], text=True)
    there = run_script(REPLAY, [str(keys), str(folder / "b"), str(pack)])
    assert len(here) > 20 * count
    assert comparable(here) == comparable(there)
    for path in (folder / "a").iterdir():
        assert path.read_bytes() == (folder / "b" / path.name).read_bytes()


def comparable(output):
    """Only MicroPython reports its heap, and the two differ in how they write JSON."""
    lines = [line for line in output.split("\n") if "bytes of memory" not in line]
    rounded = {"parse_float": lambda text: round(float(text), 2)}
    return [
        json.loads(line, **rounded) | {"free": None} if line.startswith('{"ok"') else line
        for line in lines
    ]


def test_every_line_gets_one_reply_and_an_error_changes_nothing(tmp_path):
    fuzz(tmp_path, 0, 1500)


def test_micropython_says_the_same_as_cpython(tmp_path, micropython):
    compare_interpreters(tmp_path, 1, 1000)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(2, 14))
def test_a_long_fuzz(tmp_path, micropython, seed):
    fuzz(tmp_path, seed, 5000)
    compare_interpreters(tmp_path, seed, 5000)

"""Seeded streams of good lines, mangled lines and noise."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.oracle import feedback
from support.player import WORDS, Player, write_pack
from wordle32.commands import COMMANDS
from wordle32_host.micropython_runner import run_script

REPLAY = Path(__file__).with_name("replay_keys.py")
NAMES = [name for entry in COMMANDS for name in entry.split()[1:] if name not in ("json", "bench")]
ARGUMENTS = ["on", "off", "7", "0", "auto", "en", "game", "round", "dordle", "quordle", "absurdle"]
ARGUMENTS += ["2026-02-28", "minimax", "random", "crane", "--hard", "crane:--=--", "9" * 30]
LINES = ["0", "y", "zzzzz!", "Wordle 1,010 3/6*", "⬜🟨⬜⬜🟨", "/solve", "/hint", "/undo", "/play"]
PIECES = [*" ,:;/!-=+.01bygx*{}%\\\"'é²É—…🟩🟦\ufe0f\xa0\b\x15\t", "/6", "\x1b[D", "x" * 250]


def lines(seed, count):
    chance = random.Random(seed)
    for _ in range(count):
        word, answer = chance.choice(WORDS), WORDS[seed % len(WORDS)]
        marks = feedback(word, answer)
        command = "/" + chance.choice(NAMES)
        forms = [word, word, marks, f"{word} {marks}", f"{word} {marks} {marks}", command, command]
        forms += [f"{command} {chance.choice(ARGUMENTS)}", chance.choice(LINES)]
        line = bytearray(chance.choice(forms).encode())
        while chance.random() < 0.3:
            at = chance.randrange(len(line) + 1)
            noise = chance.randbytes(2).translate(None, b"\x03\r\n\x1b")
            piece = chance.choice([b"", noise, *2 * [chance.choice(PIECES).encode()]])
            line[at : at + chance.randrange(2)] = piece
        yield bytes(line)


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
            assert reply["error"].isprintable() or not reply["error"].isascii(), line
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
    fuzz(tmp_path, 0, 2500)


def test_micropython_says_the_same_as_cpython(tmp_path, micropython):
    compare_interpreters(tmp_path, 1, 2500)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(2, 14))
def test_a_long_fuzz(tmp_path, micropython, seed):
    fuzz(tmp_path, seed, 5000)
    compare_interpreters(tmp_path, seed, 5000)

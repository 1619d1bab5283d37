"""Seeded streams of good lines, mangled lines and noise, for the console."""

import random

from support.oracle import feedback
from support.player import COMMANDS, WORDS

NAMES = [name for name in COMMANDS if name not in ("json", "bench")]
ARGUMENTS = ["on", "off", "7", "0", "auto", "en", "game", "round", "dordle", "quordle", "absurdle"]
ARGUMENTS += ["2026-02-28", "minimax", "random", "crane", "--hard", "crane:--=--", "9" * 30]
LINES = ["0", "y", "zzzzz!", "Wordle 1,010 3/6*", "⬜🟨⬜⬜🟨", "/solve", "/hint", "/undo", "/play"]
LINES += [
    "/fix a",
    "/fix 1 --=--",
    "/fix 2 light",
    "/seen light qqqqq",
    "/seen clear",
    "/vocabulary all",
]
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

"""Compares scoring, filtering and hard mode with the oracle. Runs on both Pythons.

Arguments: the folder of the oracle, and a pack. Prints how many comparisons agreed.
"""

import random
import sys

from wordle32.kernels import zeros
from wordle32.pack import open_pack
from wordle32.rules import format_feedback, hard_mode_breach, keep_legal_words, score
from wordle32.solver import Solver

sys.path.append(sys.argv[1])
oracle = __import__("oracle")

pack = open_pack(sys.argv[2])
solver = Solver(pack)
encode, decode = pack.alphabet.encode, pack.alphabet.decode
words = [decode(word) for tier in pack.tiers for word in pack.words(tier)]
random.seed(32)
agreed = 0

for _ in range(6000):
    guess, answer = random.choice(words), random.choice(words)
    got = format_feedback(score(encode(guess), encode(answer)))
    assert got == oracle.feedback(guess, answer), (guess, answer, got)
    agreed += 1

for _ in range(25):
    answer, rows, plain_rows = random.choice(words), [], []
    for _ in range(3):
        guess = random.choice(words)
        rows.append((encode(guess), score(encode(guess), encode(answer))))
        plain_rows.append((guess, oracle.feedback(guess, answer)))
        expected = oracle.fitting(words, plain_rows)
        candidates = solver.select(rows)
        assert [decode(word) for word in candidates.words()] == expected, plain_rows
        assert candidates.left() == len(expected), plain_rows

        sample = sorted({random.choice(words) for _ in range(60)})
        legal = [word for word in sample if oracle.is_legal_in_hard_mode(word, plain_rows)]
        assert [word for word in sample if not hard_mode_breach(encode(word), rows)] == legal
        entries, end = zeros("I", len(sample)), len(sample)
        for at, word in enumerate(sample):
            entries[at] = encode(word)
        for row in rows:
            end = keep_legal_words(entries, 0, end, row[0], row[1])
        assert sorted(decode(entry) for entry in entries[:end]) == legal, plain_rows
        agreed += 4

print(agreed)

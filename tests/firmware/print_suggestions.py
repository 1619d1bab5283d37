"""Prints the advice along some games, on either Python. Arguments: a pack, an opener, answers."""

import sys

from wordle32.pack import open_pack
from wordle32.rules import score
from wordle32.solver import Solver

solver = Solver(open_pack(sys.argv[1]))
encode = solver.pack.alphabet.encode
for answer in map(encode, sys.argv[3:]):
    for hard in (False, True):
        rows, guess = [], encode(sys.argv[2])
        while guess != answer:
            rows.append((guess, score(guess, answer)))
            advice = solver.advise(rows, hard)
            print(advice.left, advice.likely, advice.suggest, advice.possible)
            guess = advice.suggest[0]

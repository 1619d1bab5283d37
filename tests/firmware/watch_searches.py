"""Runs on MicroPython: carries out lines under a watcher, and prints what it saw as JSON.

Work is counted here, at the kernels, so that the count does not rest on what the searches report.
"""

import json
import sys

from wordle32 import rules
from wordle32.kernels import guesses
from wordle32.pack import Pack

BLOCK_WORK = 1400


class Watcher:
    work = 0  # since the last look

    def __init__(self, patience):
        self.patience = patience

    def begin(self):
        self.looks = self.longest = Watcher.work = 0

    def end(self):
        self.longest, Watcher.work = max(self.longest, Watcher.work), 0

    def look(self):
        self.end()
        self.looks += 1
        return self.looks == self.patience


def count_work(owner, name, work_of):
    real = getattr(owner, name)

    def counted(*arguments):
        result = real(*arguments)
        Watcher.work += work_of(arguments, result)
        return result

    setattr(owner, name, counted)


def watch(pack, lines, patience):
    """The last line is asked to stop at that look, and only then."""
    from wordle32.session import Session  # only now, so that it takes up the counted kernels

    session = Session([("en", pack)], lambda: 5)
    session.clock = lambda: 0
    for line in lines[:-1]:
        session.player.pulse.watcher = Watcher(1)
        assert session.handle(line)["ok"], line
    watcher = session.player.pulse.watcher = Watcher(patience)
    reply = session.handle(lines[-1])
    session.close()
    return {"reply": reply, "looks": watcher.looks, "longest": watcher.longest}


count_work(Pack, "read_block", lambda arguments, result: BLOCK_WORK)
count_work(rules, "score_all", lambda arguments, result: arguments[3] - arguments[2])
count_work(guesses, "rank_guesses", lambda arguments, result: result)
for job in sys.stdin:
    print(json.dumps(watch(*json.loads(job))))

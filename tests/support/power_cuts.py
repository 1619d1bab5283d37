"""Cuts a virtual board's power halfway through one flash operation after another."""

import time

from wordle32_host.board.link import Link, open_port
from wordle32_host.errors import CommandError

PATIENCE_SECONDS = 30


class Scenario:
    """Something that writes to the flash, always from the same `self.start`."""

    def __init__(self, board_class, folder):
        self.board_class, self.folder = board_class, folder
        self.start = self.prepare(folder / "start.img").read_bytes()

    def board(self):
        (self.folder / "flash.img").write_bytes(self.start)
        return self.board_class(self.folder / "port", image=self.folder / "flash.img")

    def operations(self):
        with self.board() as board:
            self.act(board)
            return range(1, board.counts.writes + 1)

    def survives_cut_at(self, operation):
        with self.board() as board:
            board.cut_power_at(operation)
            self.act(board)
            wait_until(lambda: not board.powered)
            board.power_on()
            return self.check(board)


def play_and_save(board, *lines):
    with open_port(board.port) as port, Link(port) as link:
        for line in lines:
            writes = board.counts.writes
            assert link.request(line)["ok"]
            wait_until(lambda writes=writes: board.counts.writes > writes)
            link.request("/info")  # answered only once the save is over


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def sweep(name, cuts):
    """Tries each (scenario, operation), even after a failure, and reports the tally."""
    tally, failures = {"old": 0, "new": 0}, []
    for scenario, operation in cuts:
        try:
            tally[scenario.survives_cut_at(operation)] += 1
        except (AssertionError, CommandError) as error:
            failures.append((operation, error))
    print(
        f"\n{name}: {sum(tally.values()) + len(failures)} points, {tally}, {len(failures)} failed"
    )
    assert not failures

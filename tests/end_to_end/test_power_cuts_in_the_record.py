"""The power goes while a game enters the history, or while format 1 is first saved over.

As in test_power_cuts.py, the plain tests take a sample, and `pytest -m sweep -s` takes every cut.
"""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from support.deployed import STATE, deployed_image
from support.owner import ask
from support.player import Player
from support.power_cuts import Scenario, play_and_save, sweep
from wordle32_host.errors import CommandError
from wordle32_host.resources import pack_path

TESTS = Path(__file__).parents[1]


def image_with(image, state):
    files = {f"{STATE}/{path.name}": path.read_bytes() for path in state.iterdir()}
    return deployed_image(image, files=files)


class Entry(Scenario):
    """`line` ends the game that `lines` began, after so many earlier ones."""

    def __init__(self, board_class, folder, games, lines, line):
        self.games, self.lines, self.line = games, lines, line
        super().__init__(board_class, folder)

    def prepare(self, image):
        player = Player(pack_path("en"), state=self.folder / "state")
        for seed in range(self.games):
            player.ask(f"/play {seed}", "crane", "/giveup")
        self.earlier = player.ask("/history 1000")["games"]
        player.ask(*self.lines)
        return image_with(image, player.state)

    def act(self, board):
        with suppress(CommandError):
            play_and_save(board, self.line)

    def check(self, board):
        """A player who finds the game unfinished ends it again, and it then counts once."""
        info, shown = ask(board, "/info", "/show")
        assert info["warnings"] == []
        is_old = shown["turn"] and (shown["state"] == "playing" or shown["mode"] == "round")
        if is_old:
            play_and_save(board, self.line)
        board.power_cycle()
        history, stats = ask(board, "/history 1001", "/stats")
        assert history["games"][1:] == self.earlier
        assert history["games"][0]["rows"][0].startswith("moist")
        assert stats["real"]["played"] + stats["daily"]["played"] == 1
        return "old" if is_old else "new"


class Migration(Scenario):
    """Moves that save over the round, the settings and the game that the first release wrote."""

    def __init__(self, board_class, folder, state):
        self.state = state
        super().__init__(board_class, folder)
        with self.board() as board:
            self.before = self.holdings(board)
        with self.board() as board:
            self.act(board)
            self.after = self.holdings(board)

    def prepare(self, image):
        return image_with(image, self.state)

    def act(self, board):
        with suppress(CommandError):
            play_and_save(board, "/undo", "/play 7")

    def holdings(self, board):
        shown = {reply["mode"]: reply for reply in ask(board, "/resume", "/resume")}
        lines = "/stats", "/info", "/opener", "/daily 2026-12-24", "/show", "/lang fr", "/show"
        stats, info, opener, _, daily, _, french = ask(board, *lines)
        settings = info["warnings"], info["hard"], info["strategy"], opener["opener"]
        return shown["round"], shown["game"]["rows"], stats, settings, daily, french.get("rows")

    def check(self, board):
        found = self.holdings(board)
        for part, before, after in zip(found, self.before, self.after, strict=True):
            assert part in (before, after)
        assert self.before[3:] == self.after[3:]
        return "new" if found == self.after else "old"


ENTRIES = {
    "a daily": (3, ["/daily 2026-01-01", "moist"], "/giveup"),
    "a round": (3, ["/solve", "moist +++++"], "/solve"),
    "the oldest file goes": (1050, ["/daily 2026-01-01", "moist"], "/giveup"),
}
FORMAT_1 = [TESTS / "releases" / "45f1552" / "home" / "state", TESTS / "samples" / "state-v1"]
HOW_MANY = [3, pytest.param(None, marks=pytest.mark.sweep)]


def cuts(scenario, count):
    operations = scenario.operations()
    chosen = random.Random(32).sample(operations, min(count or len(operations), len(operations)))
    return [(scenario, operation) for operation in chosen]


@pytest.mark.parametrize("count", HOW_MANY)
@pytest.mark.parametrize("name", ENTRIES)
def test_cuts_while_a_game_enters_the_history(virtual_board_class, tmp_path, name, count):
    sweep(name, cuts(Entry(virtual_board_class, tmp_path, *ENTRIES[name]), count))


@pytest.mark.parametrize("count", HOW_MANY)
@pytest.mark.parametrize("state", FORMAT_1, ids=["played", "sample"])
def test_cuts_while_format_1_is_saved_over(virtual_board_class, tmp_path, state, count):
    sweep("Format 1", cuts(Migration(virtual_board_class, tmp_path, state), count))

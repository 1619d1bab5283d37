"""The power goes halfway through one flash operation; then the board must be whole.

The plain tests take a seeded sample of the operations. The sweeps take them all, and print how
many there were: `pytest -m sweep -s tests/end_to_end/test_power_cuts.py`.
"""

import random
from contextlib import suppress

import pytest

from support.deployed import APP, STATE, deployed_files, deployed_image, virtual_target
from support.flash_image import read_image, write_image
from support.owner import OWN_MAIN, ask, files_on, flash, wordle32
from support.player import Player
from support.power_cuts import Scenario, play_and_save, sweep, wait_until
from wordle32 import __version__
from wordle32.actions.settings import set_seen
from wordle32_host.board.deploy import layout, payload
from wordle32_host.board.deploy.build import compile_module
from wordle32_host.errors import CommandError
from wordle32_host.resources import pack_path

OLD_VERSION = "0.0.1"


class Upgrade(Scenario):
    """Changes a module and main.py, adds a pack, a module and the signpost; removes a package."""

    def prepare(self, image):
        app = {
            path.removeprefix(f"{APP}/"): data
            for path, data in deployed_files(packs=["en"]).items()
            if path not in (layout.LAUNCHER, layout.MANIFEST, layout.SIGNPOST)
        }
        version = f"__version__ = {OLD_VERSION!r}"
        app["wordle32/__init__.mpy"] = compile_module(version, "__init__.py", virtual_target())
        app["wordle32/retired/__init__.mpy"] = app.pop("wordle32/coach/drills.mpy")
        launcher = deployed_files()[layout.LAUNCHER] + b"# an older one\n"
        self.old = payload.with_manifest(app, launcher, virtual_target())
        del self.old[layout.SIGNPOST]  # the first release had none
        with self.board_class(self.folder / "port", image=write_image(image, self.old)) as board:
            play_and_save(board, "/play 1", "crane", "/giveup", "/play 2", "moist")
            self.position = position(board)
        return image

    def act(self, board):
        outcome = wordle32("flash", board)
        assert outcome.status == 0 or "stopped answering" in outcome.error

    def check(self, board):
        version = ask(board, "/info")[0]["version"]
        in_use = {p: data for p, data in files_on(board).items() if layout.INCOMING not in p}
        assert in_use == {OLD_VERSION: self.old, __version__: deployed_files()}[version]
        flash(board)
        assert files_on(board) == deployed_files()
        assert position(board) == self.position
        return "old" if version == OLD_VERSION else "new"


class FirstDeploy(Scenario):
    """Over the owner's own program."""

    def prepare(self, image):
        return write_image(image, {layout.LAUNCHER: OWN_MAIN})

    act = Upgrade.act

    def operations(self):
        """Until the last files, nothing is written that the owner's program would notice."""
        operations = super().operations()
        return [*operations[:-150:25], *operations[-150:]]

    def check(self, board):
        finished = deployed_files() | {layout.BACKUP: OWN_MAIN}
        still_theirs = files_on(board)[layout.LAUNCHER] == OWN_MAIN
        if not still_theirs:
            ask(board, "/info")
            assert files_on(board) == finished
        flash(board)
        assert files_on(board) == finished
        return "old" if still_theirs else "new"


class Uninstall(Scenario):
    def prepare(self, image):
        return deployed_image(image, files={layout.BACKUP: OWN_MAIN})

    def act(self, board):
        wordle32("flash", board, "--uninstall")

    def check(self, board):
        still_ours = files_on(board)[layout.LAUNCHER] != OWN_MAIN
        if still_ours:
            assert files_on(board) == deployed_files() | {layout.BACKUP: OWN_MAIN}
        flash(board, "--uninstall")
        assert read_image(board.image) == {layout.LAUNCHER: OWN_MAIN}
        return "old" if still_ours else "new"


class SavedMove(Scenario):
    """One line, sent to a board whose flash is `start`. `self.end` is the flash afterwards."""

    def __init__(self, board_class, folder, start, line):
        self.board_class, self.folder, self.start, self.line = board_class, folder, start, line
        with self.board() as board:
            self.before = position(board)
            self.act(board)
            self.after = position(board)
            self.end = board.image.read_bytes()
            self.writes = board.counts.writes
        assert self.before != self.after

    def operations(self):
        return range(1, self.writes + 1)

    def act(self, board):
        with suppress(CommandError):
            play_and_save(board, self.line)

    def check(self, board):
        found = position(board)
        assert found in (self.before, self.after)
        return "old" if found == self.before else "new"


class SavedList(Scenario):
    """The move that solves a round, and so adds its answer to 2,000 past ones."""

    def prepare(self, image):
        player = Player(pack_path("en"), state=self.folder / "state")
        pack = player.session.pack
        answer, *past = map(pack.word_at, random.Random(1).sample(range(pack.answer_count), 2001))
        set_seen(player.session.player, add=past)
        self.line = pack.alphabet.decode(answer) + " +++++"
        self.likely = player.ask("/solve")["likely"]
        files = {f"{STATE}/{path.name}": path.read_bytes() for path in player.state.iterdir()}
        return deployed_image(image, files=files)

    act = SavedMove.act

    def check(self, board):
        info, shown, fresh = ask(board, "/info", "/seen", "/suggest")
        assert info["warnings"] == []
        added = shown["seen"] - 2000
        assert added in ((0, 1) if shown["state"] == "won" else (0,))
        assert fresh["likely"] == self.likely - added
        play_and_save(board, "/seen qqqqq")  # whatever the cut left must not be in the way
        board.power_cycle()
        assert ask(board, "/seen")[0]["seen"] == 2001 + added
        return "new" if added else "old"


def position(board):
    """The rows in play and the statistics, from a game that has found nothing damaged."""
    info, *replies = ask(board, "/info", "/show", "/stats")
    assert info["warnings"] == []
    return replies


def saved_moves(board_class, folder, games):
    """Enough games make littlefs compact the folder, which erases a block in mid-save."""
    start = deployed_image(folder / "start.img", files={f"{STATE}/.keep": b""}).read_bytes()
    for game in range(games):
        for line in ("/solve", "crane --=--", f"/play {game}", "crane", "moist", "/giveup"):
            move = SavedMove(board_class, folder, start, line)
            start = move.end
            yield move


@pytest.mark.parametrize("kind", [Upgrade, FirstDeploy, Uninstall])
def test_a_sample_of_cuts_in_a_deploy(virtual_board_class, tmp_path, kind):
    scenario = kind(virtual_board_class, tmp_path)
    operations = scenario.operations()
    # The commit and what follows it are a small share of the whole, and the part most at risk.
    pick = random.Random(32).sample
    sample = [1, *pick(operations[1:-20], 1), *pick(operations[-20:-1], 1), operations[-1]]
    assert {scenario.survives_cut_at(operation) for operation in sample} == {"old", "new"}


def test_cuts_while_the_board_finishes_an_upgrade_by_itself(virtual_board_class, tmp_path):
    upgrade = Upgrade(virtual_board_class, tmp_path)
    operations = upgrade.operations()
    with upgrade.board() as board:
        board.cut_power_at(operations[-10])
        upgrade.act(board)
        assert layout.JOURNAL in files_on(board)
        for operation in (1, 2, 3):
            wait_until(lambda: not board.powered)
            board.cut_power_at(operation)
            board.power_on()
        wait_until(lambda: not board.powered)
        board.power_on()
        assert upgrade.check(board) == "new"


def test_a_second_try_sends_only_what_the_first_did_not(virtual_board):
    board = virtual_board()
    board.cut_power_at(600)
    assert "run this again" in wordle32("flash", board).error
    board.power_cycle()
    arrived = sum(deployed_files().get(path) == data for path, data in files_on(board).items())
    assert arrived > 10
    assert f"Sent {len(deployed_files()) - arrived} of" in flash(board).out


def test_a_sample_of_cuts_in_a_saved_move(virtual_board_class, tmp_path):
    moves = list(saved_moves(virtual_board_class, tmp_path, games=1))
    pick = random.Random(32).choice
    sweep("Saved moves", [(move, pick(move.operations())) for move in moves])


def test_a_sample_of_cuts_in_a_saved_list(virtual_board_class, tmp_path):
    scenario = SavedList(virtual_board_class, tmp_path)
    operations = scenario.operations()
    sample = [*random.Random(32).sample(operations[:-2], 2), *operations[-2:]]
    sweep("Past answers", [(scenario, operation) for operation in sample])


@pytest.mark.sweep
def test_every_cut_in_a_saved_list(virtual_board_class, tmp_path):
    scenario = SavedList(virtual_board_class, tmp_path)
    sweep("Past answers", [(scenario, operation) for operation in scenario.operations()])


@pytest.mark.sweep
@pytest.mark.parametrize("kind", [Upgrade, FirstDeploy, Uninstall])
def test_every_cut_in_a_deploy(virtual_board_class, tmp_path, kind):
    scenario = kind(virtual_board_class, tmp_path)
    sweep(kind.__name__, [(scenario, operation) for operation in scenario.operations()])


@pytest.mark.sweep
def test_every_cut_in_a_saved_move(virtual_board_class, tmp_path):
    moves = saved_moves(virtual_board_class, tmp_path, games=10)
    sweep("Saved moves", ((move, operation) for move in moves for operation in move.operations()))

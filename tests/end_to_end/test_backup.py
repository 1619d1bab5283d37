"""`wordle32 backup` and `restore` with a board, and the backup before it is wiped."""

import gzip
import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.backups import (
    OWN_PACK,
    games_here,
    here,
    members,
    play_here,
    rewritten,
    seen_by_player,
)
from support.deployed import APP, STATE, deployed_board, deployed_files, deployed_image
from support.flash_image import grow_image, read_image, write_image
from support.owner import OWN_MAIN, ask, boot_py_claiming, files_on, flash, wordle32
from support.packs import make_pack_bytes
from support.usb import plug_in, usb_device
from wordle32_host.board import ports
from wordle32_host.board.deploy import layout, rom_loader
from wordle32_host.console.backups.archive import read_backup
from wordle32_host.virtual_board.hardware import Hardware

RELEASE = Path(__file__).parents[1] / "releases" / "45f1552"


@pytest.fixture
def backup(tmp_path):
    """Of a computer whose player is in mid-game with a pack of their own."""
    play_here(own=True)
    assert here("backup", tmp_path / "mine.zip").status == 0
    return tmp_path / "mine.zip"


@pytest.fixture
def used_board(virtual_board, tmp_path):
    """Starts a board with a finished game, and past answers in French."""

    def start(**options):
        board = deployed_board(virtual_board, tmp_path, **options)
        ask(board, "/lang fr", "/seen porte", "/lang en", "/play 9", "/giveup", "/play 3", "crane")
        return board

    return start


@pytest.fixture
def released_board(virtual_board, tmp_path):
    image = tmp_path / "released.img"
    image.write_bytes(gzip.decompress((RELEASE / "board.img.gz").read_bytes()))
    return virtual_board(image=grow_image(image), hardware=Hardware("t-display"))


def games_on(board):
    return seen_by_player(lambda *lines: ask(board, *lines))


def succeed(*call):
    outcome = wordle32(*call)
    assert outcome.status == 0, outcome.err
    return outcome


def at_a_terminal(monkeypatch, typed):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdin", Terminal(typed))
    monkeypatch.setattr("support.owner.io", SimpleNamespace(StringIO=Terminal))


def test_a_restore_replaces_a_boards_games_and_can_be_undone(used_board, backup, home):
    board = used_board()
    before = games_on(board)
    outcome = succeed("restore", board, backup)
    assert games_on(board) == games_here() != before
    assert games_here()["pack"] == "mine"
    assert files_on(board)[f"{APP}/packs/mine.w32"] == OWN_PACK
    assert ask(board, "/lang fr", "/seen")[1]["seen"] == 0
    assert "Nothing is wrong" in succeed("doctor", board).out
    [kept] = (home / "backups").iterdir()
    assert str(kept) in outcome.out
    succeed("restore", board, kept)
    assert games_on(board) == before
    assert ask(board, "/lang fr", "/seen")[1]["seen"] == 1


def test_a_board_with_another_default_turns_to_the_pack_that_was_in_use(virtual_board, tmp_path):
    play_here(own=False)
    here("backup", tmp_path / "b.zip")
    board = deployed_board(virtual_board, tmp_path, packs=["fr"])
    succeed("restore", board, tmp_path / "b.zip")
    assert games_on(board) == games_here()
    assert ask(board, "/lang")[0]["packs"] == ["fr", "en"]


def test_a_display_gets_the_letters_of_a_restored_pack(virtual_board, tmp_path, home):
    (home / "packs").mkdir()
    data = make_pack_bytes(["слово", "весло"], letters="велос", language="ru")
    for name in ("слова", "Mes mots", "ещё"):
        (home / "packs" / f"{name}.w32").write_bytes(data)
    here("backup", tmp_path / "b.zip", "--pack", "Mes mots")
    board = deployed_board(virtual_board, tmp_path, board="oled")
    outcome = succeed("restore", board, tmp_path / "b.zip")
    assert "The pack Mes mots is called mes-mots on the board." in outcome.err
    assert outcome.out.endswith("in use is mes-mots.\n")
    own = [tmp_path / f"{name}.w32" for name in ("mes-mots", "pack", "pack-2")]
    for path in own:
        path.write_bytes(data)
    assert files_on(board) == deployed_files(["en", "fr", *map(str, own)], "oled")


def test_a_released_board_goes_to_the_computer_and_back(released_board, tmp_path):
    board, flash_before = released_board, released_board.image.read_bytes()
    succeed("backup", board, tmp_path / "old.zip")
    assert board.image.read_bytes() == flash_before
    assert read_backup(tmp_path / "old.zip").packs == {
        "small": (RELEASE / "small.w32").read_bytes()
    }
    shown, stats = ask(board, "/show", "/stats")
    assert here("restore", tmp_path / "old.zip").status == 0
    games = games_here()
    assert games["rows"] == shown["rows"] != []
    assert games["stats"]["distribution"] == stats["distribution"]
    assert games["stats"]["played"] == stats["played"] > 0
    here("backup", tmp_path / "new.zip")
    assert "also brought up to" in succeed("restore", board, tmp_path / "new.zip").err
    assert games_on(board) == games


def test_the_remembered_board_is_meant_unless_told(used_board, tmp_path, monkeypatch):
    board = used_board()
    plug_in(monkeypatch, usb_device(board.port))
    ports.remember(board.port)
    assert f"the board at {board.port}" in here("backup", tmp_path / "b.zip", local=False).err
    assert "this computer" in here("restore", tmp_path / "b.zip").out
    assert games_here() == games_on(board)


def test_a_bad_file_is_refused_before_the_board_is_touched(virtual_board, backup):
    board = virtual_board()
    bad = rewritten(backup, {"state/settings": members(backup)["state/settings"][:-1]})
    assert "settings is damaged" in wordle32("restore", board, bad).error
    assert board.counts.bytes_in == 0


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({layout.LAUNCHER: OWN_MAIN}, "Run `wordle32 flash`"),
        ({layout.MANIFEST: layout.Manifest("10.0.0", 6, "", {}).to_bytes()}, "a newer wordle32"),
    ],
)
def test_a_board_that_is_not_ours_to_change(virtual_board, tmp_path, backup, files, cause):
    board = deployed_board(virtual_board, tmp_path, files=files)
    assert cause in wordle32("restore", board, backup).error
    assert board.counts.writes == 0


def test_a_board_without_the_game_has_nothing_to_back_up(virtual_board, tmp_path):
    assert "nothing to back up" in wordle32("backup", virtual_board(), tmp_path / "b.zip").error
    assert not (tmp_path / "b.zip").exists()


class TestBeforeWiping:
    @pytest.mark.parametrize(("typed", "kept"), [("\n", 1), ("n\n", 0)])
    def test_a_person_is_asked(self, used_board, monkeypatch, home, typed, kept):
        board = used_board()
        at_a_terminal(monkeypatch, typed)
        assert "Back that up first? [Y/n]" in flash(board, "--uninstall").err
        assert len(list(home.glob("backups/*"))) == kept
        assert read_image(board.image) == {}

    @pytest.mark.parametrize("options", [[], ["--yes"]])
    def test_a_script_is_not_and_loses_nothing(self, used_board, monkeypatch, home, options):
        board = used_board()
        games = games_on(board)
        monkeypatch.setattr(sys, "stdin", io.StringIO("n\n"))
        if options:
            at_a_terminal(monkeypatch, "n\n")
        outcome = flash(board, "--uninstall", *options)
        assert outcome.out == f"wordle32 is removed from {board.port}.\n"
        assert sys.stdin.read() == "n\n"
        [kept] = home.glob("backups/*")
        assert str(kept) in outcome.err
        here("restore", kept)
        assert games_here() == games

    def test_a_failed_backup_stops_a_person_but_no_script(self, used_board, monkeypatch, home):
        board = used_board()
        (home / "backups").touch()
        at_a_terminal(monkeypatch, "y\n")
        assert "left as it is" in wordle32("flash", board, "--uninstall").error
        assert files_on(board) == deployed_files()
        assert "No backup was made" in flash(board, "--uninstall", "--yes").err
        assert files_on(board) == {}

    def test_an_old_micropython_is_read_before_it_is_erased(
        self, virtual_board, tmp_path, backup, home, monkeypatch
    ):
        owned = read_backup(backup)
        no_deflate = b"import builtins as b\nreal = b.__import__\n"
        no_deflate += b"b.__import__ = lambda n, *a: real(n.replace('deflate', 'absent'), *a)\n"
        files = {f"{STATE}/{name}": data for name, data in owned.state.items()}
        files["/boot.py"] = no_deflate + boot_py_claiming(version=(1, 19, 1))
        board = virtual_board(image=write_image(tmp_path / "flash.img", files))
        kept = []
        monkeypatch.setattr(
            rom_loader, "identify_chip", lambda _: kept.extend(home.glob("backups/*"))
        )
        wordle32("flash", board, "--yes")
        assert [read_backup(path).state for path in kept] == [owned.state]


class TestPowerCuts:
    @pytest.fixture
    def cut_at(self, virtual_board_class, tmp_path, backup):
        """Gives "old" or "new" for a restore cut at a flash operation, and the operations."""
        image = deployed_image(tmp_path / "flash.img")

        def start():
            return virtual_board_class(tmp_path / "port", image=image)

        def in_use(board):
            assert ask(board, "/info")[0]["warnings"] == []
            return {p: data for p, data in read_image(image).items() if layout.INCOMING not in p}

        with start() as board:
            ask(board, "/lang fr", "/seen porte", "/lang en", "/play 9", "/giveup")
            succeed("backup", board, tmp_path / "old.zip")  # which makes the game save
            old, flash_before, counts = in_use(board), image.read_bytes(), board.counts
            succeed("restore", board, backup)
            new, operations = in_use(board), (board.counts - counts).writes

        def cut(operation):
            image.write_bytes(flash_before)
            with start() as board:
                board.cut_power_at(operation)
                assert "stopped answering" in wordle32("restore", board, backup).error
                board.power_cycle()
                found = in_use(board)
                assert found in (old, new)
                if found == old:
                    succeed("restore", board, backup)
                    assert in_use(board) == new
            return "old" if found == old else "new"

        return cut, range(1, operations + 1)

    def test_a_sample(self, cut_at):
        cut, operations = cut_at
        assert [cut(operations[len(operations) // 2]), cut(operations[-10])] == ["old", "new"]

    @pytest.mark.sweep
    def test_every_one(self, cut_at):
        cut, operations = cut_at
        outcomes = [cut(operation) for operation in operations]
        print(f"\nRestore: {len(outcomes)} points, {outcomes.count('old')} old")
        assert outcomes == sorted(outcomes, reverse=True)
        assert set(outcomes) == {"old", "new"}

"""`wordle32 doctor` on the virtual board."""

import re

import pytest

from support.deployed import APP, deployed_board, deployed_files
from support.flash_image import write_image
from support.owner import OWN_MAIN, ask, wordle32
from wordle32 import __version__
from wordle32_host.board.deploy import layout


def test_a_sound_board_is_described_and_its_game_goes_on(virtual_board, tmp_path):
    board = deployed_board(virtual_board, tmp_path)
    ask(board, "/play 1", "crane")
    outcome = wordle32("doctor", board)
    assert outcome.status == 0, outcome.out
    for line in (
        f"Port: +{board.port}",
        "Chip: +linux.*",
        r"MicroPython: +1\.\d+\.\d+ \(\.mpy 6\.3, \w+.*\)",
        r"Free heap: +2\d\d,\d\d\d bytes.*",
        r"Free flash: +1,\d\d\d,\d\d\d of 2,097,152 bytes",
        f"wordle32: +{__version__}",
        "Packs: +en, fr",
        "Game: +answers, with pack en .*",
        r"Nothing is wrong\.",
    ):
        assert re.search(f"^{line}$", outcome.out, re.MULTILINE), line
    assert ask(board, "moist")[0]["turn"] == 2


def test_a_board_without_the_game_is_not_written_to(virtual_board, tmp_path):
    board = virtual_board(image=write_image(tmp_path / "flash.img", {"/main.py": OWN_MAIN}))
    outcome = wordle32("doctor", board)
    assert outcome.status == 1
    assert "wordle32 is not installed. Run `wordle32 flash`." in outcome.out
    assert board.counts.writes == 0


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({f"{APP}/packs/fr.w32": b"cut"}, f"Damaged: {APP}/packs/fr.w32."),
        ({f"{APP}/wordle32/memory.mpy": None}, f"Missing: {APP}/wordle32/memory.mpy."),
        ({f"{APP}/wordle32/rules.py": b""}, f"may hide a module: {APP}/wordle32/rules.py."),
        ({f"{layout.INCOMING}/part": b""}, "The last deploy was cut short."),
        ({layout.LAUNCHER: OWN_MAIN}, "/main.py is not ours."),
        ({layout.LAUNCHER: None}, "/main.py is missing."),
        ({layout.MANIFEST: b"{"}, "The list of installed files is missing or damaged."),
        ({layout.CONFIG: b"[]"}, f"Damaged: {layout.CONFIG}."),
    ],
    ids=["pack", "missing", "stale", "cut", "foreign", "no-main", "manifest", "config"],
)
def test_each_fault_is_named(virtual_board, tmp_path, files, problem):
    outcome = wordle32("doctor", deployed_board(virtual_board, tmp_path, files=files))
    assert outcome.status == 1
    assert f"{problem} Run `wordle32 flash`." in outcome.out


def test_another_version_is_named(virtual_board, tmp_path):
    manifest = deployed_files()[layout.MANIFEST].replace(__version__.encode(), b"0.0.1")
    board = deployed_board(virtual_board, tmp_path, files={layout.MANIFEST: manifest})
    report = wordle32("doctor", board).out
    assert re.search("wordle32: +0.0.1", report)
    assert f"This computer has wordle32 {__version__}" in report

"""The two promises: released programs go on working, and what a release stored opens whole."""

import gzip
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.command_line import wordle32
from support.deployed import APP, deployed_board, deployed_files
from support.flash_image import grow_image, read_image
from support.owner import OWN_MAIN, ask, files_on, flash
from support.player import Player
from wordle32_host import resources
from wordle32_host.board.deploy import layout
from wordle32_host.cli import main
from wordle32_host.micropython_runner import run_script
from wordle32_host.virtual_board.board import VirtualBoard
from wordle32_host.virtual_board.hardware import Hardware

RELEASE = Path(__file__).with_name("45f1552")
PROGRAM = Path(__file__).with_name("released_names.py")
SMALL = RELEASE / "small.w32"
MEASURED = ("free", "version", "total_ms", "slowest_ms")
# Corrected since: these packs are graded, so their advice is now in familiar words, the review's
# prices agree with play, and a review no longer refuses an answer that the list lacks.
ADVICE = ("suggest", "possible", "moves", "best", "expected", "best_expected", "skill", "remark")
ADVICE_LINES = (14, 15, 18, 26, 27, 28)  # of names.txt, from 0
REFUSED_REVIEW = "The answer is not in this word list, so the moves cannot be judged."


def transcript(name):
    lines = (RELEASE / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return zip(*map(json.loads, lines), strict=True)


def assert_as_released(lines, released, replies):
    """A reply may have gained keys, and the help may have gained lines."""
    for number, (line, then, now) in enumerate(zip(lines, released, replies, strict=True), 1):
        now = json.loads(json.dumps(now))
        if then.get("error") == REFUSED_REVIEW:
            assert "is not in this word list" in now["remark"], (number, line)
            continue
        assert then.keys() <= now.keys(), (number, line)
        if "help" in then:
            assert commands_in(then.pop("help")) <= commands_in(now["help"]), (number, line)
        varying = (*MEASURED, "message") if "total_ms" in then else MEASURED
        advice = (*ADVICE, "guess", "hint") if then.get("step") == 3 else ADVICE
        assert_alike(then, now, varying, advice, (number, line))
        if isinstance(then.get("moves"), list):
            for move_then, move_now in zip(then["moves"], now["moves"], strict=True):
                assert_alike(move_then, move_now, (), ADVICE, (number, line))
        if "suggest" in then:
            assert bool(now["suggest"]) == bool(then["suggest"]), (number, line)
            assert set(now["possible"]) <= set(now["suggest"]), (number, line)


def assert_alike(then, now, varying, advice, where):
    for key in then.keys() - varying:
        if key in advice:
            assert type(now[key]) is type(then[key]), (*where, key)
        else:
            assert now[key] == then[key], (*where, key)


def as_meant(lines, released):
    """With what each line meant spelled out, where that rested on the advice or was board 1."""
    suggested = None
    for line, then in zip(lines, released, strict=True):
        if line == "/review" and "board" in then:
            yield "/review 1"
        elif re.fullmatch("[-=+ ]{5,}|0", line) and suggested:
            yield f"{suggested} {line}"
        else:
            yield line
        if "mode" in then or "pending" in then:
            suggested = (then.get("suggest") or [None])[0]
            if "pending" in then or "grid" in then:
                suggested = None


def without_advice(printed):
    """Lines that hold a list of the solver's choices keep only their shape."""
    lines = printed.splitlines()
    for at in ADVICE_LINES:
        lines[at] = re.sub(r"\[[^][]*]", "[]", lines[at])
    return lines


def commands_in(help_lines):
    return {line.split()[0] for line in help_lines if line.startswith("  /")}


@pytest.fixture
def image(tmp_path):
    path = tmp_path / "released.img"
    path.write_bytes(gzip.decompress((RELEASE / "board.img.gz").read_bytes()))
    return grow_image(path)


@pytest.fixture
def packs(image, tmp_path):
    """English and French as they were released, by name."""
    paths = {name: tmp_path / f"{name}.w32" for name in ("en", "fr")}
    for name, path in paths.items():
        path.write_bytes(read_image(image)[f"{APP}/packs/{name}.w32"])
    return paths


def test_every_command_and_mode_replies_as_it_did_on_a_board(virtual_board, tmp_path, packs):
    board = deployed_board(virtual_board, tmp_path, map(str, packs.values()))
    lines, released = transcript("shipped")
    assert_as_released(lines, released, ask(board, *as_meant(lines, released)))


def test_every_command_and_mode_replies_as_it_did_on_cpython():
    player = Player(SMALL)
    lines, released = transcript("small")
    assert_as_released(lines, released, [player.ask(line) for line in as_meant(lines, released)])


def test_a_program_that_uses_the_released_names_prints_the_same(tmp_path, micropython):
    released = without_advice((RELEASE / "names.txt").read_text())
    command = [sys.executable, PROGRAM, SMALL, tmp_path / "cpython"]
    printed = subprocess.check_output(command, text=True)
    assert without_advice(printed) == released
    assert run_script(PROGRAM, [str(SMALL), str(tmp_path / "micropython")]) == printed


def test_the_released_launcher_and_host_names_run_todays_game(micropython, image, tmp_path):
    """That main.py calls `wordle32.app.run`, and a board may be left with it by a power cut."""
    launcher = {layout.LAUNCHER: read_image(image)[layout.LAUNCHER]}

    def start(image):
        options = {"heap": "208K", "flash_size": 1 << 21, "uart": False, "hardware": None}
        return VirtualBoard(tmp_path / "port", image=image, **options)

    with deployed_board(start, tmp_path, files=launcher) as board:
        assert main(["suggest", "--port", board.port, "crane:-----"]) == 0


def test_a_released_board_is_upgraded_with_all_that_it_held(virtual_board, image, packs):
    board = virtual_board(image=image, hardware=Hardware("t-display"))
    wanted = [*map(str, packs.values()), str(SMALL)]
    flash(board, *(option for pack in wanted for option in ("--pack", pack)))
    assert files_on(board) == deployed_files(wanted, "t-display") | {layout.BACKUP: OWN_MAIN}
    lines, released = transcript("board")
    assert_as_released(lines, released, ask(board, *lines))
    flash(board, "--uninstall")
    assert read_image(board.image) == {layout.LAUNCHER: OWN_MAIN}


def test_a_board_that_is_not_upgraded_plays_from_todays_console(virtual_board, image):
    board = virtual_board(image=image, hardware=Hardware("t-display"))
    assert "1/6   crane --=--" in wordle32("--port", board.port).stdout


@pytest.mark.parametrize(
    ("name", "options"), [("home", ["--local"]), ("home-own-pack", ["--pack", str(SMALL)])]
)
def test_a_released_home_folder_opens_whole(home, packs, monkeypatch, capsys, name, options):
    shutil.copytree(RELEASE / "home", home, dirs_exist_ok=True)
    monkeypatch.setattr(resources, "_ROOT", home)
    shutil.copytree(packs["en"].parent, home / "wordlists")
    lines, released = transcript(name)
    (home / "typed").write_text("\n".join(["/json on", *lines]))
    with (home / "typed").open() as typed:
        monkeypatch.setattr(sys, "stdin", typed)
        assert main(options) == 0
    printed = capsys.readouterr().out.splitlines()
    replies = [json.loads(line) for line in printed if line.startswith("{")]
    assert_as_released(lines, released, replies[1:])

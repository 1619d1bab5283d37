"""The whole product on the virtual board, through pyserial, with nothing mocked."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.command_line import wordle32
from support.deployed import APP, SHORT_HEAP, deployed_board
from support.serial_client import ask, connect, expect, mpremote, wait_until
from wordle32_host.resources import pack_path

FLASH = Path(__file__).parents[2] / "tools" / "flash.py"
MISSES = ["fuzzy", "jumpy", "vivid", "mamma", "queue", "kayak"]


def flash(board, *options):
    command = [sys.executable, FLASH, "--port", board.port, *options]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


def feedback_for(guess, answer):
    spare = [a for g, a in zip(guess, answer, strict=True) if g != a]
    marks = ""
    for g, a in zip(guess, answer, strict=True):
        marks += "+" if g == a else "=" if g in spare else "-"
        if marks[-1] == "=":
            spare.remove(g)
    return marks


def lose_a_game(port, seed):
    """Gives the answer."""
    ask(port, f"/play {seed}")
    turns = [ask(port, word) for word in MISSES]
    answer = turns[-1]["answer"]
    assert [turn["state"] for turn in turns] == ["playing"] * 5 + ["lost"]
    assert [turn["feedback"] for turn in turns] == [feedback_for(w, answer) for w in MISSES]
    return answer


def solve(port, answer, opener=None):
    """Follows the solver's advice until it finds the answer, which must take six turns or fewer."""
    reply = ask(port, "/solve")
    for turn in range(6):
        guess = opener if opener and turn == 0 else reply["suggest"][0]
        before, reply = reply, ask(port, f"{guess} {feedback_for(guess, answer)}")
        assert reply["ok"], reply
        if guess == answer:
            assert reply["suggest"] == []
            return
        assert 0 < reply["left"] < before["left"]
    pytest.fail(f"{answer} was not found")


def test_from_a_blank_board_to_games_and_a_second_deploy(virtual_board):
    board = virtual_board()
    flash(board)
    with connect(board) as port:
        ask(port, "/json on")
        answer = lose_a_game(port, seed=1)
        ask(port, "/play 1")
        ask(port, MISSES[0])
        won = ask(port, answer)
        assert (won["feedback"], won["turn"], won["state"]) == ("+++++", 2, "won")
        solve(port, answer)
        ask(port, "/play 2")
        ask(port, MISSES[0])

    flash(board)
    with connect(board) as port:
        ask(port, "/json on")
        assert ask(port, MISSES[1])["turn"] == 2
        stats = ask(port, "/stats")
        assert (stats["played"], stats["won"]) == (2, 1)


@pytest.mark.parametrize(
    "typed",
    [b"", b"cra", b"\x1b[", b"x" * 300, b"/json on\r", b"/solve\rcrane\r", b"/solve\r/list 9999\r"],
    ids=["idle", "mid-word", "mid-escape", "long line", "json", "pending word", "while listing"],
)
def test_ctrl_c_always_reaches_the_repl(virtual_board, tmp_path, typed):
    board = deployed_board(virtual_board, tmp_path)
    with connect(board) as port:
        port.write(b"\r")
        expect(port, b"\n> ")
        port.write(typed + b"\x03")
        expect(port, b">>> ")
        port.write(b"\x03print(6 * 7)\r")
        expect(port, b"42\r\n")


def test_300_bytes_pasted_while_it_thinks_lose_only_the_damaged_row(virtual_board, tmp_path):
    board = deployed_board(virtual_board, tmp_path, uart=True)
    paste = b"/undo\r" * 42 + b"above --=--\r" * 4  # the ring is full in the middle of a row
    assert len(paste) == 300
    with connect(board) as port:
        ask(port, "/json on")
        everything = ask(port, "/solve")["left"]
        with board.busy():
            port.write(paste)
            wait_until(lambda: board.counts.dropped == 300 - 259)
        for _ in range(42):
            expect(port, b"}\r\n")
        assert not ask(port, "")["ok"]
        assert ask(port, "/show")["left"] == everything


@pytest.mark.parametrize(
    "spoil",
    [
        lambda pack: None,
        lambda pack: b"",
        lambda pack: pack[: len(pack) // 2],
        lambda pack: pack[:5000] + bytes([pack[5000] ^ 1]) + pack[5001:],
        lambda pack: pack[:4] + b"\x7f" + pack[5:],
    ],
    ids=["missing", "empty", "cut", "corrupt", "too new"],
)
def test_a_bad_pack_gets_a_message_and_no_reboot_loop(virtual_board, tmp_path, spoil):
    files = {f"{APP}/packs/en.w32": spoil(pack_path("en").read_bytes())}
    board = deployed_board(virtual_board, tmp_path, ["en"], files=files)
    with connect(board) as port:
        port.write(b"\x03")
        expect(port, b">>> ")
        port.write(b"\x04")
        expect(port, b"soft reboot\r\n")
        message = expect(port, b"\n> ")
        assert b"deploy again" in message
        assert b"Traceback" not in message
        port.write(b"crane\r")
        assert expect(port, b"\n> ") == b"crane\r\n" + message
    assert mpremote(board, "eval", "6 * 7").strip() == "42"


def test_reopening_the_port_keeps_the_game_without_a_restart(virtual_board, tmp_path):
    board = deployed_board(virtual_board, tmp_path)
    with connect(board) as port:
        ask(port, "/json on")
        ask(port, "/play 1")
    for turn, word in enumerate(MISSES[:3], 1):
        with connect(board) as port:
            assert ask(port, word)["turn"] == turn  # A restart would have ended JSON mode.


def test_game_and_solver_fit_a_short_heap_with_14855_words(virtual_board, lists, tmp_path):
    pack = tmp_path / "nyt.w32"
    sources = [lists / "nyt-accepted.txt", "--answers", lists / "nyt-answers.txt"]
    assert wordle32("pack", *sources, "--no-book", "-o", pack).returncode == 0
    board = virtual_board(heap=SHORT_HEAP)
    flash(board, "--pack", pack)
    with connect(board) as port:
        ask(port, "/json on")
        assert ask(port, "/info")["words"] == 14855
        for seed, opener in enumerate([None, "adieu", "crane", "fuzzy"]):
            solve(port, lose_a_game(port, seed), opener)
        ask(port, "/solve")
        assert len(ask(port, "/list 14855")["words"]) == 14855
        ask(port, "/json off")
        port.write(b"tarse -----\r")
        assert b"words left" in expect(port, b"\n> ")

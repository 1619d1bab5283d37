"""The deployed console on the virtual board: memory, flash and resets."""

import itertools
import json
import random
import time

import pytest

from support.deployed import SHORT_HEAP, STATE, deployed_board
from support.flash_image import read_image
from support.player import Player, write_pack
from support.serial_client import ask, connect, expect, mpremote, wait_until
from support.typing_monkey import lines
from wordle32.api import load

TOUR = (
    """
/play 1|crane|/hint|/hint|/hint|/list|moist|/giveup|/review|/share|/stats|/help|/info
/hard on|/play 2|crane|/hint|/hint|/hint|/hard off|/absurdle|terns|/hint|/hint|/hint|/dordle 1|crane
/quordle 1|crane|/hint|/hint|/hint|/giveup|/review 2|/share|/daily|2026-12-25|/drill 1|/drill 2
/opener audio|/solve|-----|0|/undo|/list 500|/review|/suggest --hard crane:--=--
/solve absurdle|-----|/solve quordle|crane ----- --=-- ----= +----|/solve|/strategy
/strategy entropy|-----|/strategy distance|/strategy rescored|/strategy random|/strategy best
/seen lemur cigar qqqqq|/solve|audio -----|perst -+=--|mercy =+=--|/fix a|/fix 3 =+=--|/fix 1 -=---
/list|femur +++++|/review|/undo|/vocabulary all|/seen forget cigar|/vocabulary familiar
/solve dordle|crane ----- --=--|/fix 1 ----= --=--|/review
Wordle 1,010 2/6|⬜🟨⬜⬜🟨|🟩🟩🟩🟩🟩|crane|/lang fr|/play 1|école|/solve|/lang en|/colour on|/show
""".strip()
    .replace("\n", "|")
    .split("|")
)


@pytest.fixture
def board(virtual_board, tmp_path):
    return deployed_board(virtual_board, tmp_path, heap=SHORT_HEAP)


def open_json(board):
    port = connect(board)
    assert ask(port, "/json on")["ok"]
    return port


def test_every_mode_fits_a_short_heap_as_json_and_as_text(board):
    with open_json(board) as port:
        for line in TOUR:
            reply = ask(port, line)
            assert reply["ok"], (line, reply)
        ask(port, "/json off")
        expect(port, b"> ")
        for line in TOUR:
            port.write(line.encode() + b"\r")
            screen = expect(port, b"\n> ")
            assert b"too little" not in screen, line


def test_the_deployed_code_replies_as_its_source_does(virtual_board, tmp_path):
    """A deploy compiles the code, and a board with a short heap drops and reloads it."""
    pack = write_pack(tmp_path)
    board = deployed_board(virtual_board, tmp_path, packs=[str(pack)], heap=SHORT_HEAP)
    player = Player(pack)
    player.ask()
    # The lottery strategies are left out: a round draws its own seed for them.
    typed = [line for line in lines(5, 400) if b"random" not in line and b"/info" not in line]
    with open_json(board) as port:
        for line in [b"/play 1", *typed]:
            if not line.strip() or set(line) & set(b"\b\x15\x1b\x7f"):
                continue  # it may be blank, and get no reply
            port.write(line + b"\r")
            reply = json.loads(expect(port, b"\n"), parse_float=lambda text: round(float(text), 2))
            player.seeds = itertools.repeat(reply.get("seed", 0))
            assert reply == player.ask(line), line


def test_the_whole_list_is_written_as_it_is_found(board):
    with open_json(board) as port:
        size = ask(port, "/solve")["left"]
        assert len(set(ask(port, "/list 65535")["words"])) == size > 10_000


def test_2000_past_answers_fit_a_short_heap_and_outlast_a_power_cut(board):
    past = random.Random(1).sample(load("en").fitting(most=3000), 2000)
    with open_json(board) as port:
        for at in range(0, len(past), 25):
            assert ask(port, "/seen " + " ".join(past[at : at + 25]))["seen"] == at + 25
        before = board.counts.writes
        assert ask(port, "/solve")["ok"]
        wait_until(lambda: board.counts.writes > before)
        assert ask(port, "/info")["warnings"] == []  # answered only when the save is over
    board.power_cycle()
    with open_json(board) as port:
        assert sorted(ask(port, "/list 65535")["past"]) == sorted(past)
        for line in ("fuzzy -----", "/review", "/lang fr", "/lang en"):
            assert ask(port, line)["ok"], line
        assert ask(port, "/seen")["seen"] == len(past)


# In a short heap lines load their code anew, which is slow, so the full count there is a sweep.
@pytest.mark.parametrize(
    ("heap", "games"),
    [("256K", 1000), (SHORT_HEAP, 100), pytest.param(SHORT_HEAP, 1000, marks=pytest.mark.sweep)],
)
def test_games_in_a_row_leave_the_free_heap_where_it_was(virtual_board, tmp_path, heap, games):
    def play(port, seeds):
        for seed in seeds:
            ask(port, f"/play {seed}")
            assert ask(port, "crane")["ok"]
        answer = ask(port, "/giveup")["answer"]
        ask(port, f"/play {seed}")
        assert ask(port, answer)["state"] == "won"
        return max(ask(port, "/info")["free"] for _ in range(3))

    with open_json(deployed_board(virtual_board, tmp_path, heap=heap)) as port:
        before = play(port, range(20))
        after = play(port, range(games))
        assert ask(port, "/stats")["played"] > games
    assert after > before - 512  # the smallest leak, a block a game, would be 3,200


def test_a_move_is_saved_after_its_reply_once_input_is_idle(board):
    with open_json(board) as port:
        assert ask(port, "/hard on")["ok"]
        wait_until(lambda: board.counts.writes)
        time.sleep(0.5)
        before, sent = board.counts.writes, time.monotonic()
        feedback = ask(port, "crane")["feedback"]
        wait_until(lambda: board.counts.writes > before)
        assert time.monotonic() - sent > 0.19
        ask(port, "/info")  # answered only when the save is over
    board.power_cycle()
    with open_json(board) as port:
        assert ask(port, "/show")["rows"] == [[f"crane:{feedback}"]]
        assert ask(port, "/info")["hard"]


def test_ctrl_c_saves_at_once(board):
    with open_json(board) as port:
        ask(port, "/solve")
        ask(port, "crane -----")
        port.write(b"\x03")
        expect(port, b">>> ")
    board.power_off()
    assert any(path.startswith(f"{STATE}/round-") for path in read_image(board.image))
    board.power_on()
    with open_json(board) as port:
        assert ask(port, "/show")["rows"] == [["crane:-----"]]


def test_a_full_flash_does_not_stop_play(board):
    fill = f"""
for start, size in (('/large', 65536), ('/medium', 4000), ('{STATE}/small', 100)):
    try:
        for n in range(1000):
            with open(start + str(n), 'wb') as file:
                for _ in range(size // 100):
                    file.write(bytes(100))
    except OSError:
        pass
"""
    mpremote(board, "exec", fill)
    board.reset()
    with open_json(board) as port:
        ask(port, "/quordle")
        assert ask(port, "crane")["turn"] == 1
        wait_until(lambda: time.sleep(0.3) or ask(port, "/info")["warnings"])
        assert "storage is full" in ask(port, "/info")["warnings"][0]
        assert ask(port, "moist")["turn"] == 2


def test_the_clock_is_raised_only_while_a_line_is_handled(board):
    with open_json(board) as port:
        assert board.frequency == 160_000_000
        port.write(b"/bench\r")
        wait_until(lambda: board.frequency == 240_000_000)
        expect(port, b"}")
        assert board.frequency == 160_000_000

"""The board's loop on a clock that moves only by work done and bytes sent, behind a small UART."""

import gc
import importlib
import itertools
import json
import re
import sys
import time
from collections import deque
from types import SimpleNamespace

import pytest

from support.packs import make_pack_bytes
from wordle32.console import ASK_IF_BUSY, HURRY, WIPE
from wordle32.pulse import Pulse
from wordle32.session import Session

BYTE_MS = 1 / 11.52
RING_BYTES = 259
WORK_PER_MS = 800
LETTERS = ("bcdfgh", "aeiou", "lmnrs", "aeio", "kptwy")
WORDS = ["".join(word) for word in itertools.product(*LETTERS)]
LONG_SEARCH = b"/suggest --strategy entropy balak:-+---\r"


class Board:
    """It is also the chip's port, as `select` and `sys` show that to the firmware."""

    def __init__(self, folder):
        self.folder, self.now, self.work, self.dropped = folder, 0.0, 0, 0
        self.on_the_wire, self.ring, self.output = deque(), deque(), ""
        self.after_work = lambda: None

    def send(self, data, after_ms=0):
        at = max(self.now, self.on_the_wire[-1][0] if self.on_the_wire else 0) + after_ms
        self.on_the_wire.extend((at + i * BYTE_MS, byte) for i, byte in enumerate(data))

    def run(self):
        """Until all input has been answered. Returns the output."""
        while self.on_the_wire or self.ring or self.port.waiting:
            self.app.step()
        output, self.output = self.output, ""
        return output

    def replies(self):
        return [json.loads(line) for line in self.run().splitlines()]

    def use_json(self):
        self.send(b"/json on\r")
        self.run()

    def saved_game(self):
        """The number of the one that a start would find if the power went now."""
        session = Session([("en", f"{self.folder}/packs/en.w32")], int, f"{self.folder}/state")
        session.pack.close()
        return session.game.number

    def wait(self, ms):
        self.now += ms
        while self.on_the_wire and self.on_the_wire[0][0] <= self.now:
            byte = self.on_the_wire.popleft()[1]
            if len(self.ring) < RING_BYTES:
                self.ring.append(byte)
            else:
                self.dropped += 1

    def register(self, *_):
        pass

    def poll(self, timeout_ms):
        if not self.ring:
            next_byte_ms = self.on_the_wire[0][0] - self.now if self.on_the_wire else timeout_ms
            self.wait(min(timeout_ms, next_byte_ms + 1e-6))
        return bool(self.ring)

    def readinto(self, buffer):
        buffer[0] = self.ring.popleft()

    def write(self, text):
        self.output += text
        self.wait(len(text) * BYTE_MS)


@pytest.fixture
def board(tmp_path, monkeypatch):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs" / "en.w32").write_bytes(make_pack_bytes(WORDS, WORDS[::7]))
    (tmp_path / "config.json").write_text('{"packs": ["en"]}')
    board, real_beat = Board(tmp_path), Pulse.beat

    def beat(pulse, work):
        board.work += work
        board.wait(work / WORK_PER_MS)
        board.after_work()
        real_beat(pulse, work)

    monkeypatch.setattr(Pulse, "beat", beat)
    monkeypatch.setattr(time, "ticks_ms", lambda: int(board.now), raising=False)
    monkeypatch.setattr(time, "ticks_diff", lambda end, start: end - start, raising=False)
    monkeypatch.setattr(gc, "threshold", lambda _: None, raising=False)
    monkeypatch.setattr(gc, "mem_free", lambda: 1_000_000, raising=False)
    monkeypatch.setitem(sys.modules, "machine", SimpleNamespace(freq=lambda *_: 0))
    app = importlib.import_module("wordle32.app")
    del sys.modules["wordle32.app"], sys.modules["wordle32"].app  # it is bound to this board
    app.select = SimpleNamespace(poll=lambda: board, POLLIN=1)
    app.sys = SimpleNamespace(stdin=SimpleNamespace(buffer=board), stdout=board)

    def start():
        board.port = app.Port()
        board.app = app.App(str(tmp_path), str(tmp_path / "state"), board.port)
        board.app.start()
        return board.run()

    board.start = start
    start()
    return board


@pytest.mark.parametrize(
    "lines",
    [
        b"/solve\rbalak +++--\r/strategy entropy\r",
        b"/hard on\r/solve\rbalak -+---\r",
        b"/solve dordle\rbalak -+--- +++--\r",
        b"/solve absurdle\rbalak -+---\r",
    ],
)
def test_a_start_never_searches_and_enter_then_does(board, lines):
    board.send(lines)
    advice = re.findall(r"Try .*", board.run())[-1]
    board.app.close()
    board.work = 0
    assert "Press Enter for the suggestions" in board.start()
    assert board.work == 0
    board.send(b"\r")
    assert advice in board.run()


def test_progress_shows_each_second_and_is_wiped_before_the_reply(board):
    board.send(LONG_SEARCH)
    progress, _, reply = board.run().partition("\n")[2].partition(WIPE)
    seconds = range(1, round(board.work / WORK_PER_MS / 1000) + 1)
    assert len(seconds) > 1
    assert progress == "".join(f"\rThinking... {n} s. Ctrl-X stops it." for n in seconds)
    assert "Try " in reply
    assert "\r" not in reply


def test_a_short_search_shows_no_progress(board):
    board.send(b"/suggest balak:+++--\r")
    assert "\r" not in board.run()
    assert board.work > 0


@pytest.mark.parametrize("first", [LONG_SEARCH, b"/list 3000\r"], ids=["search", "long reply"])
def test_input_sent_meanwhile_is_all_answered(board, first):
    board.use_json()
    board.send(first + b"".join(b"/play %d\r" % number for number in range(200)))
    games = [reply["message"] for reply in board.replies()[1:]]
    assert games == [f"New game, number {number}." for number in range(200)]
    assert board.dropped == 0


def test_a_search_goes_on_if_there_is_no_room_to_read_ahead(board):
    class Full(bytearray):
        def append(self, byte):
            raise MemoryError

    def fill_the_heap():
        board.port.waiting = Full() if board.ring else bytearray()

    board.use_json()
    board.send(LONG_SEARCH)
    board.send(b"/play 7\r", after_ms=100)
    board.after_work = fill_the_heap
    for _ in LONG_SEARCH:
        board.app.step()
    board.port.waiting = bytearray()
    assert [reply["ok"] for reply in board.replies()] == [True, True]


def test_ctrl_x_stops_one_search_and_spares_the_lines_around_it(board):
    board.use_json()
    board.send(HURRY + LONG_SEARCH + b"/pl")
    board.send(HURRY + b"ay 7\r" + LONG_SEARCH, after_ms=700)
    stopped, game, whole = board.replies()
    assert stopped["hurried"] is True
    assert len(stopped["suggest"]) == 5
    assert game["message"] == "New game, number 7."
    assert "hurried" not in game | whole


def test_json_mode_says_that_it_is_busy_only_when_asked(board):
    board.use_json()
    board.send(ASK_IF_BUSY + LONG_SEARCH)
    (unasked,) = board.replies()
    board.send(LONG_SEARCH)
    board.send(ASK_IF_BUSY, after_ms=100)
    board.send(ASK_IF_BUSY, after_ms=900)
    assert board.replies() == [{"busy": ""}, {"busy": "Thinking... 1 s"}, unasked]


def test_a_program_that_never_pauses_is_saved_within_two_seconds(board):
    board.use_json()
    done_at, saved = [], []
    for number in range(1, 51):
        board.send(b"/play %d\r" % number, after_ms=150)
        board.run()
        done_at.append(board.now)
        saved.append(board.saved_game())
        assert number >= saved[-1] >= sum(at < board.now + 150 - 2000 for at in done_at)
    assert len(set(saved)) < 8  # and not after each line, which would wear the flash


def test_what_came_before_a_long_search_is_saved_during_it(board):
    began, saved = board.now, set()

    def cut_the_power():
        if board.now > began + 1000 and not saved:
            saved.add(board.saved_game())

    board.after_work = cut_the_power
    board.send(b"/play 7\r" + LONG_SEARCH)
    board.run()
    assert saved == {7}


@pytest.mark.parametrize(("hours", "date"), [(23, "2026-01-01"), (25, None)])
def test_a_date_is_forgotten_after_a_day(board, hours, date):
    board.use_json()
    board.send(b"/date 2026-01-01\r")
    board.run()
    board.wait(hours * 3_600_000)
    board.send(b"/daily\r")
    assert board.replies()[0].get("date") == date


def test_what_follows_ctrl_c_is_left_for_the_repl(board):
    def interrupt_as_mpremote_does():
        if "Thinking" in board.output:
            board.ring.extend(b"\r\x01")
            raise KeyboardInterrupt

    board.after_work = interrupt_as_mpremote_does
    board.send(LONG_SEARCH)
    with pytest.raises(KeyboardInterrupt):
        board.run()
    board.app.close()
    assert board.output.endswith(WIPE)
    assert bytes(board.ring) == b"\r\x01"

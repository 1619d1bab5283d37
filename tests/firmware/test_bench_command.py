"""/bench, with a clock that the tests control, and on the virtual board."""

import itertools

import pytest

from support.deployed import deployed_board
from support.packs import make_pack_bytes
from support.serial_client import ask, connect
from wordle32.session import Session

WORDS = ["bight", "eight", "fight", "flame", "light", "might", "night", "right", "sight", "tight"]


@pytest.fixture
def session_with(tmp_path):
    sessions = []

    def make(clock, words=WORDS):
        pack = tmp_path / f"{len(sessions)}.w32"
        pack.write_bytes(make_pack_bytes(words))
        sessions.append(Session([("test", str(pack))], lambda: 1))
        sessions[-1].clock = clock
        return sessions[-1]

    yield make
    for session in sessions:
        session.close()


def test_it_reports_each_moves_time_even_as_the_clock_wraps(session_with):
    # The clock is read before and after each move. The first takes 50 ms, and the others 7.
    ticks = itertools.chain([2**30 - 20], itertools.count(30, 7))
    reply = session_with(lambda: next(ticks)).handle("/bench")
    moves = reply["moves"]
    assert moves >= 3
    assert (reply["total_ms"], reply["slowest_ms"]) == (50 + 7 * (moves - 1), 50)
    assert f"{moves} moves in {reply['total_ms']} ms" in reply["message"]


def test_it_changes_nothing_and_no_setting_changes_it(session_with):
    session = session_with(lambda: 0)
    moves = session.handle("/bench")["moves"]
    for line in ("/hard on", "/solve", "bight -++++"):
        assert session.handle(line)["ok"]
    shown, words = session.handle("/show"), list(session.handle("/list")["words"])

    assert session.handle("/bench")["moves"] == moves

    assert list(session.handle("/list")["words"]) == words
    again = session.handle("/show")
    assert [again[key] for key in ("left", "suggest")] == [shown["left"], shown["suggest"]]


def test_a_pack_of_one_word_has_no_move_to_time(session_with):
    reply = session_with(lambda: 0, ["crane"]).handle("/bench")
    assert (reply["ok"], reply["moves"], reply["slowest_ms"]) == (True, 0, 0)


def test_it_needs_a_clock_and_takes_no_argument(session_with):
    assert "no clock" in session_with(None).handle("/bench")["error"]
    assert not session_with(lambda: 0).handle("/bench 3")["ok"]


def test_a_board_times_itself(virtual_board, tmp_path):
    with connect(deployed_board(virtual_board, tmp_path)) as port:
        ask(port, "/json on")
        reply = ask(port, "/bench")
    assert reply["moves"] >= 3
    assert reply["total_ms"] >= reply["slowest_ms"] > 0

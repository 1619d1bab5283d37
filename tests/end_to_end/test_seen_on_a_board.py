"""`wordle32 seen --port`, and what becomes of a board's past answers."""

import itertools

import pytest

from support.deployed import SHORT_HEAP, STATE, deployed_board
from support.flash_image import read_image
from support.owner import ask, flash, wordle32
from support.player import write_pack
from wordle32.seen import MOST_UNLISTED
from wordle32_host.board.link import Link

MADE_UP = ["".join(letters) for letters in itertools.product("qxzj", repeat=5)]
WORDS = [*MADE_UP[:200], "clear", "crane"]


@pytest.fixture
def board(virtual_board, tmp_path):
    pack = write_pack(tmp_path, WORDS)
    return deployed_board(virtual_board, tmp_path, [str(pack)], heap=SHORT_HEAP, uart=True)


@pytest.fixture
def add(tmp_path):
    def add(board, words):
        path = tmp_path / "answers.txt"
        path.write_text("\n".join(words), encoding="utf-8")
        return wordle32("seen", board, path)

    return add


def past_on(board):
    return set(ask(board, "/solve", "/list 1000")[-1].get("past", ()))


def test_they_outlast_a_reset_and_a_rebuilt_pack_but_not_an_uninstall(board, add, tmp_path):
    outcome = add(board, [*MADE_UP[:100], "plumb"])
    assert "Added 101; 0 already known" in outcome.out
    assert "(1): plumb" in outcome.out
    board.reset()
    assert past_on(board) == set(MADE_UP[:100])
    flash(board, "--pack", write_pack(tmp_path, ["abbey", "plumb", *WORDS[50:]]))
    assert past_on(board) == {*MADE_UP[50:100], "plumb"}
    assert "Added 1; 2 already known" in add(board, [MADE_UP[0], "plumb", "crane"]).out
    assert wordle32("doctor", board).status == 0
    assert any(path.startswith(f"{STATE}/seen-") for path in read_image(board.image))
    flash(board, "--uninstall")
    assert [path for path in read_image(board.image) if "seen-" in path] == []


def test_only_words_are_sent_and_many_to_a_line(board, add, monkeypatch):
    before = ask(board, "/seen crane", "/play 1", "crane", "/show")[-1]
    sent, send = [], Link.send
    monkeypatch.setattr(Link, "send", lambda link, line: (sent.append(line), send(link, line)))
    assert add(board, ["/giveup", "clear", "forget", "off", "import os", "\x03"]).status == 0
    assert add(board, MADE_UP[:200]).status == 0
    assert {line.split()[0] for line in sent} == {"/seen", "/info"}
    assert len([line for line in sent if " " in line]) == 1 + 5
    assert ask(board, "/show") == [before]
    assert past_on(board) == set(WORDS)


def test_a_list_past_the_limit_is_refused_whole(board, add):
    assert add(board, MADE_UP[-100:]).status == 0
    outcome = add(board, MADE_UP[: 200 + MOST_UNLISTED - 99])
    assert outcome.status == 1
    assert "nothing was added" in outcome.error
    assert ask(board, "/seen")[0]["seen"] == 100


def test_the_language_in_use_takes_them_in_its_own_letters(virtual_board, tmp_path, add, home):
    board = deployed_board(virtual_board, tmp_path)
    ask(board, "/lang fr")
    assert "Word list fr on the board" in add(board, ["ÉCOLE", "cœur", "ecole"]).out
    assert [reply.get("seen") for reply in ask(board, "/seen", "/lang en", "/seen")] == [2, None, 0]
    assert list(home.rglob("seen-*")) == []

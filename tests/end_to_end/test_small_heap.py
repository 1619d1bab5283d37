"""Game and solver on the smallest heaps, where every reply must still be CPython's."""

import itertools
import re
import time

import pytest

from support.command_line import wordle32
from support.deployed import deployed_board
from support.player import Player
from support.serial_client import ask, connect, expect
from wordle32.rules import format_feedback, score
from wordle32_host import resources

TOUR = re.split(
    "[|\n]",
    """\
/play 1|crane|moist|/hint|/hint|/hint|/list|/giveup|/stats|/help|/solve|fuzzy -----|0|/undo
/list|crane --=--|/hard on|/solve|crane --=--|0|/solve|tight -++++|/hard off
/suggest above:--=--|/suggest --hard watch:-++++|/opener audio|/solve|-----|/opener auto""",
)
OPENERS = ("crane", "adieu", "tight", "slate", "mummy", "watch", "house")


@pytest.fixture(params=["64K, 14,855 words", "68K, shipped packs"])
def trial(request, virtual_board, tmp_path):
    """A board, and a player on this computer with the same packs."""
    packs = list(resources.shipped_packs().values())
    if "14,855" in request.param:
        lists, packs = request.getfixturevalue("lists"), [tmp_path / "nyt.w32"]
        sources = [lists / "nyt-accepted.txt", "--answers", lists / "nyt-answers.txt"]
        assert wordle32("pack", *sources, "--no-book", "-o", *packs).returncode == 0
    names = [str(pack) for pack in packs]
    return deployed_board(virtual_board, tmp_path, names, heap=request.param[:3]), Player(*packs)


def test_the_tour_works_as_json_and_as_text_and_outlives_a_reset(trial):
    board, _ = trial
    with connect(board) as port:
        ask(port, "/json on")
        for line in TOUR:
            assert ask(port, line)["ok"], line
        before = ask(port, "/show")
        ask(port, "/json off")
        expect(port, b"> ")
        for line in TOUR:
            port.write(line.encode() + b"\r")
            assert b"too little" not in expect(port, b"\n> "), line
        time.sleep(1)  # it saves when input pauses
        port.write(b"/info\r")
        assert b"Cannot save" not in expect(port, b"\n> ")
    board.power_cycle()
    with connect(board) as port:
        ask(port, "/json on")
        assert ask(port, "/show") == before


def test_the_replies_are_those_of_cpython(trial):
    board, player = trial
    with connect(board) as port:
        ask(port, "/json on")
        for line in ("/play 1", "crane", "/solve", "crane +-=--", "0", "/undo", "/list"):
            assert ask(port, line) == player.ask(line), line


@pytest.mark.sweep
def test_hundreds_of_rounds_in_a_row(trial):
    board, player = trial
    pack = player.session.pack
    with connect(board) as port:
        ask(port, "/json on")
        for number, guess in zip(range(200), itertools.cycle(OPENERS)):
            answer = pack.word_at(number * 7919 % pack.answer_count)
            for line in (f"/play {number}", guess, f"/hard {('on', 'off')[number % 2]}", "/solve"):
                assert ask(port, line)["ok"], (number, line)
            guesses = [guess]
            while guesses:
                marks = format_feedback(score(pack.alphabet.encode(guesses[0]), answer))
                reply = ask(port, f"{guesses[0]} {marks}")
                assert reply["ok"], (number, reply)
                guesses = reply["suggest"]

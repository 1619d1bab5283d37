"""Packs made by `wordle32 pack`, played on the virtual board."""

import random
from contextlib import contextmanager
from string import ascii_lowercase

import pytest

from support.deployed import SHORT_HEAP, deployed_board
from wordle32.pack_header import MAX_WORDS
from wordle32_host.board.link import Link, open_port
from wordle32_host.cli import main


@pytest.fixture
def play(virtual_board, tmp_path):
    @contextmanager
    def play(words, *options):
        path, pack = tmp_path / "list.txt", tmp_path / "own.w32"
        path.write_text("\n".join(words), encoding="utf-8")
        assert main(["pack", str(path), "--no-book", "-o", str(pack), *options]) == 0
        board = deployed_board(virtual_board, tmp_path, packs=[str(pack)], heap=SHORT_HEAP)
        with open_port(board.port) as port, Link(port) as link:

            def request(line):
                reply = link.request(line)
                assert reply["ok"], (line, reply)
                return reply

            yield request

    return play


def test_a_spanish_board_folds_accents_but_keeps_the_enye(play):
    with play(["cañón"], "--language", "es") as request:
        assert request("canon!")["feedback"] == "++-++"
        assert request("CAN\u0303ÓN")["state"] == "won"


def test_the_largest_pack_plays_and_solves(play):
    rng = random.Random(0)
    words = {"".join(rng.choices(ascii_lowercase, k=5)) for _ in range(MAX_WORDS + 1000)}
    with play(sorted(words)[:MAX_WORDS]) as request:
        assert request("/info")["words"] == MAX_WORDS
        request("/play 1")
        rows, reply = [], {"state": "playing"}
        while reply["state"] == "playing":
            advice = request("/suggest " + " ".join(rows))
            assert advice["left"] == MAX_WORDS if not rows else 0 < advice["left"] < MAX_WORDS
            guess = advice["suggest"][0]
            reply = request(guess)
            rows.append(f"{guess}:{reply['feedback']}")
        assert reply["answer"] in request("/suggest " + " ".join(rows[:-1]))["possible"]

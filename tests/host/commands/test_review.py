"""`wordle32 review`."""

import io
import itertools
import json
import sys

import pytest

from support.command_line import wordle32
from support.player import Player, write_pack
from wordle32_host.cli import main


def test_it_gives_what_the_console_gives(tmp_path):
    pack = write_pack(tmp_path)
    player = Player(pack)
    player.play("light")
    expected = player.ask("crane", "night", "light", "/review")
    call = ("review", "--pack", pack, "--answer", "light", "crane", "NIGHT", "light")
    assert json.loads(wordle32(*call, "--json").stdout) == expected
    assert wordle32(*call).stdout in player.type("/review")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["light,zzzz", "crane"], "zzzz: A word has five letters"),
        (["light,crane", "night", "--hard"], "one board"),
        (["light,crane,night,about,apple", "night"], "at most 4 answers"),
        (["light", "cran"], "cran: A word has five letters"),
        (["light", "light", "crane"], "crane: The game was already won"),
        (["light", "night", "crane", "--hard"], "crane: Hard mode"),
    ],
)
def test_a_wrong_call_names_the_word(tmp_path, words, cause):
    done = wordle32("review", "--pack", write_pack(tmp_path), "--answer", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_an_answer_that_the_pack_lacks_is_reviewed_with_a_remark(tmp_path):
    call = ("review", "--pack", write_pack(tmp_path), "--answer", "wight", "crane", "wight")
    reply = json.loads(wordle32(*call, "--json").stdout)
    assert [move["feedback"] for move in reply["moves"]] == ["-----", "+++++"]
    assert "wight" in reply["remark"]
    assert reply["remark"].split(". ")[0] in wordle32(*call).stdout


def test_several_boards_are_marked_together_as_in_the_console(tmp_path):
    pack = write_pack(tmp_path)
    player = Player(pack)
    player.ask("/dordle 1")
    first, second = player.answers()
    guesses = ["fling", second, "cause", first]
    expected = player.ask(*guesses, "/review")["moves"]
    for answers in ([f"{first},{second}"], [first, "--answer", second]):
        done = wordle32("review", "--pack", pack, "--json", *guesses, "--answer", *answers)
        assert json.loads(done.stdout)["moves"] == expected


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def shown(self):
        """The progress is wiped with spaces before each return, so only the last part stays."""
        return [line.rpartition("\r")[2] for line in self.getvalue().split("\n")]


@pytest.mark.parametrize(
    ("call", "typed"),
    [
        (["review", "--answer", "light", "crane", "night", "light"], ""),
        (["solve", "--local"], "crane -----\nnight -++++\nlight +++++\n/review\n"),
    ],
)
def test_a_move_is_not_written_over_the_progress(tmp_path, monkeypatch, call, typed):
    terminal = Terminal()
    monkeypatch.setattr("wordle32.pulse.BEAT_WORK", 0)
    monkeypatch.setattr(
        "wordle32_host.console.local.milliseconds", itertools.count(0, 1000).__next__
    )
    for name, stream in (("stdin", io.StringIO(typed)), ("stdout", terminal), ("stderr", terminal)):
        monkeypatch.setattr(sys, name, stream)
    assert main([*call, "--pack", str(write_pack(tmp_path))]) == 0
    assert "Move 2 of 3" in terminal.getvalue()
    assert [line for line in terminal.shown() if " of 3..." in line] == []

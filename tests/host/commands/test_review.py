"""`wordle32 review`."""

import json

import pytest

from support.command_line import wordle32
from support.player import Player, write_pack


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
        (["zzzzz", "crane"], "zzzzz: The answer is not in this word list"),
        (["light", "cran"], "cran: A word has five letters"),
        (["light", "light", "crane"], "crane: The game was already won"),
        (["light", "night", "crane", "--hard"], "crane: Hard mode"),
    ],
)
def test_a_wrong_call_names_the_word(tmp_path, words, cause):
    done = wordle32("review", "--pack", write_pack(tmp_path), "--answer", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr

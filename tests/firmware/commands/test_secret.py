"""A word for a friend, and its code."""

import random

import pytest

from support.player import Player, write_pack
from wordle32.alphabet import Alphabet
from wordle32.errors import InputError
from wordle32.secret import CODE_LETTERS, code_for, word_for

ENGLISH = Alphabet("abcdefghijklmnopqrstuvwxyz")


@pytest.fixture
def player(tmp_path):
    return Player(write_pack(tmp_path), state=tmp_path / "state")


def test_a_code_plays_the_word_with_any_pack_of_that_alphabet(player, tmp_path):
    code = player.ask("/secret LLAMA")["code"]
    friend = Player(write_pack(tmp_path, ["table"], name="fr", language="fr"))
    assert friend.ask(f"/play {code.upper()}")["kind"] == "secret"
    assert friend.ask("llama")["state"] == "won"


def test_a_code_never_changes():
    assert code_for(ENGLISH, ENGLISH.encode("ghost")) == "ajdfevv"


def test_a_code_gives_its_word_back_and_a_slip_in_it_is_noticed():
    chance = random.Random(1)
    for _ in range(300):
        word = ENGLISH.encode("".join(chance.choices(ENGLISH.letters, k=5)))
        code, at = code_for(ENGLISH, word), chance.randrange(6)
        assert word_for(ENGLISH, code) == word
        changed = code[:at] + chance.choice(CODE_LETTERS + "ilo") + code[at + 1 :]
        swapped = code[:at] + code[at + 1] + code[at] + code[at + 2 :]
        for slip in {changed, swapped} - {code}:
            with pytest.raises(InputError, match="mistyped"):
                word_for(ENGLISH, slip)


def test_a_code_for_another_alphabet_is_refused(player, tmp_path):
    other = Player(write_pack(tmp_path, ["abcab"], name="abc", letters="abc"))
    assert "other letters" in other.refused("/play " + player.ask("/secret apple")["code"])


@pytest.mark.parametrize(
    "line", ["/secret llama", "/SECRET  llama", "/secret llamz", "/secret llam"]
)
def test_the_word_stays_off_the_screen(player, line):
    assert "llam" not in player.type(line) + player.type("/show")
    player.restart()
    assert "llam" not in player.greeting


def test_a_word_that_the_list_lacks_takes_a_mark(player):
    assert "put ! after it" in player.refused("/secret qqqqq")
    assert player.ask("/secret qqqqq!", "qqqqq")["state"] == "won"


def test_it_touches_no_statistics_but_is_in_the_history(player):
    player.play("apple")
    before = player.ask("apple", "/stats")
    player.ask("/secret apple", "crane", "/giveup", "/secret apple", "apple")
    assert player.ask("/stats") == before
    assert [game["kind"] for game in player.ask("/history")["games"]][:2] == ["secret"] * 2

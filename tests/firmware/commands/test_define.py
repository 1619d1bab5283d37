"""/define, and the meaning that comes with the end of a game."""

import pytest

from support.deployed import APP, SHORT_HEAP, deployed_board
from support.player import Player, write_pack
from support.serial_client import ask, connect
from wordle32.errors import PackError
from wordle32.meanings import CREDIT, look_up
from wordle32_host.resources import meanings_path


def meaning_of(word):
    return look_up(str(meanings_path()), word)


@pytest.fixture
def player(tmp_path):
    return Player(write_pack(tmp_path), state=tmp_path / "state")


def test_define_gives_a_line_and_its_credit(player):
    assert "bird" in meaning_of("crane")
    assert player.ask("/define CRANE") == {
        "ok": True,
        "word": "crane",
        "meaning": meaning_of("crane"),
    }
    assert f"\ncrane: {meaning_of('crane')}\n{CREDIT}\n" in player.type("/define crane")


def test_a_word_without_a_meaning_says_so(player):
    reply = player.ask("/define could")
    assert (reply["ok"], reply["word"], reply["meaning"]) == (True, "could", None)
    assert reply["message"] == "There is no meaning here for could."


def test_a_pack_without_meanings_says_so(tmp_path):
    french = Player(write_pack(tmp_path, ["table"], name="fr", language="fr"))
    assert "meaning" not in french.ask("table")
    reply = french.ask("/define table")
    assert (reply["meaning"], reply["message"]) == (None, "This word list has no meanings.")


@pytest.mark.parametrize(("word", "cause"), [("cat", "five letters"), ("cr4ne", "not a letter")])
def test_what_is_no_word_is_refused(player, word, cause):
    assert cause in player.refused(f"/define {word}")


def test_with_no_word_it_is_the_last_finished_answer_and_never_the_one_in_play(player):
    player.play("crane")
    player.ask("about")
    assert "name a word" in player.refused("/define")
    assert player.ask("crane", "/define")["word"] == "crane"
    player.play("llama")
    assert player.ask("about", "/define")["word"] == "crane"
    player.restart()
    assert player.ask("/define")["word"] == "crane"
    assert player.ask("/giveup", "/define")["meaning"] == meaning_of("llama")


def test_after_several_boards_it_is_one_of_their_answers(player):
    answers = player.ask("/dordle 1", "about", "/giveup")["answers"]
    assert player.ask("/define")["word"] in answers


@pytest.mark.parametrize("ending", ["crane", "/giveup"])
def test_the_move_that_ends_a_game_brings_the_meaning(player, ending):
    player.play("crane")
    assert "meaning" not in player.ask("about")
    assert player.ask(ending)["meaning"] == meaning_of("crane")
    player.play("crane")
    line = f"crane: {meaning_of('crane')} (WordNet)"
    assert line in player.type("about", *[ending] * (1 + (ending == "/giveup")))
    assert line not in player.type("/show")


def test_a_solved_round_gets_its_answers_meaning(player):
    assert "meaning" not in player.ask("/solve", "fight -++++")
    assert player.ask("night +++++")["meaning"] == meaning_of("night")


def test_several_boards_get_a_line_for_each_answer_that_has_one(player):
    lines = "/solve dordle", "could +++++ ---=-", "llama +++++"
    assert player.ask(*lines)["meanings"] == [None, meaning_of("llama")]
    assert player.type(*lines).count("(WordNet)") == 1


def test_nothing_is_added_for_an_answer_without_a_meaning(player):
    player.play("could")
    assert "meaning" not in player.ask("could")


def test_a_failed_look_up_does_not_fail_the_move(player, monkeypatch):
    def fail(path, word):
        raise PackError

    monkeypatch.setattr("wordle32.actions.meanings.look_up", fail)
    player.play("crane")
    reply = player.ask("crane")
    assert reply["state"] == "won"
    assert "meaning" not in reply


def test_a_board_defines_words_in_a_short_heap(virtual_board, tmp_path):
    with connect(deployed_board(virtual_board, tmp_path, heap=SHORT_HEAP)) as port:
        ask(port, "/json on")
        assert ask(port, "/define began")["meaning"] == meaning_of("began")
        ask(port, "/play 7")
        ask(port, "about")
        answer = ask(port, "/giveup")["answer"]
        assert ask(port, "/define") == {"ok": True, "word": answer, "meaning": meaning_of(answer)}
        ask(port, "/lang fr")
        assert ask(port, "/define table")["meaning"] is None


def test_a_board_with_a_damaged_file_says_so_and_plays_on(virtual_board, tmp_path):
    files = {f"{APP}/en.meanings": meanings_path().read_bytes()[:5000]}
    with connect(deployed_board(virtual_board, tmp_path, files=files)) as port:
        ask(port, "/json on")
        assert ask(port, "/define crane")["error"] == (
            "The file of meanings is damaged (cut short). Deploy again, or install wordle32 again."
        )
        ask(port, "about")
        reply = ask(port, "/giveup")
        assert reply["state"] == "lost"
        assert "meaning" not in reply

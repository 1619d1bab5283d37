"""What a daily player meets, with the packs that are shipped."""

import pytest

from support import oracle
from support.player import Player
from wordle32.api import load
from wordle32_host.resources import pack_path


@pytest.fixture
def player():
    return Player(pack_path("en"), pack_path("fr"))


def reviewed(player, answer, *guesses):
    rows = [f"{guess} {oracle.feedback(guess, answer)}" for guess in guesses]
    return player.ask("/solve", *rows, "/review")


def test_a_poor_opener_has_a_low_skill_and_a_good_one_a_high(player):
    fuzzy, audio, stare = (
        reviewed(player, "lemur", opener, "lemur")["moves"][0]
        for opener in ("fuzzy", "audio", "stare")
    )
    assert fuzzy["skill"] < 50 < audio["skill"] < 90 < stare["skill"]
    assert "as good as" not in fuzzy["remark"]


def test_an_everyday_word_is_a_good_way_to_win(player):
    assert reviewed(player, "intro", "stare", "trout", "intro")["moves"][-1]["skill"] >= 90


@pytest.mark.parametrize("word", ["intro", "biome", "fried"])
def test_everyday_words_are_familiar(player, word):
    solver = player.session.player.solver_for(player.session.player.state)
    assert solver.is_familiar(solver.pack.alphabet.encode(word))


def test_an_answer_that_the_list_lacks_is_reviewed(player):
    assert "mochq" not in load("en")
    reply = reviewed(player, "mochq", "stare", "could", "mochq")
    assert len(reply["moves"]) == 3
    assert "mochq is not in this word list" in reply["remark"]


def test_dropped_greens_are_named_before_a_reused_grey(player):
    move = reviewed(player, "ledge", "lemon", "clear")["moves"][-1]
    assert move["remark"].startswith("It dropped two greens, l and e")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_opener_rates_above_the_solvers_in_hard_mode(player, language):
    own = player.ask(f"/lang {language}", "/hard on", "/solve")["suggest"]
    for opener in (*own, "tarse", "salet", "crane", "raise"):
        (move,) = reviewed(player, own[0], opener)["moves"]
        assert move["best"] == own[0]
        assert move["expected"] >= move["best_expected"]


def test_a_missed_yellow_is_likelier_than_remex(player):
    reply = player.ask("/solve", "audio -----", "perst -+=--", "mercy =+=--")
    assert reply["likely"] == 0
    assert "A mistyped tile is likelier" in player.type("/show")
    (fix,) = [fix for fix in reply["fixes"] if "lemur" in fix["words"]]
    assert (fix["row"], fix["feedback"]) == (1, "-=---")
    assert "lemur" in player.ask(fix["command"])["possible"]


def test_no_word_that_was_played_is_suggested(player):
    rows = "train:--=== naifs:=++-- haine:-++++ laine:-++++"
    suggest = player.ask("/lang fr", f"/suggest --hard {rows}")["suggest"]
    assert suggest
    assert not {"haine", "laine"} & set(suggest)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "mammy maria japan chile cooky appal awing oakum multi"),
        ("fr", "elise serge parce niant relis parie"),
    ],
)
def test_names_slurs_and_odd_forms_are_accepted_but_never_drawn(player, language, words):
    player.ask(f"/lang {language}")
    pack = player.session.pack
    places = {word: pack.find(pack.alphabet.encode(word)) for word in words.split()}
    assert [word for word, place in places.items() if place < pack.answer_count] == []


def test_a_last_guess_that_cannot_be_the_answer_has_no_skill(player):
    guesses = "fuzzy", "mommy", "jiffy", "vivid", "catch"
    probe, candidate = (reviewed(player, "watch", *guesses, last) for last in ("blimp", "hatch"))
    assert (probe["moves"][-1]["skill"], probe["moves"][-1]["remark"]) == (0, "It could not win.")
    assert probe["remark"] == "The costliest move was blimp: it risked the game."
    assert candidate["moves"][-1]["skill"] > 90


def test_a_fifth_guess_is_marked_by_its_chance_to_win(player):
    """Batch, hatch and watch are left. Hatch wins two games in three, and a probe all."""
    move = reviewed(player, "watch", "slate", "match", "patch", "catch", "hatch")["moves"][-1]
    assert move["skill"] == 66
    assert move["remark"] == f"It risked the game more than {move['best']}."


def test_a_review_lists_no_blocked_word_beside_others(player):
    move = reviewed(player, "pitch", "slate", "ditch")["moves"][-1]
    assert {"pitch", "witch"} <= set(move["words"])
    assert "bitch" not in move["words"]
    assert "bitch" in player.ask("/list")["words"]


def test_a_rare_suggestion_says_why_it_is_made(player):
    reply = player.ask("/hard on", "/solve", "raise =+--=")
    assert reply["rare"] is True
    assert f"{reply['suggest'][0]} is a rare word, but" in player.type("/show")
    assert "rare" not in player.ask("/vocabulary all")
    assert "rare" not in player.ask("/vocabulary familiar", "/hard off")


def test_clearing_past_answers_says_how_many_went_and_how_to_add_that_word(player):
    message = player.ask("/seen plumb crane", "/seen clear")["message"]
    assert message == "Forgot all 2. /seen clear! adds that word."

"""With a graded pack, a rare word is offered only if it may be the answer or saves a game."""

import random

import pytest

from support import oracle
from support.player import Player, write_graded_pack, write_pack
from wordle32.rules import read_feedbacks
from wordle32.solver import STRATEGIES
from wordle32_host.words.wordlist import BookMove, Books

FAMILY = "fight light might night"
WASTED = "zzzzz -----"


@pytest.fixture
def player(tmp_path):
    """Only flamn tells the family apart in one guess."""
    pack = write_graded_pack(tmp_path, FAMILY, "crane", "flamn wight bight")
    return Player(pack, state=tmp_path / "state")


def third_hint(player):
    return player.ask("/hint", "/hint", "/hint")["guess"]


def test_a_rare_word_that_is_only_quicker_is_not_offered(player):
    assert set(player.ask("/solve", WASTED)["suggest"]) <= {*FAMILY.split(), "crane"}
    assert third_hint(player) in FAMILY
    assert player.ask("fight -++++", "/review")["moves"][-1]["best"] in FAMILY


def test_vocabulary_all_lifts_that_and_outlasts_a_reset(player):
    reply = player.ask("/solve", WASTED, "/vocabulary ALL")
    assert (reply["vocabulary"], reply["suggest"][0]) == ("all", "flamn")
    player.restart()
    assert player.ask("/show")["suggest"][0] == third_hint(player) == "flamn"
    assert player.ask("fight -++++", "/review")["moves"][-1]["best"] == "flamn"
    assert "flamn" not in player.ask("/undo", "/vocabulary familiar")["suggest"]


def test_suggest_takes_a_vocabulary_for_one_line(player):
    assert player.ask("/suggest --vocabulary all zzzzz:-----")["suggest"][0] == "flamn"
    assert "flamn" not in player.ask("/suggest zzzzz:-----")["suggest"]
    player.ask("/vocabulary all")
    assert "flamn" not in player.ask("/suggest zzzzz:----- --vocabulary familiar")["suggest"]


@pytest.mark.parametrize(
    "line", ["/vocabulary rare", "/suggest --vocabulary", "/suggest --vocabulary x"]
)
def test_another_vocabulary_is_refused(player, line):
    assert "familiar or all" in player.refused(line)


@pytest.mark.parametrize("wasted", [3, 4])
def test_a_rare_word_is_offered_when_nothing_else_saves_the_game(tmp_path, wasted):
    player = Player(write_graded_pack(tmp_path, FAMILY, rare="flamn"))
    for answer in FAMILY.split():
        reply = player.ask("/solve", *[WASTED] * wasted)
        while reply["state"] != "won":
            reply = player.ask(oracle.feedback(reply["suggest"][0], answer))
        assert reply["turn"] <= 6


def test_the_hint_and_the_review_name_the_saving_word_too(player):
    assert player.ask("/solve", *[WASTED] * 4)["suggest"][0] == third_hint(player) == "flamn"
    assert player.ask("flamn -=---", "/review")["moves"][-1]["best"] == "flamn"


def test_a_familiar_word_that_saves_the_game_comes_before_a_rare_one(tmp_path):
    player = Player(write_graded_pack(tmp_path, FAMILY, "flame", "flamn aflmn"))
    suggest = player.ask("/solve", *[WASTED] * 4)["suggest"]
    assert suggest[0] == "flame"
    assert not {"flamn", "aflmn"} & set(suggest)


@pytest.mark.parametrize("wasted", [0, 1, 2, 3])
def test_a_rare_word_is_offered_as_the_answer_once_no_familiar_one_fits(player, wasted):
    reply = player.ask("/solve", *[WASTED] * wasted, "flamn -----")
    assert sorted(reply["possible"]) == ["bight", "wight"]
    assert third_hint(player) in reply["possible"]
    assert player.ask("bight -++++")["suggest"] == ["wight"]


def test_a_rare_word_that_fits_is_not_offered_beside_a_familiar_one(player):
    reply = player.ask("/solve", "crane -----", "fight -++++", "light -++++")
    assert (reply["left"], reply["suggest"][0], reply["possible"]) == (3, "might", ["might"])


def test_a_books_rare_move_is_passed_over(tmp_path):
    """As in a pack that was built before its planner kept to familiar words."""
    book = BookMove("crane", {read_feedbacks("-----", 1)[0]: BookMove("flamn")})
    path = write_graded_pack(
        tmp_path, "fight light might", "crane", "flamn", books=Books(book, book)
    )
    player = Player(path)
    assert "flamn" not in player.ask("/solve", "-----")["suggest"]
    assert "flamn" not in player.ask("/hard on")["suggest"]
    assert player.ask("/vocabulary all")["suggest"][0] == "flamn"


def test_a_pack_of_exact_answers_has_no_rare_words(tmp_path):
    player = Player(write_pack(tmp_path, [*FAMILY.split(), "flamn"], FAMILY.split()))
    assert player.ask("/solve", WASTED)["suggest"][0] == "flamn"
    reply = player.ask("/vocabulary familiar")
    assert reply["suggest"][0] == "flamn"
    assert "does not say which are familiar" in reply["message"]


@pytest.fixture(scope="module")
def tiers():
    """Answers, other familiar words, and many more rare ones, which are often the best probes."""
    chance = random.Random(3)
    words = list({"".join(chance.choices("abcdefghijklmn", k=5)): 0 for _ in range(1000)})
    return words[:120], words[120:150], words[150:]


def games(player, tiers, start, boards, count):
    """Follows the advice. Gives each reply's rare words, and the rows that it was for."""
    chance, rare = random.Random(4), set(tiers[2])
    for game in range(count):
        answers = [chance.choice(tiers[2 if game % 4 == 3 else 0]) for _ in range(boards)]
        player.ask(start)
        rows = {answer: [] for answer in answers}
        assert len(rows) == boards
        guess = chance.choice(tiers[0]) if game % 2 else "azzzz"
        while True:
            marks = {answer: oracle.feedback(guess, answer) for answer in rows}
            reply = player.ask(f"{guess} {' '.join(marks.values())}")
            rows = {a: [*rows[a], (guess, marks[a])] for a in rows if a != guess}
            if not rows:
                break
            played = {word for word, _ in next(iter(rows.values()))}
            assert not played & set(reply["suggest"])
            yield rare & {*reply["suggest"], third_hint(player)}, list(rows.values())
            guess = reply["suggest"][0]


@pytest.mark.parametrize(
    ("start", "boards", "setting"),
    [
        ("/solve", 1, "/hard off"),
        ("/solve", 1, "/hard on"),
        ("/solve absurdle", 1, "/hard off"),
        ("/solve dordle", 2, "/hard off"),
        ("/solve quordle", 4, "/hard off"),
        ("/solve", 1, "/strategy entropy"),
    ],
)
def test_in_whole_games_a_rare_word_fits_a_board_that_no_familiar_one_does(
    tmp_path, tiers, start, boards, setting
):
    player = Player(write_graded_pack(tmp_path, *tiers))
    player.ask(setting)
    for offered, open_boards in games(player, tiers, start, boards, 8 // min(boards, 2)):
        obscure = [rows for rows in open_boards if not oracle.fitting(tiers[0] + tiers[1], rows)]
        assert offered <= {word for rows in obscure for word in oracle.fitting(offered, rows)}
    player.ask("/vocabulary all")
    assert any(offered for offered, _ in games(player, tiers, start, boards, 3))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_keeps_to_familiar_words(player, strategy):
    suggest = player.ask(f"/strategy {strategy}", "/solve", WASTED)["suggest"]
    assert suggest
    assert not {"flamn", "wight", "bight"} & set(suggest)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_no_strategy_offers_a_word_that_was_played(player, strategy):
    for hard in ("on", "off"):
        player.ask(f"/strategy {strategy}", f"/hard {hard}", "/solve")
        suggest = player.ask("fight -++++", "light -++++")["suggest"]
        assert suggest
        assert not {"fight", "light"} & set(suggest)

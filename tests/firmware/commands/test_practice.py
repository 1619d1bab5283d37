"""The practice game and its statistics."""

import pytest

from support.player import Player, write_pack
from wordle32.chance import draw

MISSES = ["crane", "moist", "about", "fight", "could", "drill"]


@pytest.fixture
def player(tmp_path):
    return Player(write_pack(tmp_path, folds={"é": "e", "É": "e"}), state=tmp_path / "state")


@pytest.mark.parametrize(
    ("answer", "guess", "feedback"),
    [
        ("apple", "panda", "==---"),
        ("apple", "aroma", "+----"),
        ("elder", "error", "+---+"),
        ("ecole", "École", "+++++"),
    ],
)
def test_feedback(player, answer, guess, feedback):
    player.play(answer)
    assert player.ask(guess)["feedback"] == feedback


def test_the_answer_is_told_only_once_the_game_is_over(player):
    player.play("apple")
    replies = [player.ask(word) for word in MISSES]
    assert [reply["turn"] for reply in replies] == [1, 2, 3, 4, 5, 6]
    assert [reply["state"] for reply in replies] == ["playing"] * 5 + ["lost"]
    assert [reply.get("answer") for reply in replies] == [None] * 5 + ["apple"]
    assert "/play" in player.refused("apple")


def test_the_sixth_guess_can_win(player):
    player.play("apple")
    assert player.ask(*MISSES[:5], "apple")["state"] == "won"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cran", "has 4"),
        ("cranes", "has 6"),
        ("x" * 200, "has 200"),
        ("cr4ne", "'4'"),
        ("zzzzz", "zzzzz!"),
        ("crane moist", "one word"),
        ("crane --=--", "/solve"),
        ("--=--", "/solve"),
        ("0", "/solve"),
        ("!", "has 0"),
        ("/", "no command"),
        ("/dance", "no command /dance"),
        ("/play one", "whole number"),
        ("/play -1", "whole number"),
        ("/play ²", "whole number"),
        ("/play 4294967296", "whole number"),
        ("/hard maybe", "on or off"),
        ("/stats reset", "nothing after"),
        ("/list 0", "whole number"),
        ("/undo", "stands"),
        ("/resume", "/solve"),
        ("/lang xx", "Installed: en"),
        ("/strategy luck", "no strategy"),
        ("/opener abc", "has 3"),
        ("/share", "over"),
        ("/review", "spoil"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(player, line, cause):
    player.play("apple")
    assert player.ask("crane")["turn"] == 1
    assert cause in player.refused(line)
    assert player.type(line).count("\n") == 2  # the echo, and one line


def test_an_exclamation_mark_insists(player):
    player.play("apple")
    assert player.ask("aplez!")["feedback"] == "++==-"


def test_commands_are_not_guesses(tmp_path):
    player = Player(write_pack(tmp_path, ["solve", "stats", "share", "apple"], ["apple"]))
    assert player.ask("solve", "stats", "share")["turn"] == 3


def test_hard_mode_needs_both_copies(player):
    player.play("llama")
    assert player.ask("/hard on", "alley")["feedback"] == "=+=--"
    assert "two l" in player.refused("slaws!")
    assert "letter 2 must be l" in player.refused("balsa")


def test_hard_mode_survives_a_power_cut(player):
    player.play("cause")
    assert player.ask("/hard on", "crane")["feedback"] == "+-=-+"
    player.restart()
    assert "crane +-=-+" in player.greeting
    assert "Hard mode" in player.refused("moist")


def test_seeds_never_change():
    """Friends share them, so these figures are part of the interface."""
    assert [draw(0, 0), draw(1, 0), draw(1, 1), draw(2**32 - 1, 0)] == [
        615680963,
        631783002,
        78586084,
        230141248,
    ]


def test_an_unseeded_game_tells_its_seed(player):
    seed = player.ask("/play")["seed"]
    answers = player.answers()
    player.ask("/play", f"/play {seed}")
    assert player.answers() == answers


def test_statistics(player):
    for guesses in (["apple"], ["crane", "apple"], MISSES, ["crane", "apple"]):
        player.play("apple")
        player.ask(*guesses)
    stats = player.ask("/stats")
    assert (stats["played"], stats["won"], stats["streak"], stats["best_streak"]) == (4, 3, 1, 2)
    assert stats["distribution"] == [1, 2, 0, 0, 0, 0]
    assert "Played 4, won 3 (75%). Streak 1, best 2.\n  1 |# 1\n  2 |## 2" in player.type("/stats")


@pytest.mark.parametrize("leave", ["/play", "/giveup", "/quordle", "/daily 2026-01-01"])
def test_a_game_given_up_is_lost_once_it_has_begun(player, leave):
    assert player.ask(leave, "/play", "/stats")["played"] == 0
    player.play("apple")
    assert "apple" in player.ask("crane", leave)["message"]
    stats = player.ask("/play", "/stats")
    assert (stats["played"], stats["won"]) == (1, 0)


def test_the_game_and_the_round_are_kept_apart(player):
    player.play("apple")
    player.ask("crane", "/solve", "moist -----")
    assert player.ask("/resume")["rows"] == [["crane:--=-+"]]
    assert player.ask("/play", "/resume")["rows"] == [["moist:-----"]]
    assert player.ask("/resume round")["turn"] == 1
    assert player.ask("/resume game")["mode"] == "game"


def test_resume_by_name_starts_afresh_only_when_nothing_is_unfinished(player):
    player.play("apple")
    assert player.ask("apple", "/resume game")["turn"] == 0
    assert player.ask("/resume round", "apple +++++", "/resume round")["turn"] == 0

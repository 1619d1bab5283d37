"""The history, the real games' statistics, and progress."""

import pytest

from support.player import Player, write_pack
from wordle32_host.resources import pack_path

GRID = "Wordle 1,010 2/6*", "⬛⬛⬛⬛⬛", "🟩🟩🟩🟩🟩", "crane", "might"


@pytest.fixture(params=[True, False], ids=["saved", "in memory"])
def player(tmp_path, request):
    french = write_pack(tmp_path, ["ecole", "coeur", "pomme"], name="fr", language="fr")
    return Player(write_pack(tmp_path), french, state=tmp_path / "state" if request.param else None)


def listed(player, *keys):
    return [tuple(game[key] for key in keys) for game in player.ask("/history")["games"]]


def test_every_sort_of_finished_game_is_listed_newest_first(player):
    player.play("apple")
    player.ask("crane", "apple", "/date 2026-03-02", "/daily 2026-03-01")
    (daily,) = player.answers()
    player.ask("/giveup", "/solve", "crane -----", "light +++++", *GRID)
    assert listed(player, "kind", "mode", "pasted", "answer", "rows", "state", "date") == [
        ("wordle", "round", True, "might", ["crane:-----", "might:+++++"], "won", "2026-03-02"),
        ("wordle", "round", False, "light", ["crane:-----", "light:+++++"], "won", "2026-03-02"),
        ("daily", "game", False, daily, [], "lost", "2026-03-01"),
        ("wordle", "game", False, "apple", ["crane:--=-+", "apple:+++++"], "won", None),
    ]
    assert len(player.ask("/history 3")["games"]) == 3
    assert player.type("/history 2").splitlines()[1:3] == [
        "   1  2026-03-02  grid            2/6*  might",
        "   2  2026-03-02  solver          2/6   light",
    ]


def test_what_is_unfinished_is_not_listed(player):
    player.ask("/solve", "crane -----", "/solve", "/play", "/play", "zzzzz!")
    assert listed(player) == []
    assert "No game has been finished" in player.type("/history")


def test_a_round_is_listed_as_it_was_mended_and_only_once(player):
    player.ask("/solve", "crane -----", "light +++++", "/undo")
    assert listed(player) == []
    player.ask("light -++++", "might +++++", "/play", "zzzzz!", "/giveup", "/lang fr", "/lang en")
    player.ask("/solve")
    assert [len(rows) for (rows,) in listed(player, "rows")] == [1, 3]
    assert player.ask("/stats")["real"]["distribution"] == [0, 0, 1, 0, 0, 0]


def test_a_real_game_that_is_pasted_again_counts_once(player):
    player.ask("/solve", "crane -----", "might +++++", *GRID)
    assert "has this game already" in player.ask(*GRID)["message"]
    assert player.ask("/solve", "/stats")["real"]["played"] == len(listed(player)) == 1


def test_a_round_has_the_date_of_its_last_row(player):
    player.ask("/date 2026-03-01", "/solve", "/date 2026-03-02", "light +++++", "/date 2026-03-03")
    assert listed(player, "date") == [("2026-03-02",)]


@pytest.mark.parametrize("lines", [["/solve"], ["/solve", "/solve dordle"], GRID[:1]])
def test_a_person_can_bring_back_the_round_that_a_new_one_replaced(player, lines):
    player.type("/solve", "crane -----", *lines)
    assert "1/6   crane -----" in player.type("/undo")
    assert "/undo brings back" in player.type("/solve")
    assert "nothing to undo" in player.refused("/undo")
    assert "nothing to undo" in player.type("zzzzz -----", "/undo", "/undo")


def test_real_games_have_statistics_of_their_own(player):
    player.ask("/solve", "light +++++", *GRID, "/solve", *["zzzzz -----"] * 6)
    player.ask("/solve", "light +++++", "/solve dordle", "light +++++ -++++", "might +++++")
    stats = player.ask("/stats")
    assert stats["real"] == {
        "played": 4,
        "won": 3,
        "streak": 1,
        "best_streak": 2,
        "distribution": [2, 1, 0, 0, 0, 0],
    }
    assert stats["played"] == stats["daily"]["played"] == 0
    assert listed(player, "answer", "state")[2] == (None, "lost")


def test_hard_mode_is_recorded_only_if_it_was_kept(player):
    player.ask("/solve", "fight -++++", "crane -----", "light +++++", "/hard on")
    player.ask("/solve", "fight -++++", "light +++++")
    assert listed(player, "hard") == [(True,), (False,)]


@pytest.mark.parametrize(
    "lines",
    [
        ["/play 3", "crane", "moist", "/giveup"],
        ["/dordle 3", "crane", "moist", "/giveup"],
        ["/absurdle", "crane", "moist", "/giveup"],
        ["/drill 3", "fling", "/giveup"],
        ["/hard on", "/solve", "fight -++++", "light +++++"],
        ["/solve dordle", "light +++++ -++++", "might +++++"],
        ["/lang fr", "/solve", "ecole +++++"],
        GRID,
    ],
)
def test_a_game_is_reviewed_again_as_it_was_at_the_time(player, lines):
    then = player.ask(*lines, "/review")["moves"]
    player.ask("/lang en", "/play", "/hard off", "zzzzz!", "/giveup", "/solve", "crane -----")
    before = player.snapshot()
    assert player.ask("/history review 2")["moves"] == then
    assert player.snapshot() == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [("review 2", "has 1 game."), ("0", "number"), ("all", "number"), ("review x", "number")],
)
def test_a_game_that_is_not_there_is_refused(player, line, cause):
    player.ask("zzzzz!", "/giveup")
    assert cause in player.refused(f"/history {line}")


def play_well(player, seed):
    reply, rows = player.ask(f"/play {seed}"), []
    while reply["state"] == "playing":
        word = player.ask(f"/suggest {' '.join(rows)}")["suggest"][0]
        reply = player.ask(word)
        rows.append(f"{word}:{reply['feedback']}")


def play_greys_again(player, seed):
    player.ask(f"/play {seed}", "jumpy", "bumpy")
    player.ask(*player.answers())


@pytest.mark.parametrize(
    ("first", "then", "trend"),
    [(play_greys_again, play_well, "rising"), (play_well, play_greys_again, "falling")],
)
def test_progress_shows_the_trend_and_the_commonest_slip(tmp_path, first, then, trend):
    player = Player(pack_path("en"), state=tmp_path)
    for seed in range(3):
        first(player, seed)
    assert player.ask("/progress")["trend"] is None
    for seed in range(3):
        then(player, seed)
    found = player.ask("/progress")
    assert found["skills"][-1] == player.ask("/review")["skill"]
    assert (found["trend"], found["drill"], found["slipped"]) == (trend, "greys", 3)
    assert "/drill greys trains it" in player.type("/progress")
    player.restart()
    assert player.ask("/progress") == found


def test_progress_leaves_out_hinted_games_other_kinds_and_those_given_up(player):
    for start in (["/play 1", "/hint"], ["/dordle 1"]):
        player.ask(*start)
        player.ask(*player.answers())
    player.ask("/play 1", "zzzzz!", "/giveup")
    assert player.ask("/progress")["skills"] == []


def test_a_drill_holds_back_its_habit_once(tmp_path):
    player = Player(pack_path("en"))
    given = player.ask("/drill greys 1")["given"]
    assert "Send it again" in player.type(given)
    assert "2/6" in player.type(given)

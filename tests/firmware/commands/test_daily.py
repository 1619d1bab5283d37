"""The daily's own place and streak, and the question before a game is lost."""

import random

import pytest

from support.player import WORDS, Player, write_pack


@pytest.fixture
def player(tmp_path):
    other = write_pack(tmp_path, WORDS[:9], name="other")
    return Player(write_pack(tmp_path), other, state=tmp_path / "state")


def win(player, *dates):
    for date in dates:
        player.ask(f"/daily {date}")
        assert player.ask(*player.answers())["state"] == "won"


def streaks(player):
    daily = player.ask("/stats")["daily"]
    return daily["streak"], daily["best_streak"]


@pytest.mark.parametrize("other", ["/play", "/quordle", "/drill", "/secret apple", "/lang other"])
def test_the_daily_waits_while_something_else_is_played(player, other):
    player.ask("/daily 2026-01-01", "zzzzz!")
    assert player.answers()[0] not in player.type(other).partition("/6")[0]
    player.restart()
    assert player.ask("/lang en", "/daily 2026-01-01")["turn"] == 1
    stats = player.ask(*player.answers(), "/stats")
    assert stats["daily"]["distribution"] == stats["distribution"] == [0, 1, 0, 0, 0, 0]


@pytest.mark.parametrize("ending", ["won", "lost"])
def test_a_finished_daily_is_shown_again_and_counts_once(player, ending):
    player.ask("/daily 2026-01-01", "zzzzz!")
    player.ask(*player.answers() if ending == "won" else ["/giveup"])
    win(player, "2026-01-02")
    player.ask("/play")
    player.restart()
    reply = player.ask("/daily 2026-01-01")
    assert (reply["state"], reply["date"]) == (ending, "2026-01-01")
    assert "over" in player.refused(player.answers()[0])
    stats = player.ask("/stats")
    assert stats["played"] == stats["daily"]["played"] == len(player.ask("/history")["games"]) == 2


def test_each_pack_has_its_own_daily(player):
    win(player, "2026-01-01")
    assert player.ask("/lang other", "/daily 2026-01-01")["state"] == "playing"
    assert player.answers()[0] in WORDS[:9]
    assert player.ask("/lang en", "/daily 2026-01-01")["state"] == "won"


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        ("2027-12-31 2028-01-01", (2, 2)),
        ("2028-02-28 2028-02-29 2028-03-01", (3, 3)),
        ("2028-02-27 2028-02-28 2028-03-01", (1, 2)),
        ("2028-03-02 2028-03-01 2028-03-03", (3, 3)),
        ("2028-03-02 2020-01-01 2028-03-03", (2, 2)),
        ("2028-03-01 2028-03-03 2028-03-02", (3, 3)),
        ("2028-03-01 2028-03-02 2028-03-05 2028-03-04", (2, 2)),
        ("2028-03-01 2028-03-02 2028-03-05 2028-03-04 2028-03-03", (5, 5)),
        ("2028-03-01 2028-03-02 2028-03-05 2028-03-03 2028-03-04", (5, 5)),
    ],
)
def test_the_streak_goes_by_calendar_days(player, dates, expected):
    win(player, *dates.split())
    player.restart()
    assert streaks(player) == expected


def test_in_any_order_the_streaks_are_those_of_the_calendar(tmp_path):
    chance, pack = random.Random(1), write_pack(tmp_path)
    for _ in range(40):
        player, calendar = Player(pack), ["-"] * 16
        for day in chance.sample(range(1, 15), chance.randint(1, 14)):
            calendar[day] = chance.choice("wwwL")
            player.ask(f"/daily 2026-01-{day:02}")
            player.ask(*player.answers() if calendar[day] == "w" else ["/giveup"])
        runs = "".join(calendar).rstrip("-").replace("L", "-").split("-")
        assert streaks(player) == (len(runs[-1]), max(map(len, runs))), calendar


@pytest.mark.parametrize(("ahead", "streak"), [("2026-01-04", 4), ("2062-01-04", 3)])
def test_a_day_played_ahead_counts_once_and_holds_nothing_up(player, ahead, streak):
    player.ask("/date 2026-01-03")
    win(player, "2026-01-01", "2026-01-02", ahead)
    assert streaks(player) == (2, 2)
    win(player, "2026-01-03")
    player.ask("/lang other")
    win(player, "2026-01-03")
    player.restart()
    assert streaks(player) == (streak, streak)
    assert player.ask("/lang en", f"/daily {ahead}")["state"] == "won"


def test_a_hint_is_not_washed_off_by_opening_another_day(player):
    player.type("/daily 2026-01-02", "/hint")
    assert "Give up the daily of 2026-01-02?" in player.type("/daily 2026-01-01")


def test_a_practice_loss_leaves_the_streak_and_a_lost_or_missed_day_ends_it(player):
    win(player, "2026-01-01", "2026-01-02")
    player.ask("/play", "zzzzz!", "/giveup", "/date 2026-01-03")
    assert streaks(player) == (2, 2)
    player.ask("/date 2026-01-04")
    assert streaks(player) == (0, 2)
    player.ask("/date 2026-01-03", "/daily", "/giveup")
    assert streaks(player) == (0, 2)


def test_an_unfinished_daily_is_the_one_offered(player):
    player.type("/daily 2026-01-01", "zzzzz!", "/play")
    assert "y for 2026-01-01" in player.type("/daily")
    assert "zzzzz" in player.type("y")


@pytest.mark.parametrize(
    "line", ["/play", "/dordle", "/drill", "/giveup", "/daily 2026-01-01", "/secret apple"]
)
def test_a_person_is_asked_before_a_game_is_lost(player, line):
    player.type("/play 1", "zzzzz!")
    before = player.snapshot()
    assert "Give up the game in progress?" in player.type(line)
    player.type("n", "y")
    assert player.snapshot() == before
    assert "The word was" in player.type(line, "y")
    assert player.ask("/stats")["played"] == 1


def test_a_question_lapses_at_the_next_line(player):
    player.type("/play 1", "zzzzz!", "/play", "qqqqq!", "y")
    assert player.ask("/show")["turn"] == 2


def test_another_days_daily_asks_about_the_one_that_waits(player):
    player.type("/daily 2026-01-01", "zzzzz!", "/play")
    assert "Give up the daily of 2026-01-01?" in player.type("/daily 2026-01-02")
    assert "The word for 2026-01-02" in player.type("y")


def test_a_program_is_not_asked(player):
    assert player.ask("zzzzz!", "/play", "/stats")["played"] == 1
    assert player.session.handle("zzzzz!")["ok"]
    assert player.session.handle("/play")["turn"] == 0

"""Absurdle, Dordle, Quordle, the daily word and drills."""

import datetime
from collections import Counter

import pytest

from support.oracle import feedback as feedback_for
from support.packs import read_words
from support.player import WORDS, Player, write_pack
from wordle32.daily import day_number, next_day
from wordle32_host.resources import pack_path


@pytest.fixture
def player(tmp_path):
    return Player(write_pack(tmp_path), state=tmp_path / "state")


def test_absurdle_keeps_a_largest_group_across_resets(player):
    left = WORDS
    player.ask("/absurdle")
    for turn in range(1, 13):
        guess = left[0]
        groups = Counter(feedback_for(guess, word) for word in left)
        reply = player.ask(guess)
        assert (groups[reply["feedback"]], reply["turn"]) == (max(groups.values()), turn)
        if reply["state"] == "won":
            break
        left = [word for word in left if feedback_for(guess, word) == reply["feedback"]]
        player.restart()
    assert left == [reply["answer"]]
    assert player.ask("/stats")["absurdle"] == {"played": 1, "won": 1}


def test_the_solver_corners_absurdle_on_the_original_lists(tmp_path, lists):
    words, answers = (read_words(lists / f"original-{p}.txt") for p in ("accepted", "answers"))
    pack = write_pack(tmp_path, words, answers)
    dodger, solver = Player(pack), Player(pack)
    assert dodger.ask("/absurdle", "terns")["feedback"] == "-----"
    game, advice = dodger.ask("/absurdle"), solver.ask("/solve absurdle")
    while game["state"] == "playing":
        game = dodger.ask(advice["suggest"][0])
        advice = solver.ask(game["feedback"])
    assert game["state"] == advice["state"] == "won"
    assert game["turn"] <= 5


@pytest.mark.parametrize(("kind", "boards", "turns"), [("dordle", 2, 7), ("quordle", 4, 9)])
def test_several_boards_are_lost_after_their_turns(player, kind, boards, turns):
    player.ask(f"/{kind} 3")
    answers = player.answers()
    assert len(set(answers)) == boards
    assert player.ask(answers[1])["feedbacks"] == [feedback_for(answers[1], a) for a in answers]
    replies = [player.ask("zzzzz!") for _ in range(turns - 1)]
    assert replies[0]["feedbacks"][:2] == ["-----", None]
    assert [reply["state"] for reply in replies] == ["playing"] * (turns - 2) + ["lost"]
    assert replies[-1]["answers"] == answers
    assert answers[1] not in replies[-1]["message"]
    assert player.ask("/stats")[kind] == {"played": 1, "won": 0}


@pytest.mark.parametrize("kind", ["dordle", "quordle"])
def test_the_solver_wins_several_boards_across_resets(tmp_path, kind):
    pack = write_pack(tmp_path)
    game, solver = Player(pack, state=tmp_path / "a"), Player(pack, state=tmp_path / "b")
    played, advice = game.ask(f"/{kind} 5"), solver.ask(f"/solve {kind}")
    while played["state"] == "playing":
        played = game.ask(advice["suggest"][0])
        advice = solver.ask(" ".join(filter(None, played["feedbacks"])))
        assert advice["left"] == sum(board["left"] for board in advice["boards"])
        game.restart()
        solver.restart()
    assert played["state"] == advice["state"] == "won"
    assert game.ask("/show")["rows"] == solver.ask("/show")["rows"]
    assert (
        game.ask("/share")["share"][0]
        == f"wordle32 {kind} 5 {played['turn']}/{7 + 2 * ('q' in kind)}"
    )
    assert game.ask("/review 2")["moves"][-1]["guess"] == played["answers"][1]


def test_each_unsolved_board_needs_its_own_feedback(player):
    player.ask("/solve dordle")
    for line in ("crane -----", "crane ---- ------", "crane ----- ----- -----"):
        assert "each of the 2" in player.refused(line)
    assert "Board 2" in player.refused("crane ----- ++++-")
    assert player.ask("crane +++++ -----", "fight +++++")["state"] == "won"
    assert player.ask("/undo")["boards"][0] == {"left": 0, "likely": 0}


@pytest.mark.parametrize("start", ["/absurdle", "/dordle", "/quordle", "/drill", "/daily 2026-1-1"])
def test_every_mode_takes_bad_input_and_hints_as_the_game_does(player, start):
    player.ask(start)
    for line in ("cran", "zzzzz", "crane -----", b"\xff", f"{start} x", "/undo"):
        player.refused(line)
    assert player.ask("/hint", "/hint", "/hint")["guess"] in WORDS
    shown = player.ask("zzzzz!", "/show")
    player.restart()
    assert player.ask("/show") == shown


def test_the_daily_word_is_the_same_for_all_and_none_returns_early(player, tmp_path):
    start = datetime.date(2027, 12, 20)
    words = []
    for day in range(len(WORDS)):
        player.ask(f"/daily {start + datetime.timedelta(day)}")
        words += player.answers()
    assert sorted(words) == sorted(WORDS)
    assert words[:3] == ["speed", "night", "slows"]  # the interface, like seeds
    friend = Player(write_pack(tmp_path))
    assert friend.ask(f"/date {start}", "/daily")["date"] == "2027-12-20"
    assert friend.answers() == words[:1]


def test_a_board_on_its_own_asks_and_offers_the_next_day(player):
    assert player.ask("/daily")["offer"] is None
    assert "year-month-day" in player.refused("y")
    assert "year-month-day" in player.refused("2027-02-29")
    assert player.ask("2028-02-28")["kind"] == "daily"
    player.restart()
    assert "y for 2028-02-28" in player.type("/daily")  # which is unfinished
    player.ask("/daily 2028-02-28", "/giveup")
    assert "y for 2028-02-29" in player.type("/daily")
    assert player.ask("/daily", "y")["date"] == "2028-02-29"
    assert player.ask("/daily", "zzzzz!")["turn"] == 1


def test_asking_for_the_same_day_again_goes_back_to_it(player):
    player.ask("/daily 2026-12-25", "zzzzz!", "/solve")
    assert player.ask("/daily 2026/12/25")["turn"] == 1
    assert player.ask(*player.answers(), "/share")["share"][0] == "wordle32 2026-12-25 2/6"
    assert player.ask("/stats")["distribution"][1] == 1


def test_the_calendar_agrees_with_pythons():
    date = 20000101
    for days in range(36524):
        expected = datetime.date(2000, 1, 1) + datetime.timedelta(days)
        assert (date, day_number(date)) == (int(f"{expected:%Y%m%d}"), days)
        date = next_day(date)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_drills_start_from_a_family_or_a_doubled_letter(language):
    player = Player(pack_path(language))
    answers = set()
    for seed in range(6):
        reply = player.ask(f"/drill {seed}")
        (answer,) = player.answers()
        answers.add(answer)
        assert (reply["turn"], reply["state"]) == (1, "playing")
        assert reply["feedback"] == feedback_for(reply["given"], answer)
        if reply["drill"] == "family":
            assert reply["feedback"] == "-++++"
            assert player.ask(f"/suggest {reply['given']}:-++++")["likely"] >= 3
        else:
            assert (len(set(answer)), len(set(reply["given"]))) == (4, 5)
        assert reply["drill"] == ("family", "double")[seed % 2]
    assert len(answers) > 4
    assert player.ask("/stats")["drill"]["played"] == 0
    assert [move["turn"] for move in player.ask(answer, "/review")["moves"]] == [2]


def test_a_list_with_nothing_to_drill_says_so(tmp_path):
    assert "no rhyming family" in Player(write_pack(tmp_path, ["crane"])).refused("/drill")

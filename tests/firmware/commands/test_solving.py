"""The solver round, and /suggest."""

import pytest

from support.packs import read_words
from support.player import FAMILY, WORDS, Player, write_pack
from wordle32.solver import STRATEGIES


@pytest.fixture
def player(tmp_path):
    player = Player(write_pack(tmp_path), state=tmp_path / "state")
    player.ask("/solve")
    return player


def real_player(folder, lists, name):
    words, answers = (read_words(lists / f"{name}-{part}.txt") for part in ("accepted", "answers"))
    return Player(write_pack(folder, words, answers))


def test_the_worked_example_of_the_article(tmp_path, lists):
    player = Player(write_pack(tmp_path, read_words(lists / "samples" / "Dict-5757.txt")))
    player.ask("/solve")
    rows = ["above --=--", "words -+-=-", "doggo =+---", "mound -++-+"]
    replies = [player.ask(row) for row in rows]
    assert [reply["left"] for reply in replies] == [432, 19, 7, 1]
    assert replies[-1]["suggest"] == replies[-1]["possible"] == ["could"]
    assert player.ask("+++++")["suggest"] == []


def test_a_word_outside_the_answers_is_found(tmp_path, lists):
    reply = real_player(tmp_path, lists, "nyt").ask("/solve", "salet =++--", "basal ++===")
    assert (reply["suggest"][0], reply["likely"]) == ("balsa", 0)


def test_a_count_can_be_had_without_the_words(tmp_path, lists):
    reply = real_player(tmp_path, lists, "original").ask("/solve", "terns -----")
    assert reply["likely"] == 256
    assert len(reply["suggest"]) <= 5


def test_a_family_is_told_apart_by_an_outsider(tmp_path):
    player = Player(write_pack(tmp_path, [*FAMILY.split(), "fudge", "gopak"], FAMILY.split()))
    reply = player.ask("/solve", "trill -++++")
    assert reply["left"] == 5
    assert reply["suggest"][0] in ("fudge", "gopak")
    assert reply["suggest"][0] not in reply["possible"]


@pytest.mark.parametrize(
    "lines",
    [
        [" CRANE  --=-+ "],
        ["crane,--=-+"],
        ["crane:--=-+"],
        ["crane, --=-+"],
        ["crane--=-+"],
        ["crane\t--=-+"],
        ["crane\xa0--=-+"],
        ["crane - - = - +"],
        ["crane! --=-+"],
        ["crane bbybg"],
        ["crane BBYBG"],
        ["crane xxyxg"],
        ["crane ..y.g"],
        ["crane 00102"],
        ["crane –-=-+"],
        ["crane ⬜⬜🟨⬜🟩"],
        ["crane⬛⬛🟨⬛🟩"],
        ["crane ⬛\ufe0f⬛\ufe0f🟨⬛\ufe0f🟩"],
        ["crane ⬛⬛🟦⬛🟧"],
        ["crane", "--=-+"],
        ["crane", "bbybg"],
        ["crane", "B B Y B G"],
        ["crane", "00102"],
        ["moist", "crane", "⬜⬜🟨⬜🟩"],
        ["/opener crane", "--=-+"],
    ],
)
def test_every_way_to_write_a_row(player, lines):
    assert player.ask(*lines, "/show")["rows"] == [["crane:--=-+"]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("crane ++++=", "No word can give"),
        ("speed ---=-", "No word can give"),
        ("crane --=-", "has 4"),
        ("crane —=-+", "has 4"),
        ("crane --=-+-", "has 6"),
        ("crane --=-+ --=-+", "has 10"),
        ("crane --q--", "not feedback"),
        ("crane moist", "not feedback"),
        ("cran --=--", "has 4"),
        ("cran--=--", "has 4"),
        ("crane --=-moist -----", "not feedback"),
        (",", "Type"),
        ("/undo", "nothing to undo"),
        ("/solve octordle", "dordle or quordle"),
        ("/giveup", "No practice game"),
        ("/suggest crane", "crane:--=-+"),
        ("/suggest crane:++++=", "No word can give"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(player, line, cause):
    assert cause in player.refused(line)


def test_a_word_alone_is_pending(player):
    assert player.ask("crane")["pending"] == "crane"
    player.restart()
    assert "feedback for crane" in player.greeting
    assert "pending" not in player.ask("/undo")


def test_conflicting_rows_are_named_and_the_round_goes_on(player):
    left = player.ask("crane -----")["left"]
    assert left == sum(not set(word) & set("crane") for word in WORDS)
    assert "conflict" in player.refused("crate +++-+")
    assert player.ask("crate +++-+")["conflict"] == [1, 2]
    assert player.ask("crate +++--")["conflict"] == [2]
    assert player.ask("slows -----")["turn"] == 2


def test_a_first_row_that_nothing_fits_has_no_row_before_to_undo(player):
    assert player.refused("zzzzz ++++-") == "No word fits that row."


def test_a_word_that_the_pack_lacks_is_accepted_with_a_remark(player):
    assert "not in this list" in player.ask("zzzzz -----")["message"]
    assert player.ask("qqqqq +++++")["state"] == "won"
    assert "/solve" in player.refused("crane -----")


def test_a_win_must_fit_the_rows_before_it(player):
    assert "conflict" in player.ask("crane -----", "crate +++++")


def test_a_refused_word_uses_no_turn_and_does_not_return(player):
    refused = []
    reply = player.ask("/show")
    for _ in range(3):
        refused.append(reply["suggest"][0])
        reply = player.ask("0")
        assert reply["turn"] == 0
        assert not set(refused) & set(reply["suggest"])
    player.restart()
    assert not set(refused) & set(player.ask("zzzzz -----", "/list 99")["words"])


def test_any_word_can_be_the_refused_one(player):
    assert player.ask("crane 0", "moist", "0")["left"] == len(WORDS) - 2
    assert player.ask("/undo")["left"] == len(WORDS) - 1


def test_refusing_the_last_word_can_be_undone(player):
    assert player.ask("crate +++-+", "0")["suggest"] == []
    assert "No word was suggested" in player.refused("+++++")
    assert player.ask("/undo")["suggest"] == ["crane"]


def test_undo_gives_the_earlier_reply(player):
    first = player.ask("crane -----")
    again = player.ask("slows -----", "/undo")
    assert [again[key] for key in first] == list(first.values())


def test_hard_mode_in_a_round(player):
    player.ask("/hard on", "/solve", "night -++++")
    assert all(word.endswith("ight") for word in player.ask("/show")["suggest"])
    assert "Hard mode" in player.refused("fling +-=-=")


def test_hard_mode_follows_the_real_game(tmp_path):
    player = Player(write_pack(tmp_path, ["lolly", "knoll", "haven"]))
    player.ask("/hard on", "/solve", "alley -==--")
    assert "two l" in player.refused("slows")
    assert player.ask("/solve", "tarse -+--=", "cause")["pending"] == "cause"


def test_the_opener_is_remembered_until_it_is_auto(player):
    usual = player.ask("/solve")["suggest"]
    assert player.ask("/opener PANDA")["suggest"][0] == "panda"
    player.restart()
    reply = player.ask("/solve")
    assert reply["suggest"][0] == reply["possible"][0] == "panda"
    assert player.ask("/suggest")["suggest"] == usual
    assert "panda" not in player.ask("0")["suggest"]
    assert player.ask("/opener auto", "/solve")["suggest"] == usual


def test_an_opener_that_the_pack_lacks_cannot_be_the_answer(player):
    reply = player.ask("/opener roate")
    assert "not in this list" in reply["message"]
    assert reply["suggest"][0] == "roate"
    assert "roate" not in reply["possible"]


def test_list_gives_the_likeliest_first_and_thirty_unless_told(tmp_path):
    player = Player(write_pack(tmp_path, answers=["tight", "panda"]))
    words = player.ask("/solve", "/list")["words"]
    assert (sorted(words[:2]), len(words)) == (["panda", "tight"], 30)
    assert sorted(player.ask("/list 1000")["words"]) == sorted(WORDS)
    lines = player.type("/list 12").splitlines()
    assert " ".join(lines[1:3]).split() == words[:12]
    assert f"{len(WORDS) - 12} more" in lines[3]


def test_suggest_changes_nothing(player):
    shown = player.ask("/show")["suggest"][0]
    before = player.snapshot()
    reply = player.ask("/suggest --hard night:-++++ light:0")
    assert reply["left"] == 5
    assert set(reply["suggest"]) <= {"fight", "might", "right", "sight", "tight", "night"}
    assert player.ask("/suggest crane:----- crate:+++-+")["conflict"] == [1, 2]
    assert player.snapshot() == before
    assert player.ask("+++++", "/show")["rows"] == [[f"{shown}:+++++"]]


def test_a_round_has_a_stated_length(player):
    player.ask(*["zzzzz -----"] * 19)
    assert "at most 19 rows" in player.refused("zzzzz -----")


def test_the_strategy_is_listed_used_and_remembered(player):
    assert player.ask("/strategy")["strategies"] == list(STRATEGIES)
    assert player.ask("/strategy alphabetical")["suggest"][0] == "about"
    player.restart()
    assert player.ask("/solve", "crane -----")["suggest"][0] == "fight"


def test_a_round_takes_fifty_refused_words_and_no_more(player):
    player.ask(*[f"qq{a}{b}z 0" for a in "abcde" for b in "abcdefghij"])
    assert "refused 50 words" in player.refused("crane 0")
    assert player.ask("/undo", "crane 0")["left"] == len(WORDS) - 1

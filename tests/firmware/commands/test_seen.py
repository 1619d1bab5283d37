"""Past answers in play. state/test_saved_seen.py has how they are kept."""

from itertools import islice, product

import pytest

from support.player import WORDS, Player, write_graded_pack, write_pack
from wordle32.actions.settings import set_seen
from wordle32.errors import InputError
from wordle32.seen import MOST_SEEN, MOST_UNLISTED

FAMILY = "fight light might night"
PAIR = ["/solve", "fight -++++", "night -++++"]  # which leaves light and might


@pytest.fixture(params=["graded", "exact"])
def player(tmp_path, request):
    answers = f"{FAMILY} clear crane"
    if request.param == "graded":
        pack = write_graded_pack(tmp_path, answers, "flame", "zzzzz")
    else:
        pack = write_pack(tmp_path, f"{answers} flame zzzzz".split(), answers.split())
    return Player(pack, state=tmp_path / "state")


def count(player):
    return player.ask("/seen")["seen"]


@pytest.mark.parametrize(("past", "fresh"), [("light", "might"), ("might", "light")])
def test_a_past_answer_is_unlikely_but_is_found_and_marked(player, past, fresh):
    reply = player.ask(f"/seen {past}", *PAIR)
    assert (reply["left"], reply["likely"], reply["past"]) == (2, 1, [past])
    assert reply["suggest"][:2] == [fresh, past]
    assert f"Try {fresh}*, or {past}~" in player.type("/show")
    listed = player.ask("/list")
    assert (listed["words"], listed["past"]) == ([fresh, past], [past])
    assert f"{fresh} {past}~\n(~ a past answer)" in player.type("/list")
    assert player.ask("/hint", "/hint", "/hint")["guess"] == fresh
    reply = player.ask("-++++")
    assert reply["suggest"][0] == past
    assert "fixes" not in reply, "a repeat is no sign of a slip"


def test_off_keeps_them_unused(player):
    plain = player.ask(*PAIR)
    reply = player.ask("/seen light", "/seen off")
    assert (reply["seen"], reply["seen_on"]) == (1, False)
    assert player.ask(*PAIR) == plain
    assert player.ask("/seen might")["seen_on"] is False
    assert player.ask("/seen on")["likely"] == 0


def test_suggest_minds_them(player):
    reply = player.ask("/seen light", "/suggest fight:-++++ night:-++++")
    assert (reply["suggest"][0], reply["past"]) == ("might", ["light"])


@pytest.mark.parametrize("start", ["/play 1", "/daily 2026-01-01", "/absurdle", "/dordle 1"])
def test_practice_games_and_their_hints_and_reviews_are_untouched(tmp_path, start):
    lines = [start, "zzzzz!", "/hint", "/hint", "/hint", "/list", "crane", "/giveup", "/review"]
    replies = []
    for seen in ("/seen", "/seen " + " ".join(WORDS[::2])):
        player = Player(write_pack(tmp_path))
        before = player.ask(seen, "/solve", "zzzzz -----", "/seen")["seen"]
        replies.append([player.ask(line) for line in lines])
        assert count(player) == before
    assert all(reply["ok"] for reply in replies[0])
    assert replies[0] == replies[1]


@pytest.mark.parametrize(("kind", "marks"), [("dordle", "+++++ +++++"), ("absurdle", "+++++")])
def test_other_games_played_elsewhere_have_other_answers(player, kind, marks):
    plain = player.ask(f"/solve {kind}")
    assert player.ask("/seen light might", f"/solve {kind}") == plain
    assert player.ask(f"night {marks}")["state"] == "won"
    assert count(player) == 2


def test_a_won_practice_game_adds_nothing(player):
    player.ask("/seen on")
    player.play("light")
    assert player.ask("light", "/seen")["seen"] == 0


@pytest.mark.parametrize("answer", ["light", "wight"])
def test_a_solved_round_adds_its_answer_only_while_on(player, answer):
    solve = ["/solve", f"{answer} +++++", "/seen"]
    assert player.ask(*solve)["seen"] == 0
    assert player.ask("/seen crane", "/seen off", *solve)["seen"] == 1
    assert player.ask("/seen on", *solve)["seen"] == 2
    assert player.ask(*solve)["seen"] == 2


@pytest.mark.parametrize("reset", [False, True])
@pytest.mark.parametrize("line", ["/undo", "/fix 2 -++++"])
@pytest.mark.parametrize("answer", ["light", "wight"])
def test_a_round_that_is_unsolved_again_takes_its_answer_back(player, answer, line, reset):
    assert (
        player.ask("/seen crane", "/solve", "fight -++++", f"{answer} +++++", "/seen")["seen"] == 2
    )
    if reset:
        player.restart()
    assert player.ask(line, "/seen")["seen"] == 1
    player.restart()
    assert player.ask("/solve", "/list")["past"] == ["crane"]


def test_a_corrected_answer_takes_the_place_of_the_wrong_one(player):
    player.ask("/seen on", "/solve", "light +++++", "/fix 1 might")
    assert player.ask("/solve", "/list")["past"] == ["might"]


@pytest.mark.parametrize(
    "lines",
    [
        ["/seen light", "/solve", "light +++++"],
        ["/seen on", "/solve", "light +++++", "/solve", "light +++++"],
        ["/seen on", "/solve", "light +++++", "/seen light"],
        ["/seen on", "/solve", "light +++++", "/solve", "fight -++++"],
    ],
)
def test_undo_leaves_an_answer_that_this_round_did_not_add(player, lines):
    assert player.ask(*lines, "/undo", "/list")["past"] == ["light"]


def test_a_rounds_review_is_not_skewed_by_its_own_answer(player):
    rows = ["/solve", "fight -++++", "light +++++", "/review"]
    plain = player.ask("/seen crane", "/seen off", *rows, "/seen on", "/review")
    assert count(player) == 1
    assert player.ask(*rows) == plain
    assert count(player) == 2
    player.restart()
    assert player.ask("/review") == plain
    assert player.ask(*rows) != plain, "the second time it is a past answer"


def test_clear_is_a_command_alone_and_a_word_otherwise(player):
    assert player.ask("/seen light", "/seen clear!")["seen"] == 2
    assert player.ask("/seen CLEAR")["seen"] == 0
    assert player.ask("/seen clear, Light light")["seen"] == 2
    assert player.ask("/seen forget clear", "/solve", "/list")["past"] == ["light"]
    assert player.ask("/seen clear", "/solve", "clear +++++", "/seen")["seen"] == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/seen light migh", "has 4"),
        ("/seen l1ght", "not a letter"),
        ("/seen forget crane migh", "has 4"),
    ],
)
def test_one_bad_word_refuses_the_line(player, line, cause):
    player.ask("/seen crane")
    assert cause in player.refused(line)


def many_words(count):
    return list(islice(map("".join, product("abcdefgh", repeat=5)), count))


def add(player, words):
    core = player.session.player
    set_seen(core, add=[core.state.pack.alphabet.encode(word) for word in words])


def test_few_words_that_the_pack_lacks_are_kept(player):
    add(player, many_words(MOST_UNLISTED))
    assert "not in this word list" in player.refused("/seen wight")
    assert player.ask("/seen light")["seen"] == MOST_UNLISTED + 1
    assert player.ask("/solve", "wight +++++")["state"] == "won"
    assert player.ask("/undo", "/seen")["seen"] == MOST_UNLISTED + 1


def test_a_full_list_takes_no_more_and_the_round_still_ends(tmp_path):
    *words, last = many_words(MOST_SEEN + 1)
    player = Player(write_pack(tmp_path, [*words, last], words[:9]), state=tmp_path / "state")
    with pytest.raises(InputError, match=str(MOST_SEEN)):
        add(player, [*words, last])
    add(player, words)
    assert str(MOST_SEEN) in player.refused(f"/seen {last}")
    assert player.ask("/solve", f"{last} +++++")["state"] == "won"
    player.restart()
    assert player.ask(f"/seen {words[0]}")["seen"] == MOST_SEEN

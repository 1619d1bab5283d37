"""/fix, and the one-tile changes that are offered after a slip."""

import random

import pytest

from support import oracle
from support.player import Player, write_graded_pack
from wordle32.actions.rounds import new_round, report
from wordle32.actions.settings import use_pack
from wordle32.api import load
from wordle32_host.words.pack_writer import write_pack
from wordle32_host.words.wordlist import Tier, WordList

ANSWERS = "lemur femur realm crane moist light might"
# The answer is lemur, and the yellow u of audio was missed.
SLIPPED = ["/solve", "audio -----", "perst -+=--"]


@pytest.fixture
def player(tmp_path):
    french = write_graded_pack(tmp_path, "ecole pomme", name="fr", language="fr")
    english = write_graded_pack(tmp_path, ANSWERS, rare="remex audio perst mercy")
    return Player(english, french, state=tmp_path / "state")


def rows(player):
    return player.ask("/show")["rows"]


def one_tile_changes(answers, played):
    """By brute force: the answers that each (row, tile, feedback) leaves. A win is no slip."""
    found = {}
    for row, (guess, typed) in enumerate(played, 1):
        for tile, mark in ((tile, mark) for tile in range(1, 6) for mark in "-=+"):
            marks = typed[: tile - 1] + mark + typed[tile:]
            if typed in (marks, "+++++") or (marks == "+++++" and row < len(played)):
                continue
            if left := oracle.fitting(answers, [*played[: row - 1], (guess, marks), *played[row:]]):
                found[row, tile, marks] = left
    return found


def test_the_changes_offered_are_the_likeliest_that_brute_force_finds(tmp_path):
    chance = random.Random(1)
    words = list({"".join(chance.choices("abcdefghij", k=5)): 0 for _ in range(900)})
    tiers = Tier(255, tuple(words[:300]), True), Tier(100, tuple(words[300:400]), True)
    weights = {word: tier.weight for tier in tiers for word in tier.words}
    tiers += (Tier(1, tuple(words[400:])),)
    (tmp_path / "own.w32").write_bytes(write_pack(WordList("en", "abcdefghij", {}, tiers)))
    library, offers = load(tmp_path / "own.w32"), []
    for game in range(60):
        answer = chance.choice(words[:400])
        guesses = chance.sample(words, chance.choice([1, 2, 2, 3])) + [answer] * (game % 5 == 0)
        played = [(guess, oracle.feedback(guess, answer)) for guess in guesses]
        row, tile = chance.randrange(len(played)), chance.randrange(5)
        guess, marks = played[row]
        played[row] = guess, marks[:tile] + chance.choice("-=+") + marks[tile + 1 :]

        fixes = library.fixes(played)
        changes = {} if oracle.fitting(weights, played) else one_tile_changes(weights, played)
        ranked = sorted((sum(map(weights.get, left)) for left in changes.values()), reverse=True)
        lefts = [changes[fix.row, fix.tile, fix.rows[fix.row - 1][1]] for fix in fixes]
        assert [sum(map(weights.get, left)) for left in lefts] == ranked[:5], played
        assert len({tuple(fix.rows) for fix in fixes}) == len(fixes)
        for fix, left in zip(fixes, lefts, strict=True):
            assert (fix.likely, oracle.fitting(weights, fix.rows)) == (len(left), left)
            assert set(fix.words) <= set(left)
            assert list(map(weights.get, fix.words)) == list(map(weights.get, left))[:3]
        offers.append(len(fixes))
    assert {0, 1, 5} <= set(offers)


def test_only_a_rare_word_left_brings_an_offer_that_one_line_takes(player):
    reply = player.ask(*SLIPPED)
    assert (reply["likely"], reply["suggest"][0]) == (0, "remex")
    offers = [
        (f["command"], f["row"], f["tile"], f["feedback"], sorted(f["words"]))
        for f in reply["fixes"]
    ]
    assert offers == [
        ("/fix a", 1, 2, "-=---", ["femur", "lemur"]),
        ("/fix b", 1, 1, "=----", ["realm"]),
    ]
    screen = player.type("/show")
    assert "A mistyped tile is likelier" in screen
    assert "/fix a  row 1, audio -=--- (u yellow) leaves " in screen
    reply = player.ask("/fix A")
    assert (reply["likely"], "fixes" in reply) == (2, False)
    player.restart()
    assert rows(player) == [["audio:-=---", "perst:-+=--"]]


def test_an_offer_for_a_refused_row_adds_that_row(player):
    reply = player.ask(*SLIPPED, "lemur +++++")
    assert (reply["ok"], [fix["words"] for fix in reply["fixes"]]) == (False, [["lemur"]])
    assert player.ask("/fix a")["state"] == "won"
    assert rows(player) == [["audio:-=---", "perst:-+=--", "lemur:+++++"]]


def test_an_offer_may_be_for_the_refused_row_itself(player):
    assert player.ask("/solve", "crane -----", "night --+++")["fixes"][0]["row"] == 2
    assert player.ask("/fix a")["likely"] == 2
    assert rows(player) == [["crane:-----", "night:-++++"]]


def test_an_offer_counts_past_answers_but_names_them_last_and_weighs_them_less(player):
    assert player.ask("/seen femur", *SLIPPED)["fixes"][0]["words"] == ["lemur", "femur"]
    fixes = player.ask("/seen lemur")["fixes"]
    assert [(fix["likely"], fix["tile"]) for fix in fixes] == [(1, 1), (2, 2)]


def test_refused_words_are_no_rows_and_stay_refused(player):
    offer = player.ask("/solve", "femur 0", "audio -----", "zzzzz 0", "perst -+=--")["fixes"]
    assert sorted(fix["words"] for fix in offer) == [["lemur"], ["realm"]]
    assert player.ask("/fix 1 -=---", "/list")["words"] == ["lemur"]
    player.ask("/fix 2 zerst")
    assert rows(player) == [["audio:-=---", "zerst:-+=--"]]


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("/fix 1 -=---", "audio:-=---"),
        ("/FIX  1  - = - - -", "audio:-=---"),
        ("/fix 1 bybbb", "audio:-=---"),
        ("/fix 1 ⬛🟨⬛⬛⬛", "audio:-=---"),
        ("/fix 1 audio -=---", "audio:-=---"),
        ("/fix 1 QUICK:-=---", "quick:-=---"),
        ("/fix 1 quick-=---", "quick:-=---"),
        ("/fix 1 quick", "quick:-----"),
        ("/fix 1 quick!", "quick:-----"),
    ],
)
def test_every_way_to_change_a_row_gives_the_round_as_if_typed_so(player, line, row):
    fixed = player.ask(*SLIPPED, line)
    assert rows(player) == [[row, "perst:-+=--"]]
    assert fixed == player.ask("/solve", row, "perst -+=--") | {"message": "Changed row 1."}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/fix", "a row that was played"),
        ("/fix 1", "a row that was played"),
        ("/fix 0 -----", "a row that was played"),
        ("/fix 3 -----", "a row that was played"),
        ("/fix -1 -----", "a row that was played"),
        ("/fix audio -----", "a row that was played"),
        ("/fix 1 ----", "has 4"),
        ("/fix 1 0", "has 1"),
        ("/fix 1 ----- -----", "has 10"),
        ("/fix 1 audi -----", "has 4"),
        ("/fix 1 ++++=", "No word can give"),
        ("/fix 1 +++--", "No word fits"),
        ("/fix 1 +++++", "Later rows depend"),
        ("/fix c", "No change c"),
    ],
)
def test_a_bad_change_is_named_and_changes_nothing(player, line, cause):
    player.ask(*SLIPPED)
    assert cause in player.refused(line)


def test_there_must_be_a_round_with_a_row(player):
    assert "practice game" in player.refused("/fix 1 -----")
    player.ask("/solve")
    assert "a row that was played" in player.refused("/fix 1 -----")
    assert "No change a" in player.refused("/fix a")


def test_the_last_row_can_become_the_win_and_stop_being_it(player):
    reply = player.ask("/solve", "crane -----", "light -++++", "/fix 2 +++++")
    assert (reply["state"], reply["message"]) == ("won", "Changed row 2. Solved in 2!")
    assert "No word fits" in player.refused("/fix 1 +----")
    assert player.ask("/fix 2 -++++")["suggest"] == ["might"]


def test_a_word_that_waits_for_its_feedback_goes_on_waiting(player):
    assert player.ask(*SLIPPED, "mercy", "/fix 1 -=---")["pending"] == "mercy"
    player.ask("=+=--")
    assert rows(player)[0][-1] == "mercy:=+=--"


def test_hard_mode_does_not_refuse_rows_that_were_played_but_holds_for_the_next(player):
    player.ask("/hard on", *SLIPPED, "/fix a")
    assert rows(player) == [["audio:-=---", "perst:-+=--"]]
    assert "must contain u" in player.refused("mercy =+=--")


def test_a_grids_word_is_changed_and_its_marks_are_not_doubted(player):
    reply = player.ask("Wordle 1 3/6 ----- -+=-- +++++", "audio", "perst")
    assert (reply["likely"], "fixes" in reply) == (0, False)
    assert player.ask("/fix 1 thick", "lemur")["state"] == "won"
    assert rows(player) == [["thick:-----", "perst:-+=--", "lemur:+++++"]]


def test_a_slip_on_one_of_several_boards_leaves_the_others(player):
    start = ["/solve quordle", "light +++++ -++++ ----- +----", "audio ---=- =---- -=---"]
    offer = player.ask(*start[:2], "audio ---=- =---- -----")
    assert (offer["ok"], offer["board"]) == (False, 4)
    assert {(fix["board"], fix["row"]) for fix in offer["fixes"]} <= {(4, 1), (4, 2)}
    player.ask(next(fix["command"] for fix in offer["fixes"] if fix["words"] == ["lemur"]))
    taken = rows(player)
    player.ask(*start)
    assert taken == rows(player)


def test_a_row_of_several_boards_takes_a_feedback_for_each_that_it_was_played_on(player):
    player.ask("/solve dordle", "light +++++ -----", "audio -----")
    assert "each of the 2" in player.refused("/fix 1 -----")
    assert "has 10" in player.refused("/fix 2 ----- -----")
    assert "Later rows depend" in player.refused("/fix 1 -++++ -----")
    player.ask("/fix 2 -=---", "/fix 1 +++++ +----")
    player.restart()
    assert rows(player) == [["light:+++++"], ["light:+----", "audio:-=---"]]


CONFLICT = ["/solve", "crane -----", "night --+++"]


@pytest.mark.parametrize(
    "lines", [["zzzzz -----"], ["zzzzz 0"], ["/undo"], ["/solve"], ["/solve", "crane -----"]]
)
def test_an_offer_lapses_when_the_round_moves_on(player, lines):
    assert player.ask(*CONFLICT)["fixes"]
    player.ask(*lines)
    assert "No change a" in player.refused("/fix a")


@pytest.mark.parametrize("line", ["/list", "/help", "/suggest crane:-----", "/fix 9 -----"])
def test_an_offer_stands_while_the_player_looks_around(player, line):
    player.ask(*CONFLICT)
    player.ask(line)
    assert player.ask("/fix a")["turn"] == 2


@pytest.mark.parametrize("asked", ["crane:----- night:--+++", "audio:----- perst:-+=--"])
def test_suggests_offers_are_not_for_the_round(player, asked):
    fixes = player.ask("/solve", "crane -----", f"/suggest {asked}")["fixes"]
    assert {fix["command"] for fix in fixes} == {None}
    assert "/fix" not in player.type(f"/suggest {asked}")
    assert "No change a" in player.refused("/fix a")


@pytest.mark.parametrize(
    "change",
    [
        lambda core: report(core, 0, [0]),
        lambda core: new_round(core),
        lambda core: new_round(core, "dordle"),
        lambda core: (use_pack(core, "fr"), new_round(core)),
    ],
    ids=["a row", "a round", "dordle", "a language"],
)
def test_an_offer_lapses_when_another_view_moves(player, change):
    assert player.ask("/solve", "night --+++")["fixes"]
    change(player.session.player)
    assert "No change a" in player.refused("/fix a")

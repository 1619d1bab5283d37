"""Hints, traps, reviews and share grids."""

import pytest

from support.player import WORDS, Player, write_pack

IGHT = ["fight", "light", "might", "night", "right", "sight", "tight"]
GRID = ["Wordle 1,010 3/6*", "", "⬜⬜🟨⬜🟩", "🟩⬛\ufe0f⬛\ufe0f⬛\ufe0f🟩", "🟧🟧🟧🟧🟧"]


@pytest.fixture
def player(tmp_path):
    return Player(write_pack(tmp_path), state=tmp_path / "state")


def test_each_hint_gives_a_little_more(player):
    player.play("light")
    player.ask("night")
    count, letter = player.ask("/hint"), player.ask("/hint")
    player.restart()
    guess = player.ask("/hint")
    assert count["hint"] == "6 words fit."
    assert letter["letter"] in "flmrs"
    assert not any(word in count["hint"] + letter["hint"] for word in WORDS)
    assert guess["guess"] == player.ask("/suggest night:-++++")["suggest"][0]
    assert player.ask("/hint") == guess
    assert player.ask("crane", "/hint")["step"] == 1


def test_hints_do_not_depend_on_the_answer(player):
    hints = []
    for answer in ("light", "fight", "sight"):
        player.play(answer)
        player.ask("night")
        hints.append([player.ask("/hint") for _ in range(3)])
    assert hints[0] == hints[1] == hints[2]


def test_with_every_letter_found_the_hint_places_one(player):
    player.play("balsa")
    assert "l in place 3" in player.ask("basal", "/hint", "/hint")["hint"]


@pytest.mark.parametrize("aid", ["/hint", "/list"])
def test_hinted_games_are_counted_apart(player, aid):
    player.play("apple")
    player.ask(aid)
    player.restart()
    stats = player.ask("apple", "/stats")
    assert (stats["played"], stats["hinted"]["played"], stats["hinted"]["won"]) == (0, 1, 1)


def test_a_hint_in_a_round_does_not_mark_the_game(player):
    player.play("apple")
    assert player.ask("/solve", "/hint", "/list", "/resume", "apple", "/stats")["won"] == 1


@pytest.fixture
def near_a_trap(tmp_path):
    player = Player(write_pack(tmp_path, [*IGHT, "films", "abode"], IGHT))
    player.play("light")
    player.ask("/hard on", "abode")
    return player


def test_a_person_is_warned_before_a_trap_and_may_insist(near_a_trap):
    assert "Careful" in near_a_trap.type("night")
    assert len(near_a_trap.session.game.guesses) == 1
    assert "2/6   night -++++" in near_a_trap.type("night")


def test_a_safe_guess_and_normal_mode_get_no_warning(near_a_trap):
    assert "2/6   night" in near_a_trap.type("/hard off", "night")
    near_a_trap.play("light")
    assert "2/6   films" in near_a_trap.type("/hard on", "abode", "films")


def test_a_program_gets_its_feedback_with_the_warning(near_a_trap):
    reply = near_a_trap.ask("night")
    assert (reply["feedback"], reply["trap"]) == ("-++++", True)


def test_review_after_a_game(player):
    player.play("light")
    opener = player.ask("/suggest")["suggest"][0]
    review = player.ask(opener, "zzzzz!", "zzzzz!", "light", "/review")
    first, second, third, last = review["moves"]
    assert (first["before"], first["best"], first["skill"]) == (len(WORDS), opener, 99)
    assert first["expected"] == first["best_expected"]
    assert first["after"] == second["before"] == second["after"]
    assert second["expected"] > second["best_expected"] + 0.9
    assert second["skill"] < 10
    assert "played already" in third["remark"]
    assert (last["feedback"], last["after"]) == ("+++++", 1)
    assert all(0 <= move["luck"] <= 99 for move in review["moves"])
    assert f"Skill {review['skill']}, luck {review['luck']}" in player.type("/review")


@pytest.mark.parametrize(
    ("rows", "remark"),
    [
        (["crane -----", "about ----+"], "reused a, which was already grey"),
        (["tumba =----", "twixt --=-+"], "put t where it had already been yellow"),
        (["crane -----", "jumpy -----", "fizzy -+---"], "reused y"),
        (["crane -----", "fizzy -+---"], "Repeating z"),
        (["crate +++-+", "jumby -----"], "Only crane was left"),
        (["crate +++-+", "crane +++++"], "The only word left"),
    ],
)
def test_remarks_on_a_round(player, rows, remark):
    assert remark in player.ask("/solve", *rows, "/review")["moves"][-1]["remark"]


def test_what_cannot_be_reviewed(player):
    player.ask("/solve")
    assert "no moves" in player.refused("/review")
    player.play("apple")
    assert "spoil" in player.ask("crane", "/review")["error"]


def test_share_prints_the_usual_grid(player):
    seed = player.play("apple")["seed"]
    lines = player.ask("/hard on", "crane", "apple", "/share")["share"]
    assert lines == [f"wordle32 {seed} 2/6*", "", "⬛⬛🟨⬛🟩", "🟩🟩🟩🟩🟩"]
    assert "⬛⬛🟦⬛🟧" in player.type("/contrast on", "/share")


def test_the_star_needs_every_guess_to_have_kept_the_rule(player):
    player.play("apple")
    heading = player.ask("crane", "moist", "/hard on", "/giveup", "/share")["share"][0]
    assert heading.endswith(" X/6")


@pytest.mark.parametrize(
    ("heading", "puzzle", "lost", "hard"),
    [
        ("Wordle 1,010 X/6*", 1010, True, True),
        ("Wordle 1.010 4/6", 1010, False, False),
        ("Wordle 1\u202f010 4/6", 1010, False, False),
        ("Wordle 1,000 🎉 3/6*", 1000, False, True),
        ("Le Mot (@WordleFR) #123 6/6", 123, False, False),
        ("wordle32 2026-12-25 2/6", None, False, False),
    ],
)
def test_headings(player, heading, puzzle, lost, hard):
    reply = player.ask(heading)
    assert (reply["puzzle"], reply["lost"], reply["hard"]) == (puzzle, lost, hard)


@pytest.mark.parametrize("paste", ["\n".join(GRID), "\r\n".join(GRID), " ".join(GRID)])
def test_a_pasted_grid_supplies_the_feedback(player, paste):
    assert "type the words" in player.type(paste)
    player.ask("crane")
    player.restart()
    assert "Hard mode" in player.refused("moist")
    assert player.ask("/undo", "crane", "abide", "apple", "/show")["rows"] == [
        ["crane:--=-+", "abide:+---+", "apple:+++++"]
    ]


def test_a_shared_game_can_be_read_back(player):
    player.play("apple")
    guesses = ["crane", "moist", "apple"]
    rows = player.ask(*guesses, "/show")["rows"]
    shared = [line for line in player.ask("/share")["share"] if line]
    for heading in (shared[0], "/grid"):
        player.ask(heading, *shared[1:])
        assert player.ask(*guesses, "/show")["rows"] == rows


def test_bad_grids(player):
    assert "heading" in player.refused("Wordle 7/6")
    assert "more rows" in player.refused("Wordle 5 1/6 ----- +++++")
    player.ask("Wordle 5 2/6")
    assert "has 4" in player.refused("⬜⬜🟨⬜")
    player.ask("🟩🟩🟩🟩🟨", "🟩🟩🟩🟩🟩")
    assert "No word can give" in player.refused("crane")

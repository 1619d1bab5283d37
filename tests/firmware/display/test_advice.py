"""Slips, fixing a row, past answers, the vocabulary and the review, as the screens offer them."""

from string import ascii_lowercase
from types import SimpleNamespace

import pytest

from display_player import Player
from support.display_packs import write_graded_pack, write_packs
from support.handheld import local_session
from support.screens import (
    assert_labels_fit,
    labels,
    marks,
    on_each_board,
    over_serial,
    read_all,
    rows,
    spelled,
    starter,
)
from wordle32 import display
from wordle32.actions.coaching import review
from wordle32.actions.settings import set_seen
from wordle32.display.devices import CHOOSE, NEXT, PREVIOUS
from wordle32.display.styles import FOCUS
from wordle32_host.board import profiles

# The answer is lemur, and the yellow u of audio was missed.
SLIPPED = "/solve", "audio -----", "perst -+=--"


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return write_graded_pack(tmp_path_factory.mktemp("packs"))


@pytest.fixture
def start(pack):
    return starter([pack])


def send(player, word, *feedbacks):
    player.pick("Spell another word")
    player.spell(word)
    for feedback in feedbacks:
        player.colour(feedback)


@on_each_board
def test_rows_that_leave_only_rare_words_bring_up_the_changes(start, board):
    player = start(board, *SLIPPED)
    send(player, "mercy", "=+=--")
    assert "Only rare words fit. Row 1: U yellow? leaves FEMUR +1" in player.text()
    assert_labels_fit(player)
    assert labels(player) == ["Row 1: U yellow?", "Row 3: M grey?", "None of these"]
    player.pick("Row 1")
    assert rows(player) == [["audio:-=---", "perst:-+=--", "mercy:=+=--"]]
    assert not player.ui.screen
    assert "Mistyped tile? >" not in labels(player)


@on_each_board
def test_declined_changes_stay_in_the_menu(start, board):
    player = start(board, *SLIPPED)
    send(player, "mercy", "=+=--")
    player.pick("None of these")
    assert spelled(player) == "remex"
    player.pick("Mistyped tile?", "Row 3")
    assert rows(player)[0][2] == "mercy:-+=--"


@on_each_board
def test_a_change_that_settles_a_conflict_adds_the_refused_row_too(start, board):
    player = start(board, *SLIPPED)
    send(player, "femur", "-++++")
    assert "No word fits. Row 1: U yellow? leaves LEMUR" in player.text()
    player.pick("None of these")
    assert (spelled(player), marks(player), len(rows(player)[0])) == ("femur", "-++++", 2)
    player.ui.forget()  # as for a short heap
    player.ui.draw()
    player.pick("Mistyped tile?", "Row 1")
    assert rows(player) == [["audio:-=---", "perst:-+=--", "femur:-++++"]]


def test_the_ways_out_of_a_conflict_go_when_the_round_moves_on(start):
    player = start("t-display", *SLIPPED)
    send(player, "femur", "-++++")
    over_serial(player, "/undo")
    assert "Mistyped tile? >" not in labels(player)


@on_each_board
def test_a_change_names_its_board_and_which_of_two_like_letters(start, board):
    player = start(board, "/solve dordle", "audio -=--- -----")
    send(player, "fever", "-+--+", "+++-+")
    assert "BOARD 2" in player.text()
    assert "Row 2: 2nd E green? solves it" in player.text()
    assert_labels_fit(player)
    player.pick("Row 2: 2nd E")
    assert [board[1] for board in rows(player)] == ["fever:-+--+", "fever:+++++"]


def test_in_high_contrast_a_change_names_the_colour_that_is_shown(start):
    player = start("cyd", "/contrast on", *SLIPPED, "mercy =+=--")
    player.pick("Mistyped tile?")
    assert "Row 1: U blue?" in player.text()


@on_each_board
def test_a_row_comes_back_in_its_place_to_be_fixed(start, board):
    player = start(board, *SLIPPED, "mercy =+=--")
    player.pick("Fix a row", "Row 2: PERST")
    assert (spelled(player), marks(player)) == ("perst", "-+=--")
    assert "Fix row 2" in player.text()
    assert_labels_fit(player)
    boxes = player.painter.boxes.items()
    (top,) = {rect[1] for rect, (style, _) in boxes if style & FOCUS}
    assert [label for rect, (_, label) in sorted(boxes) if rect[1] == top][:5] == list("PERST")
    player.colour("-+=--")  # as it was
    player.close()
    assert "Fix row" not in player.text()
    player.pick("Fix a row", "Row 1")
    player.colour("-=---")
    assert rows(player) == [["audio:-=---", "perst:-+=--", "mercy:=+=--"]]


@on_each_board
def test_a_fixed_word_keeps_its_colours(start, board):
    player = start(board, "/solve", "mercy =+=--")
    player.pick("Fix a row")  # the only one
    send(player, "merit")
    assert marks(player) == "=+=--"
    player.colour("=+=--")
    assert rows(player) == [["merit:=+=--"]]


@on_each_board
def test_cancelling_a_fix_brings_back_the_row_in_hand(start, board):
    player = start(board, *SLIPPED)
    send(player, "mercy")
    player.colour("=+=--", send=False)
    player.pick("Fix a row", "Row 1")
    player.colour("++---", send=False)
    player.ui.forget()
    player.ui.draw()
    if player.ui.layout.touch:
        player.choose("Cancel")
    else:
        player.pick("Cancel")
    assert (spelled(player), marks(player)) == ("mercy", "=+=--")
    assert rows(player) == [["audio:-----", "perst:-+=--"]]
    assert "Fix row" not in player.text()


@on_each_board
def test_a_refused_row_comes_back_once_an_earlier_one_is_fixed(start, board):
    player = start(board, *SLIPPED)
    send(player, "femur", "-++++")
    player.close()
    player.pick("Fix a row", "Row 1")
    player.colour("-=---")
    assert (spelled(player), marks(player)) == ("femur", "-++++")
    player.colour("-++++")
    assert rows(player) == [["audio:-=---", "perst:-+=--", "femur:-++++"]]


@on_each_board
def test_a_fix_that_conflicts_is_refused_and_stays_open(start, board):
    player = start(board, *SLIPPED)
    player.pick("Fix a row", "Row 1")
    player.colour("+++--")
    assert "No word" in player.text()
    player.close()
    assert (player.play.fixing, marks(player)) == (1, "+++--")
    assert rows(player) == [["audio:-----", "perst:-+=--"]]


@on_each_board
def test_a_fix_asks_about_the_boards_that_the_row_was_played_on(start, board):
    player = start(board, "/solve dordle", "audio ----- -=---", "fever +++++ -+--+", "mercy =+=--")
    player.pick("Fix a row", "Row 3")
    assert (marks(player), list(player.play.boards())) == ("=+=--", [1])
    player.pick("Cancel")
    player.pick("Fix a row", "Row 2")
    assert marks(player) == "+++++-+--+"
    player.colour("+++++")
    player.colour("++--+")
    assert [board[1] for board in rows(player)] == ["fever:+++++", "fever:++--+"]
    assert spelled(player) == "femur"


@on_each_board
def test_a_solved_round_can_be_fixed_and_goes_on(start, board):
    player = start(board, "/solve", "femur +++++")
    player.pick("Fix a row")
    player.colour("-++++")
    assert spelled(player) == "lemur"


def test_a_round_that_a_reset_left_without_advice_can_be_fixed(start):
    player = start("oled", "/solve", "femur -++++")
    player.session.round.advice = None
    player.ui.draw()
    player.pick("Fix a row")
    player.do(CHOOSE)
    assert (player.play.fixing, player.play.cursor) == (1, 1)


@on_each_board
def test_a_past_answer_is_marked_and_explained_wherever_it_is_named(start, board):
    player = start(board, "/solve", "femur -++++")
    assert "LEMUR*" in player.text()
    over_serial(player, "/seen lemur")
    assert "LEMUR~" in player.text()
    assert "~ old answer" in player.text() or "~ past answer" in player.text()
    assert_labels_fit(player)
    player.pick("Suggestions")
    assert "LEMUR~ past answer" in player.text()
    assert_labels_fit(player)
    player.close()
    player.pick("Words left")
    assert "~ past answer lemur~" in player.text()
    assert player.painter.font.glyph("~") != player.painter.font.glyph("?")


@on_each_board
def test_past_answers_are_counted_and_switched_in_the_menu(start, board):
    player = start(board, "/seen lemur fever", "/solve", "femur -++++")
    player.pick("2 past answers: on")
    assert labels(player)[player.ui.screen.at] == "2 past answers: off"
    player.close()
    assert "~" not in player.text()
    player.pick("2 past answers: off")
    player.close()
    player.colour("+++++")
    assert player.session.handle("/seen")["seen_on"]


def test_switched_on_with_none_a_solved_round_adds_the_first(start):
    player = start("cardputer", "/solve", "femur -++++")
    player.pick("0 past answers: off")
    player.close()
    player.colour("+++++")
    assert "1 past answer: on" in labels(player)


@on_each_board
def test_the_longest_labels_fit(board):
    session = local_session(["en"])
    words = [session.pack.word_at(index) for index in range(4444)]
    set_seen(session.player, on=False, add=words)
    player = Player(profiles.load(board), session)
    for label in ("4444 past", "4444 past", "Vocabulary: familiar"):
        player.pick(label)
        assert_labels_fit(player)
    player.pick("Vocabulary: all")
    assert_labels_fit(player)


@on_each_board
def test_the_vocabulary_is_switched_in_the_menu(start, board):
    player = start(board)
    player.pick("Vocabulary: familiar")
    assert player.session.handle("/vocabulary")["vocabulary"] == "all"
    assert labels(player)[player.ui.screen.at] == "Vocabulary: all"
    over_serial(player, "/vocabulary familiar")
    assert "Vocabulary: familiar" in labels(player)


def test_a_list_that_is_not_graded_has_no_vocabulary_to_switch(tmp_path):
    session = local_session([write_packs(tmp_path)["en"]])
    player = Player(profiles.load("oled"), session, letters=ascii_lowercase)
    assert not any("Vocabulary" in label for label in labels(player))


@on_each_board
def test_the_review_gives_the_whole_game_and_the_few_words_left(start, board):
    player = start(board, "/solve", "audio -=---", "audio -=---", "lemur +++++")
    review = player.session.handle("/review")
    assert "costliest" in review["remark"]
    player.choose("Review")
    read = read_all(player)
    assert f"Skill {review['skill']} Luck {review['luck']} {review['remark']}" in read
    assert "Left: femur lemur" in read


@on_each_board
def test_several_boards_are_reviewed_together_or_alone(start, board):
    lines = "/solve dordle", "audio ----- -=---", "fever +++++ -+--+", "lemur +++++"
    player = start(board, *lines)
    player.choose("Review")
    read = read_all(player)
    assert f"Skill {player.session.handle('/review')['skill']} " in read
    assert "Board 1 F E V E R Board 2 F E V E R" in read
    assert "Board 2 L E M U R" in read
    assert "Board 1 L E M U R" not in read
    player.close()
    player.pick("Review one board", "Board 1")
    read = read_all(player)
    assert read.startswith("BOARD 1")
    assert "F E V E R" in read
    assert "L E M U R" not in read


def test_each_move_of_a_review_is_shown_before_the_next_is_marked(start, monkeypatch):
    twin = start("oled", "/solve", *["audio -=---"] * 4, "lemur +++++")
    player, painter, shown = twin.session.player, twin.painter, []
    events = [None, NEXT, PREVIOUS, CHOOSE]  # to New, and back to Review
    skills = [move.skill for move in review(player).moves]
    button = SimpleNamespace(help="", armed=False, poll=lambda now: events.pop(0))
    panel = SimpleNamespace(width=128, height=64, start=lambda: None, light=lambda lit: None)
    monkeypatch.setattr(display, "time", SimpleNamespace(ticks_ms=lambda: 0))
    screen = display.Display(player, panel, painter, [button], profiles.load("oled"))
    for _ in range(3):
        screen.poll()
    painter.finish = lambda: shown.append((player.pulse.stage, twin.text()))
    screen.poll()
    lines = [f"audio: skill {skill}" for skill in skills[:4]] + [f"lemur: skill {skills[4]}"]
    # Three lines fill the room above the progress.
    assert shown[:5] == [
        ("Move 1 of 5", lines[0]),
        ("Move 2 of 5", " ".join(lines[:2])),
        ("Move 3 of 5", " ".join(lines[:3])),
        ("Move 4 of 5", lines[3]),
        ("Move 5 of 5", " ".join(lines[3:])),
    ]
    assert twin.text().startswith("REVIEW")
    assert "lemur: skill" not in twin.text()

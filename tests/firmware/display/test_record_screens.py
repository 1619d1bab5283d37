"""The history, the statistics, progress, a friend's word and the meaning, on each display."""

import pytest

from support.display_packs import write_packs
from support.handheld import letters_of
from support.screens import assert_labels_fit, labels, on_each_board, read_all, rows, starter
from wordle32.display.devices import BACK, CHOOSE, NEXT
from wordle32.display.styles import BAR
from wordle32.meanings import CREDIT
from wordle32.rules import GREEN

# The answer of game 1 is table. The second guess drops the green e.
CARELESS = "/play 1", "crane", "moist", "table"


@pytest.fixture(scope="module")
def packs(tmp_path_factory):
    return write_packs(tmp_path_factory.mktemp("packs"))


@pytest.fixture
def start(packs):
    return starter(list(packs.values()), letters=letters_of(packs.values()))


def answer(player):
    return player.session.pack.alphabet.decode(player.session.game.answers[0])


@on_each_board
def test_the_history_lists_every_kind_and_reviews_any(start, board):
    lines = "/date 2027-03-04", *CARELESS, "/dordle 1", "crane", "/giveup", "/solve", "tiger +++++"
    player = start(board, *lines, "/play 2", "crane")
    before = player.session.player.state
    player.pick("History")
    listed = [label.split(",")[0] for label in labels(player)]
    assert listed == ["tiger 1/6", "dordle X/7", "table 3/6"]
    assert_labels_fit(player)
    player.pick("table")
    read = read_all(player)
    assert "table 3/6, 4 Mar 2027" in read
    assert f"Skill {player.session.handle('/history review 3')['skill']} " in read
    assert "M O I S T" in read
    player.back()
    assert labels(player)[player.ui.screen.at].startswith("table")
    player.pick("tiger")
    assert "tiger 1/6, solver" in read_all(player)
    assert player.session.player.state is before


def test_a_game_of_another_language_is_reviewed_in_its_own_letters(start):
    player = start("cyd", "/lang ru", "/secret щенок", "книга", "щенок", "/lang en")
    player.pick("History", "щенок 2/6, secret")
    assert "К Н И Г А" in read_all(player)


def test_a_daily_given_up_with_no_guess_opens_too(start):
    player = start("oled", "/daily 2027-03-04", "/giveup")
    player.pick("History", answer(player) + " X/6, daily")
    assert "4 Mar 2027" in read_all(player)


@on_each_board
def test_the_history_reaches_its_oldest_game(start, board):
    player = start(board, *CARELESS, *["/play 1", "table"] * 103)
    player.pick("History", "100 games older")
    assert "FROM GAME 101" in player.text()
    assert_labels_fit(player)
    assert labels(player) == ["table 1/6"] * 3 + ["table 3/6", "Newer games >"]
    player.pick("Newer games", "Older games", "table 3/6")
    assert "M O I S T" in read_all(player)


@on_each_board
def test_with_no_games_the_history_and_progress_say_so(start, board):
    player = start(board)
    player.pick("History")
    assert " ".join(player.ui.note) == "No game has been finished yet."
    player.pick("Progress")
    assert "A trend takes 6 games of Wordle with no hints. You have 0." in read_all(player)


@on_each_board
def test_the_statistics_open_on_the_dailys_streak_and_have_the_real_games(start, board):
    player = start(board, "/solve", "crane -----", "fight +++++")
    for day in (1, 2, 3):
        player.session.handle(f"/daily 2027-03-0{day}")
        player.session.handle(answer(player))
    player.ui.draw()
    player.choose("Stats")
    read = read_all(player)
    daily, plain, real = (read.index(title) for title in ("Daily", "Wordle, no", "Real games"))
    assert daily < plain < real
    assert "Streak 3" in read[daily:plain] or "3 100 3 3 Played" in read[daily:plain]
    assert "Played 1" in read[real:] or "1 100 1 1 Played" in read[real:]


@on_each_board
def test_progress_names_the_commonest_slip_and_starts_its_drill(start, board):
    player = start(board, *CARELESS * 6, "/play 2", "crane")
    found = player.session.handle("/progress")
    player.pick("Progress")
    bar = BAR if player.ui.layout.mono else GREEN  # there, a green is only as high as a tile
    assert list(player.painter.boxes.values()).count((bar, "")) == 6
    read = read_all(player)
    assert f"Your skill is steady: {found['recent']} in the last 3 games," in read
    assert "Commonest slip: dropping a green, in 6 of 6 games." in read
    assert "Start its drill" in player.text()
    player.choose("Start its drill") if player.ui.layout.touch else player.do(CHOOSE)
    player.pick("Give it up")
    assert (player.session.game.kind, player.session.game.habit) == ("drill", "greens")


@on_each_board
def test_a_secret_word_stays_off_the_screen_and_its_code_plays_it(start, board):
    setter, friend, seen = start(board), start(board), []
    setter.pick("New game", "Set a secret word")
    setter.repeat = lambda gesture: seen.append(setter.text())
    setter.send_letters("ghost")
    assert "* * * * *" in seen[-1]
    assert not any("GHO" in text.upper().replace(" ", "") for text in [*seen, setter.text()])
    code = start(board).session.handle("/secret ghost")["code"]
    assert code.upper() in setter.text()
    assert_labels_fit(setter)
    setter.close()
    setter.pick("Show the code")
    assert code.upper() in setter.text()

    friend.pick("New game", "A friend's code")
    friend.send_letters(code)
    friend.close()
    friend.guess("ghost")
    assert rows(friend) == [["ghost:+++++"]]
    assert friend.session.handle("/stats")["played"] == 0


@on_each_board
def test_a_secret_word_that_the_list_lacks_is_sent_twice(start, board):
    player = start(board, "/lang es", "/play 1", "perro")
    player.pick("New game", "Set a secret word")
    player.send_letters("ñandu")
    assert "not in the list" in player.text()
    player.back()
    player.send_letters("")
    player.pick("Give it up")
    assert answer(player) == "ñandu"


@on_each_board
def test_a_mistyped_code_is_kept_to_be_mended(start, board):
    code = start(board).session.handle("/secret ghost")["code"]
    wrong = code[:-1] + ("a" if code[-1] != "a" else "b")
    player = start(board)
    player.pick("New game", "A friend's code")
    player.send_letters(wrong)
    assert "That code is mistyped" in player.text()
    player.back()
    assert " ".join(wrong.upper()) in player.text()
    player.back()
    player.send_letters(code[-1])
    assert answer(player) == "ghost"


def test_back_leaves_a_row_of_keys_then_rubs_out_then_leaves(start):
    player = start("oled")
    player.pick("New game", "A friend's code")
    for gesture in (CHOOSE, CHOOSE, NEXT, CHOOSE, BACK):
        player.do(gesture)
    assert "A - -" in player.text()
    player.do(BACK)
    assert "A - -" not in player.text()
    player.do(BACK)
    assert player.ui.screen is None


@on_each_board
@pytest.mark.parametrize("lines", [("/dordle 1", "/giveup"), ("/solve", "tiger +++++")])
def test_the_answers_meanings_come_with_their_credit(start, board, lines):
    player = start(board, *lines)
    state = player.session.player.state
    player.choose("Meaning")
    read = read_all(player)
    for word in ["tiger"] if state.solving else map(state.pack.alphabet.decode, state.game.answers):
        meaning = player.session.handle(f"/define {word}")["meaning"]
        assert all(part in read for part in [word.upper() + ":", *meaning.split()])
    assert CREDIT in read


def test_another_language_is_offered_no_meaning(start):
    assert "Meaning" not in start("cyd", "/lang es", "/giveup").text()

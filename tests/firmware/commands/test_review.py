"""/review: several boards, words left, unlisted answers, and moves that are shown as they come."""

import json
import re

import pytest

from support import oracle
from support.player import WORDS, Player, write_graded_pack, write_pack
from wordle32.coach import review
from wordle32.console.replies import NO_MEMORY

GUESSES = ["zzzzz", "crane", "night", "light"]


@pytest.fixture
def player(tmp_path):
    return Player(write_pack(tmp_path), state=tmp_path / "state")


def play(player, answers, guesses):
    player.ask("/solve " + {1: "", 2: "dordle", 4: "quordle"}[len(answers)])
    for turn, guess in enumerate(guesses):
        marks = [oracle.feedback(guess, word) for word in answers if word not in guesses[:turn]]
        assert player.ask(f"{guess} {' '.join(marks)}")["ok"]


def fitting(answer, guesses, words=WORDS):
    return oracle.fitting(words, [(guess, oracle.feedback(guess, answer)) for guess in guesses])


def test_the_words_left_are_named_once_they_are_few_and_are_news(player):
    play(player, ["light"], ["zzzzz", "crane", "crane", "sight", "light"])
    many, few, same, fewer, won = player.ask("/review")["moves"]
    assert sorted(few["words"]) == sorted(fitting("light", ["crane"]))
    assert sorted(fewer["words"]) == ["fight", "light", "might", "tight"]
    assert many["words"] == same["words"] == won["words"] == []
    assert f"Left: {' '.join(fewer['words'])}\n" in player.type("/review")


def test_among_many_words_only_the_likely_ones_are_named(tmp_path):
    rare = [letter + "ight" for letter in "abcdejkopq"]
    player = Player(write_graded_pack(tmp_path, "light might crane", rare=rare))
    play(player, ["light"], ["night"])
    assert "Left: light might, and 10 less likely." in player.type("/review")


def test_several_boards_are_counted_together(player):
    answers, guesses = ["light", "crane", "apple", "moist"], ["salet", "crane", "light", "apple"]
    play(player, answers, guesses)
    reply = player.ask("/review")
    assert reply["board"] == 0
    for turn, move in enumerate(reply["moves"]):
        in_play = [word for word in answers if word not in guesses[:turn]]
        assert move["feedbacks"] == [
            oracle.feedback(guesses[turn], word) if word in in_play else None for word in answers
        ]
        assert (move["before"], move["after"]) == tuple(
            sum(len(fitting(word, guesses[:end])) for word in in_play) for end in (turn, turn + 1)
        )
        assert move["expected"] >= move["best_expected"] >= len(in_play)
    assert turn == 3


def test_a_move_that_solves_another_board_is_no_waste(player):
    play(player, ["light", "crane"], ["crate", "crane"])
    together, alone = (player.ask(line)["moves"][1] for line in ("/review", "/review 1"))
    assert (together["skill"], together["remark"]) == (99, "It solved a board.")
    assert alone["skill"] < 50


def test_a_move_that_tells_no_board_anything_has_no_skill(player):
    play(player, ["light", "apple"], ["crane", "zzzzz"])
    assert player.ask("/review")["moves"][1]["skill"] < 30


def test_one_of_several_boards_is_reviewed_as_if_it_were_alone(player):
    play(player, ["crane", "light"], GUESSES)
    boards = [player.ask(f"/review {board}") for board in (1, 2)]
    assert "1 to 2" in player.refused("/review 3")
    for board, answer, turns in ((1, "crane", 2), (2, "light", 4)):
        play(player, [answer], GUESSES[:turns])
        assert boards[board - 1]["board"] == board
        assert boards[board - 1]["moves"] == player.ask("/review")["moves"]


@pytest.mark.parametrize("guesses", [["wight"], ["crane", "night", "wight"]])
def test_an_answer_that_the_pack_lacks_is_reviewed_with_a_remark(player, guesses):
    play(player, ["wight"], guesses)
    reply = player.ask("/review")
    assert "wight is not in this word list" in reply["remark"]
    assert [move["after"] for move in reply["moves"]] == [
        len(fitting("wight", guesses[: turn + 1], [*WORDS, "wight"]))
        for turn in range(len(guesses))
    ]
    assert "wight" not in player.ask("/undo", "/list 99")["words"]


def test_two_answers_that_the_pack_lacks_are_reviewed(player):
    play(player, ["wight", "bight"], ["crane", "wight", "bight"])
    reply = player.ask("/review")
    assert [move["after"] > 0 for move in reply["moves"]] == [True] * 3
    assert "wight is not in this word list" in reply["remark"]


def test_a_lost_games_answer_may_have_left_the_pack(player, tmp_path):
    player.play("apple")
    player.ask("alley", "/giveup")
    write_pack(tmp_path, ["crane", "moist"])
    player.restart()
    reply = player.ask("/review")
    assert (reply["moves"][0]["after"], reply["remark"][:12]) == (1, "apple is not")


@pytest.mark.parametrize("start", ["/dordle 1", "/quordle 1", "/absurdle", "/drill 1"])
def test_a_game_of_another_pack_is_reviewed_or_refused_with_the_cause(player, tmp_path, start):
    player.ask(start, "alley", "tarse", "/giveup")
    write_pack(tmp_path, ["zzzzz", "qqqqq"])
    player.restart()
    reply = player.ask("/review")
    assert "in this" in reply["remark" if reply["ok"] else "error"]


def test_the_games_remark_names_the_costliest_move(player):
    play(player, ["light"], ["crane", "zzzzz", "night", "light"])
    reply = player.ask("/review")
    worst = min(reply["moves"], key=lambda move: move["skill"])
    cost = worst["expected"] - worst["best_expected"]
    assert reply["remark"] == f"The costliest move was zzzzz: {cost:.2f} more guesses."


def watch_marking(monkeypatch, before_move):
    real = review._mark

    def mark(solver, boards, turn, *rules):
        before_move(turn)
        return real(solver, boards, turn, *rules)

    monkeypatch.setattr(review, "_mark", mark)


def turns_in(screen):
    return [int(turn) for turn in re.findall(r"^(\d)  \w{5} ", screen, re.MULTILINE)]


@pytest.mark.parametrize("answers", [["light"], ["crane", "light"]])
def test_a_person_gets_each_move_before_the_next_is_begun(player, monkeypatch, answers):
    play(player, answers, GUESSES)
    shown = []
    watch_marking(monkeypatch, lambda turn: shown.append(turns_in("".join(player.output))))
    screen = player.type("/review")
    assert shown == [[], [1], [1, 2], [1, 2, 3]]
    assert turns_in(screen) == [1, 2, 3, 4]
    reply = player.session.handle("/review")
    heading = [reply["message"]] if len(answers) > 1 else []
    assert screen.splitlines()[1:-1] == heading + reply["text"]


def test_a_program_gets_nothing_but_one_whole_line(player, monkeypatch):
    play(player, ["light"], GUESSES)
    written = []
    watch_marking(monkeypatch, lambda turn: written.append("".join(player.output)))
    assert len(json.loads(player.press("/review\n"))["moves"]) == 4
    assert written == [""] * 4


@pytest.mark.parametrize("answers", [["light"], ["crane", "light"]])
@pytest.mark.parametrize("failures", [[1], [3], [3, 2], [2, 4]], ids=str)
def test_no_move_is_shown_twice_after_memory_has_run_out(player, monkeypatch, answers, failures):
    play(player, answers, GUESSES)
    whole, to_come = player.type("/review"), list(failures)

    def run_out(turn):
        if to_come[:1] == [turn]:
            raise MemoryError(to_come.pop(0))

    watch_marking(monkeypatch, run_out)
    screen = player.type("/review")
    assert not to_come
    if len(failures) == 1:
        assert screen == whole
    else:
        assert turns_in(screen) == list(range(1, max(failures)))
        assert screen.endswith(f"\n{NO_MEMORY}\n> ")
    assert player.type("/review") == whole


def test_it_fits_80_columns(player):
    play(player, ["wight"], [*GUESSES, "wight"])
    screen = player.type("/review")
    play(player, ["light", "crane", "apple", "moist"], GUESSES)
    screen += player.type("/review")
    assert max(map(len, screen.splitlines())) <= 80

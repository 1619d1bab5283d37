import io
import json
import os
import random
from pathlib import Path

import pytest

from support.packs import read_words
from wordle32.pack import Pack
from wordle32.rules import score
from wordle32_host.cli import main
from wordle32_host.words.wordlist import MAX_OPENERS


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text("about\ncrane\nslate\naahed\n")
    return tmp_path


def pack(*arguments):
    assert main(["pack", *map(str, arguments), "--no-book", "-o", "out.w32"]) == 0
    return Path("out.w32").read_bytes()


def opened(data):
    return Pack(io.BytesIO(data))


def printed_words(capsys):
    capsys.readouterr()
    assert main(["words", "out.w32"]) == 0
    return capsys.readouterr().out


def test_a_list_alone_makes_every_word_an_equal_answer(capsys):
    data = pack("list.txt")
    assert capsys.readouterr() == (
        f"out.w32: 4 words, 4 of them answers, {len(data)} bytes\n",
        "list.txt: kept 4 words\n",
    )
    assert printed_words(capsys) == "aahed 1\nabout 1\ncrane 1\nslate 1\n"


def test_answers_outweigh_likely_words_and_both_are_added(capsys):
    Path("answers.txt").write_text("crane\nextra\n")
    Path("likely.txt").write_text("crane\nslate\nbonus\n")
    data = pack("list.txt", "--answers", "answers.txt", "--likely", "likely.txt")
    assert opened(data).answer_count == 2
    printed = printed_words(capsys)
    assert printed == "aahed 0\nabout 0\nbonus 1\ncrane 4\nextra 4\nslate 1\n"
    Path("printed.txt").write_text(printed)
    assert pack("printed.txt") == data


def test_blocked_words_come_last_and_are_no_answers():
    Path("block.txt").write_text("# rude\naahed\nother\n")
    result = opened(pack("list.txt", "--block", "block.txt"))
    assert (result.size, result.answer_count) == (4, 3)
    assert result.tiers[-1].blocked
    assert result.alphabet.decode(result.word_at(3)) == "aahed"


def test_standard_input_is_read_like_a_file(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path("list.txt").read_bytes())))
    assert pack("-") == pack("list.txt")


def test_without_a_book_the_opener_is_still_kept():
    result = opened(pack("list.txt", "--opener", "SLATE"))
    slate = result.alphabet.encode("slate")
    assert [result.book_move([], hard) for hard in (False, True)] == [slate, slate]
    assert opened(pack("list.txt")).book_move([], False) is None


def test_without_a_book_the_first_of_several_openers_is_the_packs_own():
    data = pack("list.txt", "--opener", "slate", "--opener", "about")
    assert opened(data).book_move([], True) == opened(data).alphabet.encode("slate")
    assert len(data) == len(pack("list.txt", "--opener", "slate")) + 2 * 3


def test_each_of_several_openers_is_planned(capsys):
    Path("answers.txt").write_text("fight light might night")
    Path("list.txt").write_text("flame about crush")
    openers = ["--opener", "AUTO", "--opener", "about", "--opener", "crush"]
    assert main(["pack", "list.txt", "--answers", "answers.txt", *openers, "-o", "out.w32"]) == 0
    assert "opener flame and 2 more" in capsys.readouterr().out
    result = opened(Path("out.w32").read_bytes())
    flame, about, crush, might = map(result.alphabet.encode, ("flame", "about", "crush", "might"))
    for opener in (about, crush):
        assert result.book_move([(opener, score(opener, might))], False) == flame


def test_a_book_is_planned_unless_refused():
    assert main(["pack", "list.txt", "--opener", "aahed", "--effort", "2", "-o", "out.w32"]) == 0
    planned = Path("out.w32").read_bytes()
    assert opened(planned).book_move([], True) == opened(planned).alphabet.encode("aahed")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("missing.txt", 1, "missing.txt: No such file"),
        ("list.txt --opener zzzzz", 1, "opener zzzzz is not in the list"),
        ("list.txt --opener cat", 2, "five letters"),
        ("list.txt --opener auto --opener zzzzz", 1, "opener zzzzz is not in the list"),
        ("list.txt --opener slate --opener SLATE", 2, "slate is given twice"),
        ("list.txt --opener auto --no-book", 2, "auto takes planning"),
        pytest.param(
            "list.txt" + " --opener slate" * (MAX_OPENERS + 1),
            2,
            f"room for {MAX_OPENERS} openers",
            id="too many openers",
        ),
        ("list.txt --likely list.txt", 2, "--likely needs --answers"),
        ("list.txt --block list.txt", 1, "no word to be the answer"),
        ("list.txt --frequency-column 2", 1, "not a table"),
        ("- --answers -", 2, "Only one list"),
        ("list.txt -o list.txt", 2, "one of the lists to read"),
        ("list.txt -o nowhere/out.w32", 1, "no folder"),
        ("list.txt -o .", 1, "is a folder"),
    ],
)
def test_a_failed_run_says_why_and_changes_no_file(folder, capsys, arguments, status, cause):
    pack("list.txt")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(["pack", "-o", "out.w32", *arguments.split()]) == status
    assert cause in capsys.readouterr().err.splitlines()[-1]
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_write_that_fails_leaves_the_old_pack_and_no_other_file(folder, monkeypatch, fault):
    def fail(_):
        raise fault

    old = pack("list.txt")
    monkeypatch.setattr(os, "fsync", fail)
    assert main(["pack", "list.txt", "--language", "fr", "--no-book", "-o", "out.w32"]) != 0
    assert Path("out.w32").read_bytes() == old
    assert sorted(path.name for path in folder.iterdir()) == ["list.txt", "out.w32"]


def test_words_refuses_what_is_no_pack(capsys):
    assert main(["words", "list.txt"]) == 1
    assert "not a wordle32 pack" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "language", "size", "kept", "left_out"),
    [
        ("Dict-5757.txt", "en", 5757, "which", "aalii"),
        ("Dict-FR-7980.txt", "fr", 7980, "abaca", "which"),
        ("en_frequencies.csv", "en", 12972, "false", "zzzzz"),
        ("fr_accents_words-list.ts", "fr", 2637, "abces", "const"),
        ("es_5words.txt", "es", 3570, "heñir", "henir"),
        ("fr_hunspell_excerpt.dic", "fr", 3306, "coeur", "ascii"),
    ],
)
def test_lists_as_people_published_them(lists, name, language, size, kept, left_out):
    result = opened(pack(lists / "samples" / name, "--language", language))
    assert result.size == size
    assert result.find(result.alphabet.encode(kept)) >= 0
    assert result.find(result.alphabet.encode(left_out)) < 0


def test_frequencies_become_tiers_that_survive_printing(lists, capsys):
    data = pack(lists / "samples" / "en_frequencies.csv")
    assert opened(data).answer_count == 2500
    printed = printed_words(capsys)
    assert {"about 255", "aalii 1"} <= set(printed.splitlines())
    Path("printed.txt").write_text(printed)
    assert pack("printed.txt") == data


def test_the_games_lists_fit_14000_bytes_and_its_script_gives_the_same(lists):
    accepted, answers = lists / "original-accepted.txt", lists / "original-answers.txt"
    data = pack(accepted, "--answers", answers, "--language", "en")
    assert len(data) <= 14_000
    daily = read_words(answers)
    random.Random(0).shuffle(daily)
    others = sorted(set(read_words(accepted)) - set(daily))
    Path("main.js").write_text(f"var La={json.dumps(daily)},Ta={json.dumps(others)};")
    assert pack("main.js", "--language", "en") == data

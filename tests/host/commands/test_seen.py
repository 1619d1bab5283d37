"""`wordle32 seen` on this computer, and `--seen` and `--vocabulary` for one run."""

import itertools
import json

import pytest

from support.command_line import wordle32
from support.player import write_graded_pack, write_pack
from wordle32.errors import InputError
from wordle32.seen import MOST_SEEN, MOST_UNLISTED
from wordle32_host.cli import main
from wordle32_host.lab.bench import sweep

FAMILY = [letter + "ight" for letter in "flmnrs"]
MADE_UP = ["".join(letters) for letters in itertools.product("qxzjvw", repeat=5)]


@pytest.fixture
def pack(tmp_path):
    return write_graded_pack(tmp_path, [*FAMILY, "clear", "crane"], known="abbey", rare="flmnr")


@pytest.fixture
def listed(tmp_path):
    def listed(*lines, name="list.txt"):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / name

    return listed


def ask(*options, lines):
    typed = "".join(f"{line}\n" for line in ["/json on", *lines])
    return json.loads(wordle32("solve", "--local", *options, typed=typed).stdout.splitlines()[-1])


def saved(home):
    return {path: path.read_bytes() for path in home.rglob("seen-*")}


def test_a_list_is_added_for_solve_and_reported(pack, listed):
    wordle32("seen", listed("light"), "--pack", pack)
    days = ["2031-03-04,3,CLEAR", "2031-03-03,2,LIGHT", "2031-03-02,1,PLUMB", "2031-03-01,0,CLEAR"]
    done = wordle32("seen", listed("Date,No,Answer", "2031-03-05,4,CAT", *days), "--pack", pack)
    assert done.stdout.splitlines() == [
        "Added 2; 1 already known.",
        "Not in the word list, but kept for a later one (1): plumb",
        "Word list en on this computer has 3 past answers. Solver rounds use them.",
    ]
    assert "skipped 1, not five letters long: 'CAT'" in done.stderr
    assert sorted(ask("--pack", pack, lines=["/list"])["past"]) == ["clear", "light"]


def test_each_language_has_its_own(listed):
    assert wordle32("seen", "-", "--pack", "fr", typed="ÉCOLE\ncœur\n").returncode == 0
    assert "fr on this computer has 3" in wordle32("seen", listed("plage")).stdout
    assert ask("--pack", "en", lines=["/seen"])["seen"] == 0


def test_a_rebuilt_pack_and_the_shipped_one_carry_on_with_them(tmp_path, listed):
    pack = write_pack(tmp_path, FAMILY)
    wordle32("seen", listed("light", "plumb"), "--pack", pack)
    write_pack(tmp_path, [*FAMILY, "plumb"])
    assert sorted(ask("--pack", pack, lines=["/list"])["past"]) == ["light", "plumb"]
    assert ask(lines=["/seen forget plumb"])["seen"] == 1
    assert ask("--pack", pack, lines=["/list"])["past"] == ["light"]


def test_past_answers_that_were_turned_off_stay_off(pack, listed):
    ask("--pack", pack, lines=["/seen light", "/seen off"])
    assert "/seen on uses them" in wordle32("seen", listed("night"), "--pack", pack).stdout
    reply = ask("--pack", pack, lines=["/seen"])
    assert (reply["seen"], reply["seen_on"]) == (2, False)


def test_a_list_past_a_limit_changes_nothing(tmp_path, listed, home, capsys):
    pack = str(write_pack(tmp_path, MADE_UP[: MOST_SEEN + 1]))
    unlisted = MADE_UP[-MOST_UNLISTED - 1 :]

    def add(words):
        return main(["seen", str(listed(*words)), "--pack", pack])

    assert add(unlisted[1:]) == 0
    before = saved(home)
    assert add([MADE_UP[0], unlisted[0]]) == 1
    assert f"At most {MOST_UNLISTED} can be kept" in capsys.readouterr().err
    assert add(MADE_UP[: MOST_SEEN - MOST_UNLISTED + 1]) == 1
    assert "5,001 past answers" in capsys.readouterr().err
    assert saved(home) == before
    assert add(MADE_UP[: MOST_SEEN - MOST_UNLISTED] + unlisted[1:]) == 0
    assert "has 5,000 past answers" in capsys.readouterr().out


def test_a_list_that_cannot_be_used_is_named(pack, listed, tmp_path, home):
    for path, cause in ((tmp_path / "lost.txt", "No such file"), (listed("cat"), "no five-letter")):
        done = wordle32("seen", path, "--pack", pack)
        assert (done.returncode, done.stdout, saved(home)) == (1, "", {})
        assert f"{path}: " in done.stderr.splitlines()[-1]
        assert cause in done.stderr


def test_a_failure_to_save_is_a_failure(listed, home):
    (home / "state").write_text("in the way")
    done = wordle32("seen", listed("light"))
    assert (done.returncode, done.stdout) == (1, "")
    assert "could not be saved" in done.stderr


def test_suggest_marks_those_of_the_run_and_leaves_the_saved_ones_alone(pack, listed, home):
    wordle32("seen", listed("night"), "--pack", pack)
    before = saved(home)
    call = ("suggest", "--pack", pack, "light:-++++", "might:-++++", "right:-++++", "sight:-++++")
    call += ("--seen", listed("2031-03-01 fight"))
    reply, done = json.loads(wordle32(*call, "--json").stdout), wordle32(*call)
    assert (reply["likely"], reply["suggest"][:2], reply["past"]) == (
        1,
        ["night", "fight"],
        ["fight"],
    )
    assert done.stdout.splitlines()[-1] == "possible: night fight~"
    assert done.stdout.count("~") == 1
    assert "~ a past answer" in done.stderr
    assert saved(home) == before


def test_a_history_that_has_just_begun_may_be_empty(pack, listed):
    call = ("suggest", "--pack", pack, "crane:-----")
    assert wordle32(*call, "--seen", listed()).stdout == wordle32(*call).stdout != ""


@pytest.mark.parametrize("command", [["suggest"], ["bot", "--url", "file:///none"]])
def test_a_board_cannot_take_a_list_for_one_run(command, listed, tmp_path):
    done = wordle32(*command, "--seen", listed("light"), "--port", tmp_path / "port")
    assert done.returncode == 2
    assert "wordle32 seen FILE --port" in done.stderr


def test_the_whole_vocabulary_has_the_rare_word_that_tells_most(pack):
    def first(*options):
        done = wordle32("suggest", "--pack", pack, "--json", "abbey:-----", *options)
        return json.loads(done.stdout)["suggest"][0]

    assert first() == first("--vocabulary", "familiar") != "flmnr" == first("--vocabulary", "all")
    call = ("bench", "--pack", pack, "--opener", "abbey", "--json", "--vocabulary")
    familiar, all_ = (json.loads(wordle32(*call, name).stdout) for name in ("familiar", "all"))
    assert all_["total"] < familiar["total"]
    with pytest.raises(InputError):
        sweep(pack, vocabulary="some")


def test_bench_plays_past_answers_last_but_still_finds_them(tmp_path, listed):
    pack = write_graded_pack(tmp_path, FAMILY[:3], rare="abbey")
    assert sweep(pack, ["might"]).total == 3
    assert sweep(pack, ["might"], seen=FAMILY[:2]).total == 1
    assert sweep(pack, ["fight"], seen=["fight"]).total == 3
    call = ("bench", "--pack", pack, "--json", "--seen", listed("1 fight", name="before.txt"))
    call += ("--targets", listed("2031-03-01 light", "2031-03-02 might"))
    assert json.loads(wordle32(*call).stdout)["distribution"] == {"1": 1, "2": 1}
    assert json.loads(wordle32(*call, "--rolling").stdout)["distribution"] == {"1": 2}
    assert wordle32("bench", "--pack", pack, "--rolling").returncode == 2

"""A pack of one's own on this computer: its saved games, its copy, and its file's name."""

import io
import os
import shutil
import zlib
from pathlib import Path

import pytest

from support.player import write_pack
from wordle32_host import cli
from wordle32_host.console.local import open_session, state_folder

WORDS = ["crane", "moist", "plumb", "fjord"]
RELEASE = Path(__file__).parents[2] / "releases" / "45f1552"
WIN = ["/play 1", "moist"]


def ask(pack, *lines):
    """The last reply of one visit."""
    with open_session(pack and str(pack), saved=True) as session:
        replies = [session.handle(line) for line in lines]
        assert all(reply["ok"] for reply in replies), replies
        assert session.player.warnings == []
    return replies[-1]


def build(folder, *more, name="my"):
    return write_pack(folder, [*WORDS, *more], ["moist"], name)


def as_released(pack, home):
    """Moves its games to where version 0.1.0 had them."""
    state_folder(str(pack)).rename(home / f"state-{zlib.crc32(pack.read_bytes()):08x}")
    shutil.rmtree(home / "packs")


def test_a_rebuilt_pack_carries_on(tmp_path):
    ask(build(tmp_path), *WIN, "/hard on", "/play 2", "crane")
    pack = build(tmp_path, "vexed")
    assert ask(pack, "/stats")["won"] == 1
    assert ask(pack, "/info")["hard"]
    assert ask(pack, "/show")["rows"] == [["crane:-----"]]
    assert ask(pack, "vexed")["turn"] == 2


@pytest.mark.parametrize("name", ["my", "en", "EN"])
def test_trying_a_pack_leaves_the_usual_game_as_it_was(tmp_path, name):
    before = ask(None, "/play 7", "crane", "/show"), ask(None, "/stats")
    ask(build(tmp_path, name=name), *WIN)
    assert (ask(None, "/show"), ask(None, "/stats")) == before
    assert ask("en", "/info")["words"] > 1000


@pytest.mark.parametrize(("name", "kept"), [("my", "my"), ("en", "own-en")])
def test_a_copy_is_kept_for_lang_and_for_when_the_file_is_gone(tmp_path, home, name, kept):
    ask(build(tmp_path, name=name), *WIN)
    pack = build(tmp_path, "vexed", name=name)
    ask(pack, "/info")
    assert [path.read_bytes() for path in home.glob("packs/*")] == [pack.read_bytes()]
    pack.unlink()
    assert ask(kept, "/stats")["won"] == 1
    assert ask(None, "/lang")["packs"] == ["en", "fr", kept]
    assert ask(None, f"/lang {kept}", "/info")["words"] == 5


def test_a_pack_from_a_board_shares_the_usual_folder(home):
    (home / "packs").mkdir()
    build(home / "packs")
    ask("my", *WIN)
    assert state_folder("my") == state_folder(None) == home / "state"
    assert ask("en", "/stats")["won"] == 1


def test_a_question_keeps_nothing(tmp_path, home):
    assert cli.main(["suggest", "--pack", str(build(tmp_path))]) == 0
    assert list(home.iterdir()) == []


def test_a_released_folder_is_found_after_a_rebuild_and_by_no_other_pack(tmp_path, home, capsys):
    shutil.copytree(RELEASE / "home", home, dirs_exist_ok=True)
    assert ask(build(tmp_path), "/stats")["played"] == 0
    assert cli.main(["words", str(RELEASE / "small.w32")]) == 0
    (tmp_path / "small.txt").write_text(capsys.readouterr().out + "vexed\n")
    pack = tmp_path / "small.w32"
    assert cli.main(["pack", str(tmp_path / "small.txt"), "--no-book", "-o", str(pack)]) == 0
    assert ask(pack, "/show")["rows"] == [["moist:--=-+"]]
    assert ask(pack, "/stats")["played"] == 1
    assert ask(RELEASE / "small.w32", "/stats")["played"] == 1


def test_a_folder_that_a_like_pack_took_still_opens_for_its_own(tmp_path, home):
    pack = build(tmp_path)
    ask(pack, *WIN)
    (state_folder(str(pack)) / "settings").unlink(missing_ok=True)
    as_released(pack, home)
    ask(build(tmp_path, "vexed", name="like"), *WIN)
    assert ask(build(tmp_path, "waltz", name="third"), "/stats")["played"] == 0
    assert ask(pack, "/stats")["played"] == 1


def test_the_folders_of_several_builds_are_each_counted_once(tmp_path, home):
    for more, wins in (([], 3), (["vexed"], 1), (["waltz"], 2)):
        pack = build(tmp_path, *more)
        hidden = [old.rename(tmp_path / old.name) for old in home.glob("state-????????")]
        ask(pack, "/contrast on", *WIN * wins, "/play 2", ["crane", *more][-1])
        as_released(pack, home)
        for old in hidden:
            old.rename(home / old.name)
    for _ in range(2):
        stats = ask(pack, "/stats")
        assert [stats[key] for key in ("played", "won", "streak", "best_streak")] == [6, 6, 2, 3]
        assert ask(pack, "/show")["rows"] == [["waltz:---=-"]]


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        (b"caf\xe9", "caf%E9"),
        (b"two\nlines\r", "two%0Alines%0D"),
        (b"\x1b[2Jmy\tlist", "%1B[2Jmy%09list"),
        ("é à".encode(), "é à"),
        (b"\xff" * 251, "%FF%FF%FF%FF%FF%FF%F-" + format(zlib.crc32(b"\xff" * 251), "08x")),
    ],
    ids=["latin-1", "line break", "escape", "accents", "longest"],
)
def test_a_file_of_any_name_plays(tmp_path, monkeypatch, stem, name):
    pack = str(build(tmp_path, name=os.fsdecode(stem)))
    assert ask(pack, "/hard on", *WIN, "/daily 2031-03-05", "moist", "/info")["pack"] == name
    assert ask(pack, "/info")["hard"]
    assert ask(name, "/stats")["won"] == 2
    assert ask(None, f"/lang {name}")["pack"] == ask(None, "/info")["pack"] == name
    (tmp_path / "past.txt").write_text("crane")
    monkeypatch.setattr("sys.stdin", io.StringIO("/lang\n"))
    for call in (
        ["play"],
        ["solve"],
        ["suggest"],
        ["review", "--answer", "moist", "moist"],
        ["seen", str(tmp_path / "past.txt")],
        ["words"],
    ):
        assert cli.main([*call, pack] if call == ["words"] else [*call, "--pack", pack]) == 0

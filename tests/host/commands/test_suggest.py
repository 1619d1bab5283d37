import json
import re
from argparse import Namespace

import pytest

from support.command_line import wordle32
from support.deployed import APP, deployed_board
from support.packs import make_graded_bytes, make_pack_bytes
from wordle32_host.console.adviser import open_adviser
from wordle32_host.errors import CommandError


@pytest.fixture
def pack(tmp_path):
    path = tmp_path / "small.w32"
    path.write_bytes(make_pack_bytes(["could", "would", "crane", "spelt"], ["could", "crane"]))
    return path


def test_text_has_one_key_a_line(pack):
    assert wordle32("suggest", "--pack", pack, "spelt:---+-").stdout.splitlines()[:2] == [
        "left: 2",
        "likely: 1",
    ]


def test_the_board_and_this_computer_give_the_same_json(virtual_board, tmp_path, home):
    board = deployed_board(virtual_board, tmp_path)
    rows = ["--json", "above:--=--", "--hard", "WORDS:bgbyb", "doggo,=+---"]
    local, remote = wordle32("suggest", *rows), wordle32("suggest", "--port", board.port, *rows)
    assert json.loads(local.stdout) == json.loads(remote.stdout)
    assert set(json.loads(local.stdout)) == {"ok", "left", "likely", "suggest", "possible"}
    assert list(home.iterdir()) == []


def test_a_solved_game_has_nothing_to_suggest(pack):
    done = wordle32("suggest", "--pack", pack, "--json", "could:+++++")
    assert json.loads(done.stdout)["suggest"] == []


def test_conflicting_rows_fail_with_the_json_error():
    done = wordle32("suggest", "--json", "crane:-----", "crate:+++--")
    assert done.returncode == 1
    assert json.loads(done.stdout)["conflict"]


@pytest.mark.parametrize("row", ["crane", "cran:-----", "crane:++++=", "crane:---", "a\x03b"])
def test_a_malformed_row_is_a_wrong_call(row):
    done = wordle32("suggest", row)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_a_board_with_a_bad_pack_says_so(virtual_board, tmp_path):
    board = deployed_board(virtual_board, tmp_path, ["en"], files={f"{APP}/packs/en.w32": b"junk"})
    done = wordle32("suggest", "--port", board.port)
    assert (done.returncode, done.stdout) == (1, "")
    assert "not a wordle32 pack" in done.stderr


def test_the_adviser_leaves_out_refused_words_and_raises_on_a_conflict(pack):
    with open_adviser(Namespace(pack=str(pack), port=None, strategy=None)) as adviser:
        assert adviser.advise([("spelt", "---+-")], refused=["could"])["suggest"][0] == "would"
        with pytest.raises(CommandError):
            adviser.advise([("crane", "-----"), ("crane", "+----")])


def test_a_strategy_can_be_named():
    rows = ("above:--=--", "words:-+-=-", "doggo:=+---")
    fitting = json.loads(wordle32("suggest", "--json", "--strategy", "alphabetical", *rows).stdout)
    assert fitting["suggest"][:2] == ["could", "found"]


@pytest.mark.parametrize(("row", "status"), [("crane:-----", 0), ("spelt:---++", 1)])
def test_one_tile_changes_are_offered_beside_the_result(tmp_path, row, status):
    pack = tmp_path / "slips.w32"
    pack.write_bytes(make_graded_bytes("could crane", rare="would"))
    call = ("suggest", "--pack", pack, row)
    fix, done = json.loads(wordle32(*call, "--json").stdout)["fixes"][0], wordle32(*call)
    assert (done.returncode, fix["words"]) == (status, ["could"])
    assert f"row 1, {fix['guess']} {fix['feedback']}" in done.stderr
    assert all(re.match(r"\w+:", line) for line in done.stdout.splitlines())

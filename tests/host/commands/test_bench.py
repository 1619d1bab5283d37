import json

import pytest

from support.command_line import wordle32
from support.packs import make_pack_bytes
from wordle32_host.lab.bench import sweep

FAMILY = [letter + "ight" for letter in "beflmnrs"]


@pytest.fixture
def pack(tmp_path):
    path = tmp_path / "family.w32"
    path.write_bytes(make_pack_bytes(FAMILY))
    return path


def test_guesses_past_the_sixth_count_and_are_lost(pack):
    """Each guess rules out only itself, so the eight words take one to eight guesses."""
    result = json.loads(wordle32("bench", "--pack", pack, "--json").stdout)
    assert (result["games"], result["total"], result["mean"], result["worst"]) == (8, 36, 4.5, 8)
    assert result["lost"] == ["right", "sight"]


def test_the_distribution_is_printed(pack):
    lines = wordle32("bench", "--pack", pack, "--opener", "ZZZZZ").stdout.splitlines()
    assert [line.split()[:2] for line in lines[:2]] == [["1", "0"], ["2", "1"]]
    assert lines[-2:] == ["8 games, 44 guesses, mean 5.5000", "lost: night right sight"]


def test_targets_may_be_dated_repeated_or_unknown(pack, tmp_path):
    targets = tmp_path / "targets.txt"
    text = "# history\r\n2022-01-01 EIGHT\r\n2022-01-02,eight\r\n2022-01-03 crane\r\n"
    targets.write_text(text, encoding="utf-16")
    done = wordle32("bench", "--pack", pack, "--targets", targets, "--json")
    result = json.loads(done.stdout)
    assert (result["games"], result["total"], result["lost"]) == (3, 2 + 2 + 7, ["crane"])
    assert "count as lost (1): crane" in done.stderr


def test_a_bad_opener_is_a_wrong_call(pack):
    done = wordle32("bench", "--pack", pack, "--opener", "four")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--opener" in done.stderr


def test_cpython_plays_the_same_games(micropython, pack, monkeypatch):
    on_micropython = sweep(pack, opener="flume")
    monkeypatch.setenv("PATH", "")
    assert sweep(pack, opener="flume") == on_micropython

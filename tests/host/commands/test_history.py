"""`wordle32 history`, on this computer and on a board."""

import csv
import gzip
import io
import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from PIL import Image

from support.backups import ask_here, here
from support.deployed import STATE, deployed_board
from support.flash_image import grow_image
from support.owner import wordle32
from support.player import write_pack
from wordle32_host.lab.history import listing
from wordle32_host.resources import data_dir
from wordle32_host.virtual_board.hardware import Hardware

RELEASE = Path(__file__).parents[2] / "releases" / "45f1552"


@pytest.fixture
def played(home):
    """A daily won in 2 a week ago, a lost game, and a real game won in 3. "could" is the answer."""
    (home / "packs").mkdir()
    write_pack(home / "packs", answers=["could"], name="=été")
    ask_here("/lang =été", f"/date {date.today() - timedelta(7)}", "/daily", "crane", "could")
    ask_here("/play 1", "moist", "/giveup", "/solve", "llama =----", "about --==-", "could +++++")


def table_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_the_games_and_a_summary_are_printed(played):
    lines = [" ".join(line.split()) for line in here("history").out.splitlines()]
    assert lines[1:4] == [
        f"3 {date.today() - timedelta(7)} daily 2/6 could =été crane could",
        "2 - practice X/6 could =été moist",
        "1 - solver 3/6 could =été llama about could",
    ]
    assert "Listed, by Wordle's rules: 3 games, 2 won (66%), in 2.50 guesses on average." in lines
    assert "In all, dailies: played 1, won 1. Streak 0 days, best 1." in lines


def test_a_board_gives_the_consoles_own_objects_too(played, virtual_board, tmp_path, home):
    record = json.loads(here("history", "--json").out)
    history, progress = ask_here("/history 2000", "/progress")
    assert record["games"] == history["games"]
    assert record["progress"]["skills"] == progress["skills"] != []
    files = {f"{STATE}/{path.name}": path.read_bytes() for path in (home / "state").iterdir()}
    board = deployed_board(virtual_board, tmp_path, files=files)
    on_board = json.loads(wordle32("history", board, "--json").out)
    assert (on_board["games"], on_board["stats"]) == (record["games"], record["stats"])


def test_the_spreadsheet_keeps_accents_and_runs_nothing(played, tmp_path):
    here("history", "--csv", tmp_path / "games.csv")
    data = (tmp_path / "games.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfdate,")
    daily, lost, real = table_of(data)
    assert (daily["pack"], daily["rows"]) == ("'=été", "crane:+---- / could:+++++")
    assert (lost["date"], lost["state"], lost["guesses"]) == ("", "lost", "1")
    assert (real["mode"], real["opener"], real["answer"]) == ("round", "llama", "could")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *(
            (name, f"'{name}")
            for name in ("=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\uff1d1", "1-2")
        ),
        ("a;=1+1", "a;'=1+1"),
        ('a",=1', 'a",=1'),
        ("élan", "élan"),
    ],
)
def test_a_packs_name_stays_text(name, cell):
    game = {"pack": name, "answer": None, "rows": []}
    assert table_of(listing.spreadsheet([game]))[0]["pack"] == cell


def test_control_codes_in_a_name_do_not_reach_the_terminal(played):
    game = ask_here("/history 1")[0]["games"][0] | {"pack": "\x1b[2J"}
    assert " ?[2J " in list(listing.table([game]))[1]


def test_the_picture_shows_the_loss_and_an_empty_one_none(played, tmp_path, monkeypatch):
    def orange_pixels():
        assert here("history", "--picture", tmp_path / "me.png").status == 0
        with Image.open(tmp_path / "me.png") as picture:
            colours = picture.convert("RGB").getcolors(1 << 24)
        return sum(count for count, colour in colours if colour == (0xC2, 0x41, 0x0C))

    assert orange_pixels() > 1000
    monkeypatch.setenv("WORDLE32_HOME", str(tmp_path / "new"))
    assert orange_pixels() == 0


def test_an_empty_history(tmp_path):
    outcome = here("history", "--csv", tmp_path / "games.csv")
    assert outcome.out == "There is no finished game in the history on this computer yet.\n"
    assert (outcome.status, table_of((tmp_path / "games.csv").read_bytes())) == (0, [])
    assert json.loads(here("history", "--json").out)["games"] == []


def test_a_board_with_older_firmware(virtual_board, tmp_path):
    image = tmp_path / "released.img"
    image.write_bytes(gzip.decompress((RELEASE / "board.img.gz").read_bytes()))
    board = virtual_board(image=grow_image(image), hardware=Hardware("t-display"))
    outcome = wordle32("history", board, "--csv", tmp_path / "games.csv")
    assert "too old to keep a history. Run `wordle32 flash`." in outcome.error
    assert (outcome.status, (tmp_path / "games.csv").exists()) == (1, False)


def test_a_wrong_file_is_known_before_anything_is_asked(tmp_path):
    assert here("history", "--picture", tmp_path / "me.gif").status == 2
    assert "no folder" in here("history", "--csv", tmp_path / "absent" / "games.csv").error
    assert list(data_dir().iterdir()) == []

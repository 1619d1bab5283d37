"""`wordle32 backup` and `restore` on this computer, and the files that a restore refuses."""

import errno
import gzip
import os
import random
import shutil
import zipfile
from pathlib import Path

import pytest

from support.backups import OWN_PACK, ask_here, games_here, here, members, play_here, rewritten
from support.deployed import APP
from support.flash_image import read_image
from support.player import write_pack
from wordle32 import storage
from wordle32_host.board.deploy.layout import digest
from wordle32_host.console.backups.archive import MANIFEST, MAX_BYTES, MAX_FILES, read_backup
from wordle32_host.console.backups.belongings import STATE_NAME, is_shipped
from wordle32_host.console.local import open_session
from wordle32_host.errors import CommandError
from wordle32_host.resources import HOME_VARIABLE, shipped_packs

TESTS = Path(__file__).parents[2]
SAMPLE = TESTS / "samples" / "backup-v1.zip"
ENGLISH_GAME = "game-939de62c"


@pytest.fixture
def sample(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path))


@pytest.fixture
def move_house(tmp_path, monkeypatch):
    return lambda: monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "another" / "computer"))


def everything_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != "lock"]
    return {path: path.read_bytes() for path in files}


def with_byte(data, at, value):
    return data[:at] + bytes([value]) + data[at + 1 :]


def test_everything_moves_to_another_computer(tmp_path, home, move_house):
    play_here(own=True)
    games = games_here()
    assert "past answers; your pack mine." in here("backup", tmp_path / "b.zip").err
    saved = {f"state/{path.name}" for path in (home / "state").iterdir()}
    assert members(tmp_path / "b.zip").keys() == saved | {"packs/mine.w32", MANIFEST}
    move_house()
    assert here("restore", tmp_path / "b.zip").out.startswith("Restored to this computer")
    assert games_here() == games


def test_the_sample_restores():
    assert here("restore", SAMPLE).status == 0
    games = games_here()
    assert (games["pack"], games["hard"], games["seen"]) == ("mine", True, 1)
    assert (games["stats"]["played"], len(games["rows"])) == (2, 1)
    history, daily = ask_here("/history", "/daily 2031-03-05")
    assert [game["kind"] for game in history["games"]] == ["daily", "wordle"]
    assert daily["state"] == "lost"


@pytest.mark.parametrize("version", ["state-v1", "state-v2"])
def test_state_of_an_earlier_format_moves_whole(tmp_path, home, move_house, version):
    shutil.copytree(TESTS / "samples" / version, home / "state")
    assert "Warning" not in here("backup", tmp_path / "b.zip").err
    games = games_here()
    move_house()
    assert here("restore", tmp_path / "b.zip").status == 0
    assert games_here() == games
    assert games["stats"]["played"] > 0


def test_what_a_restore_replaces_is_kept_each_time(home):
    ask_here("/lang fr", "/seen porte", "/play 5", "/giveup")
    (home / "state" / "notes.txt").write_text("not ours")
    before = games_here()
    kept = here("restore", SAMPLE).out.splitlines()[0].partition(" kept in ")[2]
    assert ask_here("/lang fr", "/seen")[1]["seen"] == 0
    assert here("restore", kept).status == 0
    assert games_here() == before
    assert len(list((home / "backups").iterdir())) == 2
    assert (home / "state" / "notes.txt").read_text() == "not ours"


def test_a_pack_file_travels_with_its_games(tmp_path, move_house):
    path = tmp_path / "en.w32"  # which must not pass for the shipped one
    path.write_bytes(OWN_PACK)
    with open_session(str(path), saved=True) as session:
        session.handle("/play 4")
        session.handle("llama")
        rows = session.handle("/show")["rows"]
    assert "`--pack own-en` are kept apart" in here("backup", tmp_path / "usual.zip").err
    assert here("backup", tmp_path / "b.zip", "--pack", path).status == 0
    move_house()
    here("restore", tmp_path / "b.zip")
    assert (games_here()["pack"], games_here()["rows"]) == ("own-en", rows)
    assert here("restore", tmp_path / "b.zip", "--pack", path).status == 0
    with open_session(str(path), saved=True) as session:
        assert session.handle("/show")["rows"] == rows


def test_past_answers_given_with_a_pack_file_are_in_the_usual_backup(tmp_path, move_house):
    with open_session(str(write_pack(tmp_path, ["crane", "moist"], name="my")), True) as session:
        assert session.handle("/seen crane")["ok"]
    here("backup", tmp_path / "b.zip")
    move_house()
    here("restore", tmp_path / "b.zip")
    assert games_here()["seen"] == 1


def test_a_restored_packs_file_plays_the_games_that_came_with_it(tmp_path, move_house):
    play_here(own=True)
    here("backup", tmp_path / "mine.zip")
    move_house()
    here("restore", tmp_path / "mine.zip")
    (tmp_path / "mine.w32").write_bytes(OWN_PACK)
    for pack in (str(tmp_path / "mine.w32"), "mine"):
        with open_session(pack, saved=True) as session:
            assert len(session.handle("/history")["games"]) == 2


def test_a_restore_replaces_past_answers_that_another_pack_has_shared(tmp_path):
    ask_here("/play 1", "moist")
    here("backup", tmp_path / "before.zip")
    ask_here("/seen crane house")
    with open_session(str(write_pack(tmp_path, name="my", language="en")), saved=True) as session:
        assert session.handle("/seen")["seen"] == 2
    here("restore", tmp_path / "before.zip")
    assert ask_here("/seen")[0]["seen"] == 0


def test_a_pack_whose_name_suits_no_other_system_is_renamed(tmp_path, home, move_house):
    (home / "packs").mkdir()
    (home / "packs" / ".dotted.w32").write_bytes(OWN_PACK)
    ask_here("/lang .dotted", "/daily 2031-03-05", "crane", "/giveup")
    assert "is called dotted in the backup" in here("backup", tmp_path / "b.zip").err
    assert read_backup(tmp_path / "b.zip").packs == {"dotted": OWN_PACK}
    move_house()
    here("restore", tmp_path / "b.zip")
    history, daily = ask_here("/history", "/daily 2031-03-05")
    assert ([game["pack"] for game in history["games"]], daily["state"]) == (["dotted"], "lost")


def test_no_released_pack_passes_for_the_players_own(tmp_path):
    images = sorted(TESTS.glob("releases/*/board.img.gz"))
    assert images
    for image in images:
        (tmp_path / "image").write_bytes(gzip.decompress(image.read_bytes()))
        files = read_image(tmp_path / "image")
        assert all(is_shipped(n, digest(files[f"{APP}/packs/{n}.w32"])) for n in ("en", "fr"))
    assert not any(is_shipped(name, digest(OWN_PACK)) for name in shipped_packs())


def test_every_stored_state_file_is_one_that_is_backed_up():
    names = {path.name for path in TESTS.glob("samples/state-v*/*")}
    assert names
    assert [name for name in names if not STATE_NAME.fullmatch(name)] == []


class TestRefused:
    @pytest.fixture(autouse=True)
    def nothing_changes(self, home):
        shutil.copytree(TESTS / "samples" / "state-v2", home / "state")
        before = everything_in(home)
        yield
        assert everything_in(home) == before

    def refusal(self, path):
        outcome = here("restore", path)
        assert (outcome.status, outcome.out, len(outcome.err.splitlines())) == (1, "", 1)
        return outcome.error

    @pytest.mark.parametrize(
        "name",
        [
            *("../settings", "/main.py", "state/../boards.json", "state/x", "state/settings\n"),
            *("packs/../up.w32", "packs/a\\b.w32", "packs/C:x.w32", "packs/\x1b[2J.w32"),
        ],
    )
    def test_a_name_that_is_not_ours(self, sample, name):
        error = self.refusal(rewritten(sample, {name: OWN_PACK}))
        assert f"{name!a}, which is not a file of wordle32's" in error

    @pytest.mark.parametrize(
        ("name", "change", "cause"),
        [
            ("state/settings", lambda data: with_byte(data, 3, 200), "settings is from a newer"),
            ("state/settings", lambda data: data[:12], "settings is damaged"),
            ("packs/mine.w32", lambda data: with_byte(data, 4, 200), "mine is from a newer"),
            ("packs/mine.w32", lambda data: data[:-1], "mine is damaged"),
            (MANIFEST, lambda data: None, "is not a wordle32 backup"),
            (MANIFEST, lambda data: data[:-9], "json is damaged"),
            (MANIFEST, lambda data: b"[" * 100_000, "json is damaged"),
        ],
    )
    def test_a_bad_file_inside(self, sample, name, change, cause):
        assert cause in self.refusal(rewritten(sample, {name: change(members(sample)[name])}))

    def test_a_sound_envelope_around_nonsense(self, sample, tmp_path):
        storage.write_file(str(tmp_path), ENGLISH_GAME, [b"\xff" * 20])
        changes = {f"state/{ENGLISH_GAME}": (tmp_path / ENGLISH_GAME).read_bytes()}
        assert f"{ENGLISH_GAME} is damaged" in self.refusal(rewritten(sample, changes))

    @pytest.mark.parametrize(
        ("manifest", "cause"),
        [
            ({"format": 2}, "Upgrade wordle32"),
            ({"format": "1"}, "damaged"),
            ({"files": []}, "damaged"),
            ({"pack": 7}, "damaged"),
        ],
    )
    def test_a_bad_manifest(self, sample, manifest, cause):
        assert cause in self.refusal(rewritten(sample, {}, manifest))

    @pytest.mark.parametrize(("data", "cause"), [(None, "is missing"), (b"", "not as it was")])
    def test_a_file_that_is_not_as_listed(self, sample, data, cause):
        assert cause in self.refusal(rewritten(sample, {"state/settings": data}, listed=False))

    def test_too_much(self, sample, tmp_path):
        many = {f"state/history-{number}": b"" for number in range(MAX_FILES)}
        for changes in (many, {"packs/big.w32": bytes(MAX_BYTES)}):
            assert "at most 16 MiB and 1,000 files" in self.refusal(rewritten(sample, changes))
        os.truncate(sample, MAX_BYTES + 1)
        assert "at most 16 MiB" in self.refusal(sample)

    def test_a_method_whose_output_has_no_bound(self, sample):
        with zipfile.ZipFile(sample, "a", zipfile.ZIP_BZIP2) as archive:
            archive.writestr("state/history-9", b"")
        assert "another method" in self.refusal(sample)

    def test_something_else_or_nothing(self, tmp_path):
        assert "not a file that `wordle32 backup` made" in self.refusal(shipped_packs()["fr"])
        assert "No such file" in self.refusal(tmp_path / "absent.zip")

    def test_any_damage_that_matters(self, sample, monkeypatch):
        """A changed date inside the zip does not."""
        monkeypatch.setattr("wordle32_host.console.backups.archive.check", lambda owned: None)
        whole, sound, chance = sample.read_bytes(), read_backup(sample), random.Random(32)
        for at in range(len(whole)):
            for damaged in (whole[:at], with_byte(whole, at, whole[at] ^ 1 << chance.randrange(8))):
                sample.write_bytes(damaged)
                try:
                    assert read_backup(sample) == sound
                except CommandError as error:
                    assert "Nothing was changed" in str(error)

    def test_a_restore_whose_own_backup_cannot_be_kept(self, monkeypatch):
        monkeypatch.setattr(os, "fsync", full_disk)
        assert "Nothing was restored" in here("restore", SAMPLE).error


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


class TestWriting:
    def test_a_failed_write_leaves_the_earlier_file(self, sample, monkeypatch):
        ask_here("/hard on")
        monkeypatch.setattr(os, "fsync", full_disk)
        assert "No space left" in here("backup", sample).error
        assert everything_in(sample.parent) == {sample: SAMPLE.read_bytes()}

    def test_an_empty_backup_replaces_no_other(self, sample, tmp_path):
        assert "Nothing is saved on this computer" in here("backup", sample).error
        assert sample.read_bytes() == SAMPLE.read_bytes()
        assert here("backup", tmp_path / "empty.zip").status == 0
        assert here("restore", tmp_path / "empty.zip").status == 0

    def test_damaged_files_do_not_spoil_a_backup(self, tmp_path, home, move_house):
        play_here(own=False)
        (home / "state" / "settings").write_bytes(b"scribble")
        (home / "packs").mkdir()
        (home / "packs" / "cut.w32").write_bytes(OWN_PACK[:50])
        warnings = here("backup", tmp_path / "b.zip").err
        assert "settings is damaged" in warnings
        assert "the pack cut is damaged" in warnings
        assert members(tmp_path / "b.zip")["state/settings.damaged"] == b"scribble"
        move_house()
        assert here("restore", tmp_path / "b.zip").status == 0
        assert games_here()["stats"]["played"] == 2

    def test_a_newer_file_is_kept_as_it_is(self, tmp_path, home):
        (home / "state").mkdir()
        newer = with_byte(members(SAMPLE)["state/settings"], 3, 200)
        (home / "state" / "settings").write_bytes(newer)
        assert "from a newer wordle32" in here("backup", tmp_path / "b.zip").err
        assert members(tmp_path / "b.zip")["state/settings"] == newer

    def test_ctrl_c_between_the_two_renames_puts_the_games_back(self, home, monkeypatch):
        ask_here("/hard on")
        before, rename = everything_in(home / "state"), Path.rename

        def interrupted(path, target):
            if path.name == "new":
                raise KeyboardInterrupt
            return rename(path, target)

        monkeypatch.setattr(Path, "rename", interrupted)
        assert here("restore", SAMPLE).status == 130
        assert everything_in(home / "state") == before

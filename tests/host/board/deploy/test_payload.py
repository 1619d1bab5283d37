import json
from pathlib import Path

import pytest

from support.packs import make_pack_bytes
from wordle32_host import resources
from wordle32_host.board import profiles
from wordle32_host.board.deploy import layout, payload
from wordle32_host.board.deploy.build import Target
from wordle32_host.errors import UsageError

ESP32 = Target(6 | 3 << 8 | 10 << 10)


def test_both_shipped_packs_go_unless_told_otherwise():
    assert list(payload.load_packs([])) == ["en", "fr"]
    assert list(payload.load_packs(["fr"])) == ["fr"]


def test_the_first_pack_named_is_the_default(tmp_path):
    (tmp_path / "mine.w32").write_bytes(make_pack_bytes(["crane"]))
    packs = payload.load_packs([str(tmp_path / "mine.w32"), "en", "en"])
    files = payload.board_files(ESP32, packs)
    assert json.loads(files[layout.CONFIG]) == {"packs": ["mine", "en"]}
    assert files[f"{layout.PACKS}/en.w32"] == resources.pack_path("en").read_bytes()


@pytest.mark.parametrize(
    ("language", "words", "is_sent"),
    [
        ("en", "crane", True),
        ("fr", "which their would", False),
        ("und", "which their would", True),
        ("und", "which pasta", False),
    ],
)
def test_the_meanings_go_with_any_english_pack(language, words, is_sent):
    packs = payload.load_packs(["fr"]) | {"mine": make_pack_bytes(words.split(), language=language)}
    sent = payload.board_files(ESP32, packs).get(f"{layout.APP}/en.meanings")
    assert sent == (resources.meanings_path().read_bytes() if is_sent else None)


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("NYT.w32", "nyt"),
        ("Español (2).w32", "espanol-2"),
        ("x'); os.remove('boot.py.w32", "x-os-remove-boot"),
        ("слова.w32", "pack"),
    ],
)
def test_pack_names_can_be_typed_and_stored(file, name):
    assert payload.pack_name(Path(file)) == name


def test_two_packs_cannot_share_a_name(tmp_path):
    (tmp_path / "EN.w32").write_bytes(make_pack_bytes(["crane"]))
    with pytest.raises(UsageError, match="Two packs would be called en"):
        payload.load_packs(["en", str(tmp_path / "EN.w32")])


def test_only_the_display_code_of_the_profile_is_sent():
    def display_files(board):
        files = payload.board_files(ESP32, payload.load_packs([]), board and profiles.load(board))
        return {path for path in files if "/display/" in path}

    oled, cyd = display_files("oled"), display_files("cyd")
    assert not display_files(None)
    assert {path for path in oled - cyd if path.endswith(".mpy")}
    assert {path for path in cyd - oled if path.endswith(".mpy")}
    assert any(path.endswith(".font") for path in oled)

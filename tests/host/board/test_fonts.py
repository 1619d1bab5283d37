import pytest

from wordle32.display.font import Font
from wordle32_host.board import profiles
from wordle32_host.board.fonts import font_files


def board_fonts(tmp_path, board, letters):
    for name, data in font_files(profiles.load(board), letters).items():
        path = tmp_path / name.rsplit("/", 1)[1]
        path.write_bytes(data)
        yield Font(str(path))


def shape(font, character):
    offset, width, height, rise, _ = font.glyph(character)
    return width, rise, bytes(font.pixels[offset:][: (width + 3) // 4 * height])


@pytest.mark.parametrize("board", ["oled", "cyd"])
@pytest.mark.parametrize(
    "letters",
    [
        "abcdefghijklmnopqrstuvwxyzñäöüß",
        "abcçdefgğhıijklmnoöprsştuüvyz",
        "aąbcćdeęfghijklłmnńoóprsśtuwyzźż",
        "абвгдежзийклмнопрстуфхцчшщъыьэюя",
        "αβγδεζηθικλμνξοπρστυφχψω",
        "אבגדהוזחטיכלמנסעפצקרשת",
    ],
    ids=["German and Spanish", "Turkish", "Polish", "Russian", "Greek", "Hebrew"],
)
def test_every_letter_has_a_shape_of_its_own(tmp_path, board, letters):
    for font in board_fonts(tmp_path, board, letters):
        shapes = {shape(font, font.capital(letter)) for letter in letters}
        assert len(shapes - {shape(font, "?")}) == len(letters)


def test_capitals(tmp_path):
    font = next(board_fonts(tmp_path, "oled", "ñäßıя"))
    assert [font.capital(letter) for letter in "añäßıя"] == list("AÑÄßıЯ")


def test_stand_ins_are_announced(capsys):
    font_files(profiles.load("oled"), "añ")
    assert capsys.readouterr().err == ""
    font_files(profiles.load("oled"), "aქ")
    assert "ქ as 1" in capsys.readouterr().err


def test_only_the_packs_letters_are_sent(tmp_path):
    font = next(board_fonts(tmp_path, "oled", "ñ"))
    assert shape(font, "ä") == shape(font, "?") != shape(font, "ñ")

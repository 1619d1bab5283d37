"""Draws the letters known so far as a keyboard. On a touch screen it is one."""

from __future__ import annotations

from ...compat import const
from ...rules import GREY
from ..events import DELETE, ENTER
from ..styles import KEY, LARGE, SPENT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..play import Play
    from ..ui import Ui

_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
_NATIONAL = {"fr": "azertyuiop qsdfghjklm wxcvbn", "de": "qwertzuiopü asdfghjklöä yxcvbnm"}
_WIDE_KEYS = const(3)  # the room that Enter and Delete take together, in keys
_OLED_COLUMNS = const(9)
_TALLEST_KEY = const(26)  # unless it is for touching


def arrange_keys(letters: str, language: str, mono: bool) -> list[bytes]:
    """The letters' numbers in rows: as on the language's keyboard, or else in their own order."""
    usual = _NATIONAL.get(language[:2], _QWERTY).split()
    rows = [[letters.index(key) for key in row if key in letters] for row in usual]
    others = [i for i in range(len(letters)) if not any(i in row for row in rows)]
    if mono or 2 * len(others) > len(letters):
        columns = _OLED_COLUMNS if mono else (len(letters) + _WIDE_KEYS + 2) // 3
        numbers = bytes(range(len(letters)))
        return [numbers[i : i + columns] for i in range(0, len(letters), columns)]
    for letter in others:
        loads = [len(rows[0]), len(rows[1]), len(rows[2]) + _WIDE_KEYS]
        rows[loads.index(min(loads))].append(letter)
    return [bytes(row) for row in rows if row]


def draw_keys(ui: Ui, play: Play) -> None:
    x, y, width, height = ui.layout.keys
    if not play.key_rows:
        play.key_rows = arrange_keys(play.pack.alphabet.letters, play.pack.language, ui.layout.mono)
    touch, rows = ui.layout.touch, play.key_rows
    columns = max(10 - ui.layout.mono, len(rows[-1]) + _WIDE_KEYS * touch, *map(len, rows))
    pitch = width // columns
    row_pitch = height // len(rows) if touch else min(height // len(rows), 2 * pitch, _TALLEST_KEY)
    if ui.layout.mono:
        gap, key_height = 0, 9
    else:
        gap = 2 if pitch > 16 else 1
        key_height = row_pitch - gap
    y += (height - row_pitch * len(rows) + row_pitch - key_height) // 2
    for row in rows:
        left = x + (width - pitch * (columns if ui.layout.mono else len(row)) + gap) // 2
        styles = [SPENT if play.known[letter] == GREY else play.known[letter] for letter in row]
        ui.canvas.row(
            (left, y, pitch - gap, key_height),
            pitch,
            styles,
            [play.capitals[letter] for letter in row],
            (play.choose, row),
        )
        y += row_pitch
    if touch:
        y -= row_pitch
        wide = left - x - gap - 1
        ui.canvas.box((x + 1, y, wide, key_height), KEY | LARGE, "✓", (ui.handle, (ENTER,)))
        rect = x + width - wide - 1, y, wide, key_height
        ui.canvas.box(rect, KEY | LARGE, "⌫", (ui.handle, (DELETE,)))

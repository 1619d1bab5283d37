"""What several screens have in common."""

from __future__ import annotations

from ...compat import const
from ...rules import MAX_TURNS, letter_at, mark_at
from ..events import MENU, TURN
from ..styles import DIM, KEY, LARGE, LEFT, RIGHT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..play import Play
    from ..ui import Ui

PLACES = (0, 1, 2, 3, 4)
_LARGE_FROM = const(20)  # pixels that a tile needs each way for the large font


def title_of(kind: str) -> str:
    return kind[0].upper() + kind[1:]


def spelled(play: Play, word: int) -> str:
    return "".join(letters_of(play, word))


def letters_of(play: Play, word: int) -> list[str]:
    return [play.capitals[letter_at(word, i)] for i in PLACES]


def marks_of(feedback: int, flags: int) -> bytes:
    return bytes([mark_at(feedback, i) | flags for i in PLACES])


def tile_flags(width: int, height: int) -> int:
    return LARGE if min(width, height) >= _LARGE_FROM else 0


def visible_rows(ui: Ui, play: Play) -> range:
    """The rows that are drawn. Where not all fit, the early ones scroll away."""
    mode = play.mode
    count = mode.turn_limit if play.per_page > 1 else MAX_TURNS
    needed = len(mode.guesses) + (not play.over)
    if play.over:
        needed = max(len(mode.boards[board]) for board in play.boards())
    elif mode.solving and ui.layout.mono:
        needed += 1  # room for the line under the tile whose colour is being set
    first = max(0, needed - count)
    return range(first, first + count)


def draw_corner_button(ui: Ui, label: str) -> None:
    """On a touch screen: the way into the menu, and out of it."""
    ui.canvas.box((ui.layout.width - 36, 2, 35, 26), KEY, label, (ui.handle, (MENU,)))


def draw_title(ui: Ui, title: str, page: int, pages: int) -> None:
    """The top of a menu or a page. A touch screen gets buttons, to turn the page and to leave."""
    width, height = ui.layout.width, ui.layout.title_height
    count = f"{page + 1}/{pages}" if pages > 1 else ""
    if ui.layout.touch:
        draw_corner_button(ui, "⌫")
        if count:
            ui.canvas.box((width - 96, 2, 56, 26), KEY, count + " >", (ui.handle, (TURN,)))
        width -= 98
    elif count:
        width -= 36
        ui.canvas.box((width, 0, 36, height), DIM | RIGHT, count)
    ui.canvas.box((0, 0, width, height), DIM | LEFT, title.upper())

"""The top of a menu or a page."""

from __future__ import annotations

from ...compat import const
from ..styles import DIM, KEY, LEFT, RIGHT
from .play_view import draw_corner_button

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..ui import Ui


def draw_title(ui: Ui, title: str, page: int, pages: int, turn: Callable[[int], None]) -> None:
    """A touch screen gets buttons, to `turn` the page and to leave."""
    width, height = ui.layout.width, ui.layout.title_height
    count = f"{page + 1}/{pages}" if pages > 1 else ""
    if ui.layout.touch:
        draw_corner_button(ui, "⌫")
        if count:
            ui.canvas.box((width - 96, 2, 56, 26), KEY, count + " >", (turn, (1,)))
        width -= 98
    elif count:
        width -= 36
        ui.canvas.box((width, 0, 36, height), DIM | RIGHT, count)
    ui.canvas.box((0, 0, width, height), DIM | LEFT, title.upper())

"""Something to read, a screenful at a time."""

from __future__ import annotations

from ...compat import const
from ..events import BACK, DELETE, MENU, NEXT, PREVIOUS, TURN
from ..styles import DIM, LEFT, RIGHT, TEXT
from .parts import draw_title

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    from ..events import Event
    from ..ui import Ui

    # A height, and the function that draws the last value at a given y.
    Line: TypeAlias = tuple[int, Callable[[Ui, int, Any], None], Any]


class Page:
    def __init__(self, ui: Ui, title: str, blocks: list[list[Line]]) -> None:
        """A block's lines stay on one screen if they can."""
        self._ui, self._title = ui, title
        self._screens: list[list[tuple[int, Line]]] = [[]]
        self._at = 0
        top, bottom = ui.layout.title_height, ui.layout.height
        y = top
        for block in blocks:
            for i, line in enumerate(block):
                needed = line[0] if i else sum(height for height, _, _ in block)
                if y + needed > bottom and y > top:
                    self._screens.append([])
                    y = top
                self._screens[-1].append((y, line))
                y += line[0]
            y += ui.canvas.font.line_height // 2

    def handle(self, event: Event) -> None:
        if event in (NEXT, PREVIOUS, TURN) and len(self._screens) > 1:
            self._turn(-1 if event == PREVIOUS else 1)
        elif event in (BACK, DELETE, MENU) or self._at == len(self._screens) - 1:
            self._ui.screen = None
        else:
            self._turn(1)

    def draw(self) -> None:
        draw_title(self._ui, self._title, self._at, len(self._screens))
        for y, (_, draw, value) in self._screens[self._at]:
            draw(self._ui, y, value)

    def _turn(self, step: int) -> None:
        self._at = (self._at + step) % len(self._screens)


def paragraph(ui: Ui, text: str, style: int = TEXT) -> list[Line]:
    height = ui.canvas.font.line_height
    return [
        (height, _draw_text, (style | LEFT, line))
        for line in ui.canvas.wrap(text, ui.layout.width - height // 2)
    ]


def _draw_text(ui: Ui, y: int, value: tuple[int, str]) -> None:
    ui.canvas.box((0, y, ui.layout.width, ui.canvas.font.line_height), *value)


def pair(ui: Ui, name: str, value: str) -> Line:
    return ui.canvas.font.line_height, _draw_pair, (name, value)


def _draw_pair(ui: Ui, y: int, texts: tuple[str, str]) -> None:
    height, width = ui.canvas.font.line_height, ui.layout.width
    left = width - ui.canvas.font.width(texts[1]) - height // 4
    ui.canvas.box((0, y, left, height), DIM | LEFT, texts[0])
    ui.canvas.box((left, y, width - left, height), TEXT | RIGHT, texts[1])

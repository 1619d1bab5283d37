"""A list to choose from, a screenful at a time."""

from __future__ import annotations

from ...compat import const
from ..events import BACK, CHOOSE, DELETE, ENTER, FIRST_ITEM, MENU, NEXT, PREVIOUS, TURN
from ..styles import BAR, LEFT, SELECTED, TEXT
from .parts import draw_title

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    from ..events import Event
    from ..ui import Ui

    # A label, and the function to call with the `Ui` and the last value.
    Item: TypeAlias = tuple[str, Callable[[Ui, Any], object], Any]


class Menu:
    def __init__(self, ui: Ui, title: str, items: list[Item], at: int = 0) -> None:
        """Going back leads to the screen that is up now."""
        self._ui, self._title, self.items, self.at = ui, title, items, at
        self._per_page = (ui.layout.height - ui.layout.title_height) // ui.layout.row_height
        self._parent = ui.screen

    def handle(self, event: Event) -> None:
        if event in (NEXT, PREVIOUS, " "):
            self.at = (self.at + (-1 if event == PREVIOUS else 1)) % len(self.items)
        elif event in (CHOOSE, ENTER):
            self._choose(self.at)
        elif event in (BACK, DELETE, MENU):
            self._ui.screen = self._parent
        elif event == TURN:
            first = self.at - self.at % self._per_page + self._per_page
            self.at = first if first < len(self.items) else 0
        elif isinstance(event, int):
            self._choose(event - FIRST_ITEM)

    def draw(self) -> None:
        ui, layout = self._ui, self._ui.layout
        page, pages = self.at // self._per_page, (len(self.items) - 1) // self._per_page + 1
        draw_title(ui, self._title, page, pages)
        y = layout.title_height
        first = page * self._per_page
        for i in range(first, min(first + self._per_page, len(self.items))):
            style = BAR if layout.touch else SELECTED if i == self.at else TEXT
            ui.canvas.box(
                (0, y, layout.width, layout.row_height - 3 * layout.touch),
                style | LEFT,
                " " * layout.touch + self.items[i][0],
                (ui.handle, (FIRST_ITEM + i,)),
            )
            y += layout.row_height

    def _choose(self, index: int) -> None:
        _, action, value = self.items[index]
        self.at = index
        action(self._ui, value)

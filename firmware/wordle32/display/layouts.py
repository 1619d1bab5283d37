"""Where things go on each size of screen. A rectangle is x, y, width, height."""

from __future__ import annotations

from ..compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .canvas import Rect


class Layout:
    # While playing:
    header: Rect  # the mode and the turn
    grid: Rect
    tile: int  # the largest side of one
    gap: int  # between tiles
    boards = 2  # how many grids fit side by side
    keys: Rect  # the letters known so far
    wheel: Rect
    # In menus and on pages, which take the whole screen:
    title_height: int
    row_height: int

    def __init__(self, width: int, height: int, touch: bool) -> None:
        self.width, self.height, self.touch = width, height, touch
        self.mono = height == 64
        if self.mono:
            self._oled()
        elif width == 135:
            self._narrow()
        elif height == 135:
            self._low()
        elif width == 240:
            self._tall()
        else:
            self._wide()
        # Messages and the solver's advice borrow the keys' place, unless those are for touching.
        self.note = (0, 0, 202, 30) if touch else self.keys
        self.advice = (156, 32, 83, 177) if touch else self.keys

    def _oled(self) -> None:
        self.header = 62, 0, 66, 10
        self.grid, self.tile, self.gap, self.boards = (0, 0, 59, 66), 11, 1, 1
        self.keys = 62, 11, 66, 41
        self.wheel = 62, 53, 66, 11
        self.title_height, self.row_height = 9, 11

    def _narrow(self) -> None:
        self.header = 0, 0, 135, 15
        self.grid, self.tile, self.gap = (0, 16, 135, 154), 24, 2
        self.keys = 0, 172, 135, 46
        self.wheel = 0, 220, 135, 20
        self.title_height, self.row_height = 20, 22

    def _low(self) -> None:
        self.header = 117, 3, 123, 15
        self.grid, self.tile, self.gap = (1, 2, 113, 131), 20, 2
        self.keys = 117, 24, 123, 80
        self.wheel = 117, 110, 123, 22
        self.title_height, self.row_height = 20, 19

    def _tall(self) -> None:
        self.header = 0, 5, 202 if self.touch else 240, 21
        self.grid, self.tile, self.gap, self.boards = (0, 32, 240, 177), 27, 3, 4
        self.keys = 0, 214, 240, 106 if self.touch else 72
        self.wheel = 0, 288, 240, 32
        self.title_height, self.row_height = 32, 32

    def _wide(self) -> None:
        self.header = 190, 10, 130, 21
        self.grid, self.tile, self.gap = (4, 11, 182, 219), 34, 3
        self.keys = 190, 50, 130, 130
        self.wheel = 190, 202, 130, 28
        self.title_height, self.row_height = 30, 26

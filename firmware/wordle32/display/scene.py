"""What all screens share: where things go on each size of panel, and what they may ask of `ui`."""

from __future__ import annotations

from ..compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol, TypeAlias

    from ..coach.slips import Slip
    from ..game import Kind
    from ..player import Player
    from .canvas import Canvas, Rect
    from .devices import Event
    from .play import Play

    # The name of the Ui's method that takes an action's result, and its further arguments.
    Then: TypeAlias = tuple[Any, ...]
    # An action goes by name, such as "rounds.undo", so that a menu need not load what it offers.
    Errand: TypeAlias = tuple[str, tuple[Any, ...], Then]

    class Screen(Protocol):
        state: object  # the player's, if it needs no Play for as long as that stands

        def handle(self, event: Event) -> None: ...
        def draw(self) -> None: ...

    class Scene(Protocol):
        player: Player
        canvas: Canvas
        layout: Layout
        screen: Screen | None
        note: list[str]

        def current_play(self) -> Play: ...
        def request(self, step: Callable[..., object], *arguments: object) -> None: ...
        def ask(self, action: str, *arguments: object) -> None: ...
        def play_move(self, word: int, feedbacks: list[int], insist: bool) -> None: ...
        def send_row(self, action: str, *arguments: object) -> None: ...
        def offer_slips(self, slips: list[Slip]) -> None: ...
        def start(self, kind: Kind, solving: bool) -> None: ...
        def play_daily(self, date: int) -> None: ...
        def switch(self, setter: str, value: object, name: str) -> None: ...
        def hint(self) -> None: ...
        def review(self, board: int | None) -> None: ...
        def open_page(self, choice: str) -> None: ...


# A rectangle is x, y, width, height. The last column has the largest tile, the gap between tiles,
# the grids that fit side by side, and the heights of a menu's title and of its rows.
# This is text because tuples would take five times the heap.
_LAYOUTS = (
    # screen  header         grid          known letters   wheel           sizes
    "128x64  |63 0 65 10    |0 0 59 66    |62 11 66 41    |62 53 66 11    |11 1 1 9 11\n"
    "135x240 |0 0 135 15    |0 16 135 154 |0 172 135 46   |0 220 135 20   |24 2 2 20 22\n"
    "240x135 |117 3 123 15  |1 2 113 131  |117 24 123 80  |117 110 123 22 |20 2 2 20 19\n"
    "240x320 |0 5 240 21    |0 32 240 177 |0 214 240 72   |0 288 240 32   |27 3 4 32 32\n"
    "touch   |0 5 202 21    |0 32 240 177 |0 214 240 106  |0 288 240 32   |27 3 4 32 32\n"
    "320x240 |190 10 130 21 |4 11 182 219 |190 50 130 130 |190 202 130 28 |34 3 2 30 26\n"
)


class Layout:
    def __init__(self, width: int, height: int, touch: bool, has_letter_keys: bool) -> None:
        self.width, self.height = width, height
        self.touch, self.has_letter_keys = touch, has_letter_keys
        self.mono = height == 64
        line = _LAYOUTS[_LAYOUTS.index("touch" if touch else f"{width}x{height}") :]
        columns = line.split("\n")[0].split("|")
        self.header, self.grid, self.keys, self.wheel = map(_rect, columns[1:5])
        sizes = map(int, columns[5].split())
        self.tile, self.gap, self.boards, self.title_height, self.row_height = sizes
        self.corner = width - 36, 2, 35, 26  # to touch: the way into the menu, and out of it
        # Messages and the solver's advice borrow the keys' place, unless those are for touching.
        self.note = (0, 0, 202, 30) if touch else self.keys
        self.advice = (156, 32, 83, 177) if touch else self.keys


def _rect(column: str) -> Rect:
    x, y, width, height = map(int, column.split())
    return x, y, width, height

"""Drivers for panels and inputs, the only modules that touch pins; and the events of the inputs.

An event says what the player asks for, whatever the device. A typed character is one too.
"""

from __future__ import annotations

from ...compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, Protocol, TypeAlias

    Event: TypeAlias = int | str
    # A driver's part of the board's profile, checked and completed by the host's profiles.py.
    Settings: TypeAlias = dict[str, Any]

    class Panel(Protocol):
        width: int
        height: int

        def start(self) -> None: ...
        def light(self, lit: bool) -> None: ...

    class Input(Protocol):
        help: str
        armed: bool  # a button is being held, and letting go would choose

        def poll(self, now: int) -> Event | tuple[int, int] | None:
            """An event, or the pixel that was touched."""


# Buttons turn a wheel of choices.
NEXT = const(1)
PREVIOUS = const(2)
CHOOSE = const(3)
BACK = const(4)
# Keys, real or drawn, act on the whole word.
ENTER = const(5)
DELETE = const(6)
MENU = const(7)
# What else can be touched.
TURN = const(8)  # the page
FIRST_BOARD = const(9)  # and so on for the other chips
FIRST_TILE = const(13)  # likewise: of the row in hand
FIRST_ROW = const(18)  # of the played rows that are in view
FIRST_ITEM = const(32)  # of a menu, the suggestions, or the choices after a game

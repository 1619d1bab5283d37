"""What the player can ask for, whatever the device. A typed character is an event too."""

from __future__ import annotations

from ..compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypeAlias

    Event: TypeAlias = int | str

# Buttons turn a wheel of choices.
NEXT = const(1)
PREVIOUS = const(2)
CHOOSE = const(3)
BACK = const(4)
# Keys, real or drawn, act on the whole word.
ENTER = const(5)
DELETE = const(6)
MENU = const(7)
# Touching a menu or a page. These are events, not calls, so that the picture holds on to no screen.
TURN = const(8)
FIRST_ITEM = const(9)  # and so on for the others

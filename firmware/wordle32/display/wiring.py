"""What is done once, when a board with a display starts. After that this code can be dropped."""

from __future__ import annotations

import gc
import sys

from ..compat import const
from . import Display

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..player import Player
    from .devices import Input, Settings

_MOST_FILLERS = const(640)
_LEAST_DOUBLING = const(4000)  # bytes


def attach(player: Player, profile: Settings) -> Display:
    """Start the profile's display. A deploy sends only the drivers that the profile names."""
    if "sda" in profile["panel"]:
        from .devices.oled import Oled
        from .painters.mono import MonoPainter

        oled = Oled(profile["panel"])
        return Display(player, oled, MonoPainter(oled), _inputs(profile), profile)
    from .devices.tft import Tft
    from .painters.colour import ColourPainter

    tft = Tft(profile["panel"])
    return Display(player, tft, ColourPainter(tft), _inputs(profile), profile)


def _inputs(profile: Settings) -> list[Input]:
    """The main input comes first."""
    inputs: list[Input] = []
    if profile["touch"]:
        from .devices.touch import Touch

        inputs.append(Touch(profile["touch"]))
    if profile["keyboard"]:
        from .devices.keyboard import Keyboard

        inputs.append(Keyboard(profile["keyboard"]))
    if profile["buttons"] or not inputs:
        from .devices.buttons import Buttons

        inputs.append(Buttons(profile["buttons"], only_menu=bool(inputs)))
    return inputs


def widen_table_of_names() -> None:
    """MicroPython doubles that table when it is full, which takes one large gap in the heap.

    A display's names will fill it in mid-game, when there may be no such gap. So fill it now.
    """
    for first in range(0, _MOST_FILLERS, 8):
        free = gc.mem_free()
        for number in range(first, first + 8):
            hasattr(sys, str(number))  # to look a name up is to enter it
        if free - gc.mem_free() > _LEAST_DOUBLING:
            return

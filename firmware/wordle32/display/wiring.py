"""What is done once, when a board with a display starts. After that this code can be dropped."""

from __future__ import annotations

import sys

from ..compat import const
from . import Display

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..player import Player
    from .devices import Input, Settings

_PIECE_BYTES = const(256)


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


def enter_names() -> None:
    """MicroPython keeps every name that it meets for ever, in small pieces and a growing table.

    Met in mid-game, they would lie all through the heap, and leave no gap for a buffer. So a deploy
    lists the firmware's, and they are all met now.
    """
    with open(__file__.rsplit("/", 1)[0] + "/names", "rb") as file:
        while piece := file.read(_PIECE_BYTES):
            for name in piece.decode().split("\0"):
                hasattr(sys, name)  # to look a name up is to enter it

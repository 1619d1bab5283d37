"""What is done once, when a board with a display starts. After that this code can be dropped."""

from __future__ import annotations

from ..compat import const
from . import Display

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..player import Player
    from .devices import Input, Settings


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

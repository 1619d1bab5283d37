"""What is done once, when a board with a display starts. After that this code can be dropped."""

from __future__ import annotations

from ..compat import const
from . import Display
from .parts import painter_for, panel_for

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..player import Player
    from .devices import Input, Settings


def attach(player: Player, profile: Settings) -> Display:
    panel = panel_for(profile)
    return Display(player, panel, painter_for(panel), _inputs(profile), profile)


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

"""A second view of the session: a small screen with buttons, touch or keys.

It holds no rules. It reads the session, and sends it the lines that a typist would.

    controller   the poll loop's step: input in, picture out, going dark, a failing panel
    ui           which screen is up, and the way from it to the session
    play         the move being put together; `speller` orders the letters offered for it
    screens      describe the game, a menu or a page as labelled boxes, and paint those
    canvas       turns a screen's boxes into the few that need painting
    devices      the only modules that touch pins
"""

from __future__ import annotations

import sys

from ..compat import const
from ..memory import make_room

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    from ..session import Session
    from .controller import Controller, Input, Panel

    # Checked and completed by the host: see wordle32_host/board/profiles.py.
    Settings: TypeAlias = dict[str, Any]


def attach(session: Session, profile: Settings, say: Callable[[str], None]) -> Controller | None:
    """Start the profile's display. If that fails, `say` why and return None."""
    try:
        panel = _panel(profile["panel"])
        make_room()
        from .controller import Controller

        return Controller(session, panel, _inputs(profile), profile, say)
    except (ImportError, OSError, ValueError) as error:
        reason = str(error)
    except MemoryError:
        reason = "too little free memory"
    # Without this, the code that did load would leave serial play short of memory.
    for name in [name for name in sys.modules if name.startswith(__name__ + ".")]:
        del sys.modules[name]
        globals().pop(name.split(".")[2], None)
    say(f"The display did not start: {reason}. Play goes on over serial.")
    return None


def _panel(settings: Settings) -> Panel:
    if "sda" in settings:
        from .devices.oled import Oled

        return Oled(settings)
    from .devices.tft import Tft

    return Tft(settings)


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

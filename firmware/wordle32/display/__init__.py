"""A second view of the session: a small screen with buttons, touch or keys.

It holds no rules. It reads the session, and sends it the lines that a typist would.

    controller   the poll loop's step: input in, picture out, going dark, a failing panel
    ui           which screen is up: play (with entry and play_view), menu or page
    canvas       turns a screen's boxes into the few that need painting
    *_painter    turns a box into pixels
    devices      the only modules that touch pins
"""

from __future__ import annotations

from ..compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    from ..session import Session
    from .canvas import Painter
    from .controller import Controller, Input

    # Checked and completed by the host: see wordle32_host/profiles.py.
    Settings: TypeAlias = dict[str, Any]


def attach(session: Session, profile: Settings, say: Callable[[str], None]) -> Controller | None:
    """Start the profile's display. If that fails, `say` why and return None."""
    try:
        from .controller import Controller

        painter = _painter(profile["panel"])
        return Controller(session, painter, _inputs(profile), profile, say)
    except (OSError, ValueError, MemoryError) as error:
        reason = "too little free memory" if isinstance(error, MemoryError) else error
        say(f"The display did not start: {reason}. Play goes on over serial.")
        return None


def _painter(panel: Settings) -> Painter:
    if "sda" in panel:
        from .devices.oled import Oled
        from .mono_painter import MonoPainter

        return MonoPainter(Oled(panel))
    from .colour_painter import ColourPainter
    from .devices.tft import Tft

    return ColourPainter(Tft(panel))


def _inputs(profile: Settings) -> list[Input]:
    """The main input comes first."""
    from .devices.buttons import Buttons

    inputs: list[Input] = []
    if profile["touch"]:
        from .devices.touch import Touch

        inputs.append(Touch(profile["touch"]))
    if profile["keyboard"]:
        from .devices.keyboard import Keyboard

        inputs.append(Keyboard(profile["keyboard"]))
    inputs.append(Buttons(profile["buttons"], only_menu=bool(inputs)))
    return inputs

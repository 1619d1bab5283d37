"""The job that display.py measures: one press on the real drivers, with buses that only count."""

import gc
import json
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

traffic = [0, 0]  # bytes, transfers
IDLE_POLLS = 20  # 0.2 s of the board's loop, and more than thinking ahead needs


class Part:
    """A pin, an SPI bus or an I2C bus."""

    OUT = 0

    def __init__(self, *args: object, **options: object) -> None:
        pass

    def __call__(self, level: int) -> None:
        pass

    def write(self, data: bytes) -> None:
        traffic[0] += len(data)
        traffic[1] += 1

    def writevto(self, address: int, parts: "tuple[bytes, bytes]") -> None:
        traffic[0] += 1 + len(parts[0]) + len(parts[1])
        traffic[1] += 1


class Machine:
    Pin = SPI = I2C = Part


class Script:
    help = ""
    armed = False
    event: "Any" = None

    def poll(self, now: int) -> "Any":
        event, self.event = self.event, None
        return tuple(event) if isinstance(event, list) else event


def make_panel(settings: "dict[str, Any]") -> "Any":
    modules: Any = sys.modules
    modules["machine"] = Machine
    from wordle32.display.devices.oled import Oled
    from wordle32.display.devices.tft import Tft
    from wordle32.display.screens import lettering
    from wordle32.display.screens.font import Font

    lettering.load_font = lambda name: Font(f"/flash/{name}.font")
    return Oled(settings) if "sda" in settings else Tft(settings)


def set_up() -> "tuple[Any, Script, Any]":
    from wordle32.display.controller import Controller
    from wordle32.session import Session

    with open("/flash/profile.json") as file:
        profile = json.load(file)
    session = Session([("pack", "/flash/pack.w32")], lambda: 0)
    script = Script()
    return (
        session,
        script,
        Controller(session, make_panel(profile["panel"]), [script], profile, print),
    )


session, script, controller = set_up()
gc.collect()
gc.threshold(gc.mem_free() // 8)  # as on the board


def prepare(request: "dict[str, Any]") -> "Callable[[], list[int]]":
    """Play the lines and all gestures but the last. No last gesture means a full redraw."""
    controller.ui.play = None  # and with it what the last request had worked out
    for line in request["lines"]:
        session.handle(line)
    controller.poll()
    *earlier, last = request["gestures"]
    for gesture in earlier:
        script.event = gesture
        controller.poll()
    for _ in range(0 if request["hasty"] else IDLE_POLLS):
        controller.poll()
    script.event = last
    if last is None:
        session.contrast = not session.contrast
        session.revision += 1
    traffic[:] = [0, 0]

    def press() -> "list[int]":
        controller.poll()
        return traffic

    return press

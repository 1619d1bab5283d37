"""One step of the board's loop: input in, picture out, going dark, and a panel that fails."""

from __future__ import annotations

from time import ticks_diff, ticks_ms

from ..compat import const
from ..errors import PackError
from ..memory import make_room
from .canvas import Canvas
from .layouts import Layout
from .ui import Ui

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from ..session import Session
    from . import Settings
    from .canvas import Painter
    from .events import Event

    class Panel(Protocol):
        width: int
        height: int

        def start(self) -> None: ...
        def light(self, lit: bool) -> None: ...

    class Input(Protocol):
        help: str
        armed: bool  # a button is being held, and letting go would choose

        def poll(self, now: int) -> Event | tuple[int, int] | None: ...


class Controller:
    def __init__(
        self,
        session: Session,
        panel: Panel,
        inputs: list[Input],
        profile: Settings,
        say: Callable[[str], None],
    ) -> None:
        self._session, self._panel, self._inputs, self._say = session, panel, inputs, say
        self._idle_ms = 1000 * profile["idle_seconds"]
        self._canvas = Canvas(self._painter)
        layout = Layout(panel.width, panel.height, bool(profile["touch"]))
        has_letter_keys = bool(profile["touch"] or profile["keyboard"])
        self.ui = Ui(session, self._canvas, layout, has_letter_keys, inputs[0].help)
        self._active_at: Any = ticks_ms()
        self._revision = -1
        self._contrast = self._lit = False
        self._may_retry = True
        self._spoilt = True  # the panel does not show what the canvas thinks it does
        panel.start()
        self._started = True

    def poll(self) -> bool:
        """True if the player pressed something."""
        now: Any = ticks_ms()
        event = None
        for device in self._inputs:
            event = event or device.poll(now)
        try:
            self._step(event, now)
        except OSError as error:
            self._lit = self._started = False
            self._say(f"The display stopped: {error}. Play goes on over serial.")
        except (MemoryError, PackError) as error:
            self._canvas.forget()
            self._spoilt = True
            if self._may_retry:  # once, after making room
                self._may_retry, self._revision = False, -1
            self.ui.recover(["No memory" if isinstance(error, MemoryError) else "Bad pack"])
        return event is not None

    def _step(self, event: Event | tuple[int, int] | None, now: int) -> None:
        armed = self._lit and self._inputs[0].armed
        if event or armed != self._canvas.armed or self._session.revision != self._revision:
            self._canvas.armed = armed
            # A press in the dark only wakes the screen.
            if event and self._lit:
                self.ui.handle(event)
            if self._revision != self._session.revision:
                self._revision = self._session.revision
                make_room()
            try:
                self._draw()
            except MemoryError:  # Nothing is lost yet, and loaded afresh the drawing code may fit.
                self._spoilt = True
                make_room()
                self._draw()
            self._may_retry = True
            self._active_at = ticks_ms()
        elif self._lit and 0 < self._idle_ms <= ticks_diff(now, self._active_at):
            self._lit = False
            self._panel.light(False)
        elif self._lit:
            self.ui.idle()

    def _painter(self) -> Painter:
        from .screens import painter_for

        return painter_for(self._panel, self._session.contrast)

    def _draw(self) -> None:
        panel = self._panel
        if not self._started:
            panel.start()
            self._started = self._spoilt = True
        if self._spoilt or self._contrast != self._session.contrast:
            self._canvas.forget()
            self._painter().erase(0, 0, panel.width, panel.height)
            self._spoilt, self._contrast = False, self._session.contrast
        self.ui.draw()
        if not self._lit:
            panel.light(True)
            self._lit = True

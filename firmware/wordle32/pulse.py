"""Lets whoever waits for a search look in on it, and ask it to stop.

The core has no clock and no port. It reports the work that it does, in the time to score one pair
of words, and every so often that calls a watcher, which has both.
"""

from __future__ import annotations

from .compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    class Watcher(Protocol):
        def begin(self) -> None: ...
        def end(self) -> None: ...
        def look(self) -> bool:
            """Whether to stop. It must change no state, and leave the solver and pack alone."""


# An estimated 10 ms on an ESP32, which is half the time that its UART's buffer takes to fill.
BEAT_WORK = const(8000)
_QUIET_MS = const(500)


class Pulse:
    """A view runs each action `with` it. Afterwards, `hurried` says if a search was cut short."""

    def __init__(self) -> None:
        self.watcher: Watcher | None = None
        self._reset()

    def _reset(self) -> None:
        self.stage = "Thinking"  # work that has several parts names the one that it is at
        self.hurried = self._stop_asked = False
        self._work_until_look = 0

    def __enter__(self) -> None:
        self._reset()
        if self.watcher:
            self.watcher.begin()

    def __exit__(self, *exception: object) -> None:
        if self.watcher:
            self.watcher.end()

    def beat(self, work: int) -> None:
        self._work_until_look -= work
        if self._work_until_look < 0:
            self._work_until_look = BEAT_WORK
            if self.watcher and self.watcher.look():
                self._stop_asked = True

    def must_stop(self) -> bool:
        """Only for a search that has some answer to give: a yes marks the action as `hurried`."""
        self.hurried = self._stop_asked
        return self.hurried

    def progress(self, waited_ms: int) -> str:
        """What to show someone who has waited this long: nothing, at first."""
        return f"{self.stage}... {(waited_ms + 500) // 1000} s" if waited_ms >= _QUIET_MS else ""

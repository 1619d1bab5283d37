"""A second view of the Player: a small screen with buttons, touch or keys. It holds no rules.

    ui           passes each event to the screen that is up, and has that screen drawn
    play         the move being put together; `speller` orders the letters offered for it
    play_view    describes the game as labelled boxes
    menus        what can be chosen; `reports` what can be read; `pages` how both behave
    mending      the ways to put a mistyped row right
    scene        where things go, and what those screens may ask of `ui`
    canvas       turns a screen's boxes into the few that need painting
    painters     turn a box into pixels, in a `font` and one of the `styles`
    devices      the only modules that touch pins
    wiring       picks the devices and the painter for a profile, once

This module is one step of the board's loop: input in, picture out, going dark, a panel that fails.
"""

from __future__ import annotations

import time

from ..compat import const
from ..errors import InputError, PackError
from .styles import BAR, TEXT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from ..coach.review import Move
    from ..player import Player
    from ..state import State
    from .canvas import Painter
    from .devices import Event, Input, Panel, Settings
    from .scene import Errand
    from .ui import Ui

    Kept: TypeAlias = tuple[Any, ...] | None


def run_errand(player: Player, errand: Errand) -> object:
    """The result of the action that the Ui has asked for, or the error that refuses it."""
    try:
        with player.pulse:
            return player.attempt(_act, player, errand)
    except InputError as error:
        return error


def _act(player: Player, errand: Errand) -> object:
    module, _, name = ("wordle32.actions." + errand[0]).rpartition(".")
    return getattr(__import__(module, None, None, (name,)), name)(player, *errand[1])


class Display:
    def __init__(
        self, player: Player, panel: Panel, painter: Painter, inputs: list[Input], profile: Settings
    ) -> None:
        self._player, self._panel, self._painter = player, panel, painter
        self._inputs = inputs
        self._idle_ms = 1000 * profile["idle_seconds"]
        self._touch, self._keys = bool(profile["touch"]), bool(profile["keyboard"])
        self._ui: Ui | None = None
        self.kept: Kept = None  # of a Ui that was let go of
        self._armed = self._handling = False
        self._active_at: Any = time.ticks_ms()
        self._shown: tuple[State, int] | None = None  # with the number of warnings
        self._progress = ""
        self._contrast = self._lit = False
        self._spoilt = True  # the panel does not show what the canvas thinks it does
        panel.start()
        self._started = True

    def poll(self) -> bool:
        """True if the player pressed something."""
        event, before = self._next_event(), self._player.state
        try:
            self._step(event)
        except OSError as error:
            self._fail(error)
        except (MemoryError, PackError) as error:
            self._player.go_back(before)
            cause = "too little free memory" if isinstance(error, MemoryError) else "a bad pack"
            self._player.warn(f"The display could not do something: {cause}.")
            if self._ui:
                self._ui.recover("That failed")
            elif self.kept:
                self.kept = (["That failed"],) + self.kept[1:]
            # After a press, the next poll draws that note. Else it would only fail again.
            self._shown, self._progress = None if event else self._to_show(), ""
        return event is not None

    def show_progress(self, progress: str) -> bool:
        """In the middle of a search, whichever view began it. True if a press asks it to stop."""
        try:
            if self._started and progress != self._progress:
                self._progress = progress  # first, so that even half a banner is painted out
                how = "Tap" if self._touch else "Press" if self._inputs[0].help else "Ctrl-X"
                self._cover((progress, how + " to stop"))
                self._lit = True
            return self._next_event() is not None
        except OSError as error:
            self._fail(error)
        except (MemoryError, RuntimeError):
            pass  # The search is at its deepest, and has left no heap or stack. It will be back.
        return False

    def forget_picture(self) -> None:
        """For a heap that is short. The next poll draws all of it again."""
        if self._ui:
            self.kept = self._ui.forget()
        self._shown, self._spoilt = None, True

    def forget_ui(self) -> bool:
        """After `forget_picture`. False if the Ui is in the middle of a press, and must stay."""
        if not self._handling:
            self._ui = None
        return not self._handling

    def _get_ui(self) -> Ui:
        if self._ui is None:
            self._player.make_room("display.ui")
            from .ui import Ui

            size, help_ = (self._panel.width, self._panel.height), self._inputs[0].help
            self._ui = Ui(self._player, self._painter, size, self._touch, self._keys)
            self._ui.show_move = self._show_move
            self._ui.begin(help_, self.kept)
        return self._ui

    def _cover(self, lines: tuple[str, str]) -> None:
        """Paint over the foot of the picture. Describing a screen now could disturb the search."""
        panel, height = self._panel, self._painter.font.line_height * 3 // 2
        top = panel.height - 2 * height
        if self._ui:
            self._ui.canvas.spoil((0, top, panel.width, 2 * height, 0, 1))
        for i in range(2):
            self._painter.box(0, top + i * height, panel.width, height, BAR, lines[i])
        self._painter.finish()
        panel.light(True)

    def _show_move(self, move: Move) -> None:
        """In the middle of a review: a line for each move, above the place of `_cover`."""
        painter, panel, state = self._painter, self._panel, self._player.state
        height = painter.font.line_height
        room = panel.height - 3 * height
        top = (move.turn - state.puzzle.rules.given - 1) % (room // height) * height
        self._spoilt = True
        try:
            if not top:
                painter.erase(0, 0, panel.width, room if self._progress else panel.height)
            word = state.pack.alphabet.decode(move.guess)
            painter.box(0, top, panel.width, height, TEXT, f"{word}: skill {move.skill}")
            painter.finish()
        except OSError as error:
            self._fail(error)

    def _next_event(self) -> Event | tuple[int, int] | None:
        now: Any = time.ticks_ms()
        event = None
        for device in self._inputs:
            event = event or device.poll(now)
        return event

    def _to_show(self) -> tuple[State, int]:
        return self._player.state, len(self._player.warnings)

    def _step(self, event: Event | tuple[int, int] | None) -> None:
        armed = self._lit and self._inputs[0].armed
        if event or armed != self._armed or self._progress or self._to_show() != self._shown:
            self._armed = armed
            # A press in the dark only wakes the screen.
            done = self._press(event) if event and self._lit else None
            self._player.attempt(self._draw, done)
            self._active_at = time.ticks_ms()
        elif self._lit and 0 < self._idle_ms <= time.ticks_diff(time.ticks_ms(), self._active_at):
            self._lit = False
            self._panel.light(False)
        elif self._lit and self._ui:
            self._ui.idle()

    def _press(self, event: Event | tuple[int, int]) -> tuple[Errand, object] | None:
        """Returns the errand that it called for, if any, and what came of that."""
        self._handling = True
        try:
            errand = self._get_ui().handle(event)
        finally:
            self._handling = False
        return (errand, run_errand(self._player, errand)) if errand else None

    def _draw(self, done: tuple[Errand, object] | None) -> None:
        panel, contrast = self._panel, self._player.state.contrast
        self._shown, self._progress = self._to_show(), ""
        ui = self._get_ui()
        if done:  # here, so that a second try shows it too
            ui.finish(*done)
        if not self._started:
            panel.start()
            self._started = self._spoilt = True
        if self._spoilt or self._contrast != contrast:
            ui.canvas.clear(panel.width, panel.height, contrast)
        self._spoilt, self._contrast = True, contrast  # until the frame is whole
        ui.canvas.armed = self._armed
        ui.draw()
        self._spoilt = False
        if not self._lit:
            panel.light(True)
            self._lit = True

    def _fail(self, error: OSError) -> None:
        self._lit = self._started = False
        self._player.warn(f"The display stopped: {error}. Play goes on over serial.")
        self._shown, self._progress = self._to_show(), ""

"""Which screen is up, and the way from every screen to the session."""

from __future__ import annotations

from ..compat import const
from .events import MENU
from .play import Play
from .play_view import draw_play
from .styles import DIM, KEY, LEFT, RIGHT, TEXT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from ..session import Reply, Session
    from .canvas import Canvas
    from .events import Event
    from .layouts import Layout

    class Screen(Protocol):
        def handle(self, event: Event) -> None: ...
        def draw(self) -> None: ...


class Ui:
    def __init__(
        self, session: Session, canvas: Canvas, layout: Layout, has_letter_keys: bool, help_: str
    ) -> None:
        self.session, self.canvas, self.layout = session, canvas, layout
        self.has_letter_keys = has_letter_keys
        self.play: Play | None = None  # until there is a pack
        self.screen: Screen | None = None  # a menu or a page, over the game
        self.note = canvas.wrap(help_, layout.note[2])
        self._warnings_told = 0

    def handle(self, event: Event | tuple[int, int]) -> None:
        if self.play is None:
            return
        self.note = []
        if isinstance(event, tuple):
            self.canvas.tap(*event)
        elif self.screen:
            self.screen.handle(event)
        else:
            self.play.handle(event)

    def draw(self) -> None:
        session = self.session
        if session.problem:
            self.play = None
            lines = self.canvas.wrap(session.problem, self.layout.width)
            most = self.layout.height // self.canvas.font.line_height
            self.canvas.lines((0, 0, self.layout.width, self.layout.height), TEXT, lines[:most])
        else:
            play = self.follow()
            if self._warnings_told < len(session.warnings):
                self.tell(" ".join(session.warnings[self._warnings_told :]))
                self._warnings_told = len(session.warnings)
            if self.screen:
                self.screen.draw()
            else:
                draw_play(self, play)
        self.canvas.show()

    def follow(self) -> Play:
        """Catch up with the session, which a line from the serial port may have changed."""
        if self.play is None or self.play.pack is not self.session.pack:
            self.play = self.screen = None
            self.play = Play(self)
        elif self.play.follow():
            self.screen, self.note = None, []
        return self.play

    def idle(self) -> None:
        if self.play and not self.screen:
            self.play.think_ahead()

    def recover(self, reason: str) -> None:
        self.screen = None
        self.note = self.canvas.wrap(reason, self.layout.note[2])[:2]

    def send(self, line: str, slow: bool = False) -> Reply:
        """Give the session a line, and show why if it is refused."""
        self.screen = None
        if slow:
            self.note = ["Thinking..."]
            self.draw()
            self.note = []
        reply = self.session.handle(line)
        self.follow()
        if not reply["ok"]:
            self.tell(reply["error"])
        return reply

    def tell(self, message: str) -> None:
        """Show a message in the game's own place for one or, if it is too long, on a page."""
        # Some sentences tell a typist what to type.
        sentences = [part for part in message.split(". ") if " /" not in " " + part]
        text = ". ".join(part for part in sentences if ", type " not in part) or message
        if text[-1] not in ".!":
            text += "."
        _, _, width, height = self.layout.note
        lines = self.canvas.wrap(text, width - 2)
        if len(lines) * self.canvas.font.line_height <= height:
            self.note = lines
        else:
            from .page import Page, paragraph

            self.screen = Page(self, "", [paragraph(self, text)])

    def open_menu(self) -> None:
        from .menus import open_main_menu

        open_main_menu(self)

    def draw_title(self, title: str, page: int, pages: int, turn: Callable[[], None]) -> None:
        """The top of a menu or a page. Touch gets buttons, to `turn` the page and to leave."""
        width, height = self.layout.width, self.layout.title_height
        count = f"{page + 1}/{pages}" if pages > 1 else ""
        if self.layout.touch:
            self.draw_menu_button("⌫")
            if count:
                self.canvas.box((width - 96, 2, 56, 26), KEY, count + " >", lambda _: turn())
            width -= 98
        elif count:
            width -= 34
            self.canvas.box((width, 0, 34, height), DIM | RIGHT, count)
        self.canvas.box((0, 0, width, height), DIM | LEFT, title)

    def draw_menu_button(self, label: str) -> None:
        self.canvas.box(
            (self.layout.width - 36, 2, 35, 26), KEY, label, lambda _: self.handle(MENU)
        )

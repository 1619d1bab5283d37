"""Which screen is up, and the way from every screen to the session."""

from __future__ import annotations

from ..compat import const
from ..memory import make_room
from .play import Play
from .styles import TEXT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from ..session import Session
    from .canvas import Canvas
    from .events import Event
    from .layouts import Layout

    class Screen(Protocol):
        def handle(self, event: Event) -> None: ...
        def draw(self) -> None: ...


_SLOW = ("/solve", "/resume", "/undo", "/hint", "/review", "/list", "/drill", "/lang")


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
        self._line = ""

    def handle(self, event: Event | tuple[int, int]) -> None:
        if self.play is None:
            return
        self.note, had_screen = [], bool(self.screen)
        if isinstance(event, tuple):
            self.canvas.tap(*event)
        elif self.screen:
            self.screen.handle(event)
        else:
            self.play.handle(event)
        if had_screen and not self.screen:
            make_room()  # for the code that draws the game
        line, self._line = self._line, ""
        if line:
            self._carry_out(line)

    def draw(self) -> None:
        session = self.session
        if session.problem:
            self.play = None
            self.canvas.backdrop(None, None)
            lines = self.canvas.wrap(session.problem, self.layout.width)
            most = self.layout.height // self.canvas.font.line_height
            self.canvas.lines((0, 0, self.layout.width, self.layout.height), TEXT, lines[:most])
        else:
            play = self.follow()
            if self._warnings_told < len(session.warnings):
                self.tell(" ".join(session.warnings[self._warnings_told :]))
                self._warnings_told = len(session.warnings)
            if self.screen:
                self.canvas.backdrop(None, None)
                self.screen.draw()
            else:
                from .screens.play_view import draw_play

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

    def recover(self, note: list[str]) -> None:
        """After a failure. There may be no memory to load a font, so `note` is not wrapped."""
        self.screen, self.note, self._line = None, note, ""

    def send(self, line: str) -> None:
        """The line goes once the menu that asked has returned, so that its memory can be used."""
        self.screen, self._line = None, line

    def _carry_out(self, line: str) -> None:
        session, command = self.session, line.split()[0]
        if command in _SLOW or (line[0] != "/" and session.mode.solving):
            self.note = ["Thinking..."]
            self.draw()
            self.note = []
        reply = session.handle(line)
        # These two are generators, which would keep the command's code in memory.
        reply.pop("text", None)
        if "words" in reply:
            reply["words"] = list(reply["words"])
        make_room()
        self.follow()
        if not reply["ok"]:
            self.tell(reply["error"])
        elif line[0] == "/":
            from .screens.replies import show_reply

            show_reply(self, command, reply)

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
            make_room()
            from .screens.page import Page, paragraph

            self.screen = Page(self, "", [paragraph(self, text)])

    def open_menu(self) -> None:
        make_room()
        from .screens.menus import open_main_menu

        open_main_menu(self)

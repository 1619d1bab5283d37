"""The serial console: bytes in, replies out, as text for people or as JSON for programs."""

from __future__ import annotations

from .compat import const
from .errors import InputError
from .memory import make_room

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from .editor import LineEditor
    from .session import Reply, Session

PROMPT = "> "
_LF = const(10)
_CR = const(13)


class Console:
    def __init__(
        self,
        session: Session,
        write: Callable[[str], object],
        colour: bool = False,
        echo: bool = True,
    ) -> None:
        """`colour` says that the terminal has it; `echo` is off where the terminal echoes."""
        self._session = session
        self._write = write
        self._echoes = echo
        self._editor: LineEditor | None = None  # only in mid-line, so that its code can be dropped
        self._previous_byte = self._warnings_told = 0
        self._asked_terminal = False
        session.terminal_has_colour = colour

    def start(self) -> None:
        self._carry_out("/show")

    def feed(self, data: bytes | bytearray) -> None:
        for byte in data:
            if byte not in (_CR, _LF):
                self._press(byte)
            elif not (self._previous_byte == _CR and byte == _LF):
                self._answer()
            self._previous_byte = byte

    def idle(self) -> None:
        """Call when input has paused.

        A pause in mid-line means a person at a terminal, which can be asked to identify itself.
        Programs and line-by-line shells never pause there, so never see the question.
        """
        session = self._session
        if self._editor and session.colour == "auto" and not (self._asked_terminal or session.json):
            self._asked_terminal = True
            self._write("\x1b[c")

    def show_change(self) -> None:
        """Show a move that was made with the buttons, keeping what is half typed here."""
        session = self._session
        if not (session.json or session.problem):
            reply: Reply = {"ok": True, "position": True, "message": session.message}
            session.complete(reply)
            self._write("\n")
            self._send(reply)
            self._write(self._editor.typed() if self._editor else "")

    def _press(self, byte: int) -> None:
        if not self._editor:
            make_room()
            from .editor import LineEditor

            self._editor = LineEditor()
        echo = self._editor.press(byte)
        if self._echoes and not self._session.json:
            self._write(echo)
        if self._editor.terminal_answered:
            self._session.terminal_has_colour = True

    def _take_line(self) -> str:
        editor, self._editor = self._editor, None
        return editor.line().strip(" ") if editor else ""

    def _answer(self) -> None:
        session = self._session
        if self._echoes and not session.json:
            self._write("\n")
        try:
            line = self._take_line()
        except InputError as error:
            self._send({"ok": False, "error": str(error)})
            return
        if line:
            self._carry_out(line)
        elif not session.json:
            self._warnings_told = 0  # whoever has just connected missed them
            self.start()

    def _carry_out(self, line: str) -> None:
        # Two statements, so that `_send` is looked up after a search: see spare.py.
        reply = self._session.handle(line)
        self._send(reply)

    def _send(self, reply: Reply) -> None:
        session = self._session
        make_room(reply.values())
        if session.json or "json" in reply:
            from .replies import write_json

            write_json(reply, self._write)
        else:
            try:
                self._write_text(reply)
            except MemoryError:
                self._write("This board has too little free memory to show that.\n")
        if not session.json:
            self._write(PROMPT)

    def _write_text(self, reply: Reply) -> None:
        from .text import render

        warnings = self._session.warnings[self._warnings_told :]
        self._warnings_told += len(warnings)
        for line in render(self._session, reply, warnings):
            self._write(line + "\n")

"""The serial console: bytes in, replies out, as text for people or as JSON for programs."""

from __future__ import annotations

import json

from .compat import const
from .editor import LineEditor
from .errors import InputError
from .memory import make_room

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from .session import Reply, Session

PROMPT = "> "
_IDENTIFY_TERMINAL = "\x1b[c"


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
        self._editor = LineEditor(self._echo)
        self._warnings_told = 0
        self._asked_terminal = False
        session.terminal_has_colour = colour

    def start(self) -> None:
        self._write_text(self._session.handle("/show"))
        self._write(PROMPT)

    def feed(self, data: bytes | bytearray) -> None:
        for byte in data:
            if self._editor.press(byte):
                self._answer()

    def idle(self) -> None:
        """Call when input has paused.

        A pause in mid-line means a person at a terminal, which can be asked whether it has
        colour. Programs and line-by-line shells never pause there, so never see the question.
        """
        session = self._session
        undecided = session.colour == "auto" and not self._asked_terminal
        if undecided and self._editor.length and not session.json:
            self._asked_terminal = True
            self._write(_IDENTIFY_TERMINAL)

    def show_change(self) -> None:
        """Show a move that was made with the buttons, keeping what is half typed here."""
        session = self._session
        if not (session.json or session.problem):
            from .commands.position import position

            self._write("\n")
            self._write_text(position(session, session.message))
            self._write(PROMPT + self._editor.typed())

    def _echo(self, text: str) -> None:
        if self._echoes and not self._session.json:
            self._write(text)

    def _answer(self) -> None:
        session = self._session
        self._echo("\n")
        if self._editor.terminal_answered:
            session.terminal_has_colour, self._editor.terminal_answered = True, False
        try:
            line = self._editor.take().strip(" ")
        except InputError as error:
            reply = {"ok": False, "error": str(error)}
        else:
            if not line:
                if session.json:
                    return
                self._warnings_told = 0  # whoever has just connected missed them
            reply = session.handle(line or "/show")
        if session.json or "json" in reply:
            self._write_json(reply)
        else:
            self._write_text(reply)
        if not session.json:
            self._write(PROMPT)

    def _new_warnings(self) -> list[str]:
        warnings = self._session.warnings[self._warnings_told :]
        self._warnings_told += len(warnings)
        return warnings

    def _write_text(self, reply: Reply) -> None:
        make_room()
        from .text import render

        for line in render(self._session, reply, self._new_warnings()):
            self._write(line + "\n")

    def _write_json(self, reply: Reply) -> None:
        """Write a piece at a time: /list may have more words than the heap could hold."""
        write = self._write
        write('{"ok": ' + json.dumps(reply["ok"]))
        for key in sorted(reply):
            if key in ("ok", "text"):
                continue
            write(f', "{key}": ')
            if hasattr(reply[key], "send"):  # a generator
                write("[")
                for i, item in enumerate(reply[key]):
                    write((", " if i else "") + json.dumps(item))
                write("]")
            else:
                write(json.dumps(reply[key]))
        write("}\n")

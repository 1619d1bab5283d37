"""The player's side of the console: their terminal, and the game on a board or on this computer."""

import contextlib
import datetime
import io
import os
import sys
from collections.abc import Iterator
from typing import Protocol

from wordle32.console import PROMPT, Console
from wordle32.session import Session
from wordle32_host.link import Link, as_one_line, parse_reply

QUIT_LINES = ("/quit", "/exit")


class Game(Protocol):
    @property
    def json(self) -> bool:
        """The player has asked for JSON, which comes with no prompt."""

    def play(self, line: str) -> None:
        """Sends a line and prints the reply."""

    def tell(self, line: str) -> None:
        """Sends a line whose reply is of no interest to the player."""


class LocalGame:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._console = Console(session, self._write, echo=False)

    @property
    def json(self) -> bool:
        return self._session.json

    def play(self, line: str) -> None:
        self._console.feed(as_one_line(line))
        self._session.save()

    def tell(self, line: str) -> None:
        self._session.handle(line)

    @staticmethod
    def _write(text: str) -> None:
        if text != PROMPT:  # `input` shows it, so that line editing knows where the line starts
            sys.stdout.write(text)


class BoardGame:
    """Sends each line only when the last has been answered, however fast they were pasted."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self.json = True  # as the link left it
        self.tell("/json off")

    def play(self, line: str) -> None:
        # Moves made with the board's buttons, or its greeting after a reset.
        for text in self._link.take_unasked().decode(errors="replace").splitlines():
            if text == PROMPT:
                self.json = False
            elif text:
                print(text)
        for text in self._exchange(line):
            print(text, flush=True)

    def tell(self, line: str) -> None:
        for _ in self._exchange(line):
            pass

    def _exchange(self, line: str) -> Iterator[str]:
        if self.json and not line.strip():
            return
        self._link.send(line)
        answers = self._link.read_lines(PROMPT.encode())
        if not self.json:
            next(answers, None)  # the echo
        for answer in answers:
            yield answer.decode(errors="replace")
            if reply := parse_reply(answer):
                self.json = reply.get("json", self.json)
                if self.json:
                    return


def converse(game: Game, first_line: str) -> None:
    """Plays until the input ends or the player quits."""
    game.tell("/terminal colour" if has_colour() else "/terminal plain")
    told_date = None
    line: str | None = first_line
    _prepare_input()
    while line is not None and line.strip().lower() not in QUIT_LINES:
        if told_date != datetime.date.today():  # A board has no calendar, and midnight may pass.
            told_date = datetime.date.today()
            game.tell(f"/date {told_date}")
        game.play(line)
        sys.stdout.flush()
        line = _read_line("" if game.json else PROMPT)


def has_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    return True


def _prepare_input() -> None:
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 - importing it gives `input` editing and history
    if isinstance(sys.stdin, io.TextIOWrapper):
        # A piped file may have any line ends, and a byte order mark from Windows.
        encoding = None if sys.stdin.isatty() else "utf-8-sig"
        sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)


def _read_line(prompt: str) -> str | None:
    at_terminal = sys.stdin.isatty()
    try:
        return input(prompt if at_terminal else "")
    except EOFError:
        if at_terminal:
            print()
        return None

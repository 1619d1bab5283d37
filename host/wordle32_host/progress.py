"""One line on the user's terminal that says how a search is going, and is then wiped."""

import shutil
import sys


class ProgressLine:
    def __init__(self) -> None:
        self.hint = ""  # how to stop the search, where that can be done
        self._shown: str | None = ""

    def show(self, progress: str) -> None:
        """An empty string wipes it."""
        line = progress and progress + self.hint
        if line != self._shown and sys.stderr.isatty():
            # All of the line, since the terminal echoes there what is typed meanwhile.
            wiped = "\r" + " " * (shutil.get_terminal_size().columns - 1) + "\r"
            print(wiped + line, end="", file=sys.stderr, flush=True)
        self._shown = line

    def spoil(self) -> None:
        """The terminal has echoed a key, which the next `show` must wipe even if it has no text."""
        self._shown = None

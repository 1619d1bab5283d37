"""One line on the user's terminal that says how a search is going, and is then wiped."""

import sys


class ProgressLine:
    def __init__(self) -> None:
        self.hint = ""  # how to stop the search, where that can be done
        self._shown = ""

    def show(self, progress: str) -> None:
        """An empty string wipes it."""
        line = progress and progress + self.hint
        if line != self._shown and sys.stderr.isatty():
            wiped = "\r" + " " * len(self._shown) + "\r"
            print(wiped + line, end="", file=sys.stderr, flush=True)
        self._shown = line

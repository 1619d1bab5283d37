"""Takes the word of `/secret WORD` off the terminal, before the friend sits down."""

import contextlib
import math
import os
import re
import sys

# Without its slash the line is refused, but it gives the word away just the same.
_SECRET = re.compile(r"\s*/?secret\s+(?=\S)", re.IGNORECASE)
_USUAL_COLUMNS = 80


def hide_secret(prompt: str, line: str) -> None:
    """`line` has just been typed, so it is the last in the history and on the screen."""
    if not (command := _SECRET.match(line)):
        return
    with contextlib.suppress(ImportError):
        import readline

        last = readline.get_current_history_length()
        if last and readline.get_history_item(last) == line:
            readline.remove_history_item(last - 1)
    screen = sys.stdout if sys.stdout.isatty() else sys.stderr
    if screen.isatty() and os.environ.get("TERM") != "dumb":
        columns = os.get_terminal_size(screen.fileno()).columns or _USUAL_COLUMNS
        rows = math.ceil(len((prompt + line).expandtabs()) / columns)
        print(f"\x1b[{rows}A\r\x1b[J{prompt}{command[0]}*****", file=screen, flush=True)

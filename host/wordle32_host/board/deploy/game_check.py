"""Checks that the game on a freshly restarted board answers."""

import serial

from wordle32_host.board.link import Link, Reply
from wordle32_host.errors import CommandError


def ask_game(port: serial.Serial, boot_py_ended: bool) -> Reply:
    """The reply to /info. Otherwise a CommandError says in one line why there is none."""
    try:
        with Link(port) as link:
            info = link.request("/info")
    except CommandError as error:
        if boot_py_ended:
            raise CommandError(str(error).splitlines()[0]) from None
        raise CommandError(
            "The board's boot.py does not end, so main.py never starts. "
            "Mend it, or remove it with `mpremote resume fs rm :boot.py`."
        ) from None
    if not info["ok"]:
        raise CommandError(info["error"])
    return info

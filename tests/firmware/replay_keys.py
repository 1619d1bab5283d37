"""Prints what the console makes of a file of keys. Runs on CPython and on MicroPython.

Arguments: the keys, a state folder, a pack. The board is reset after every 2,000 bytes.
"""

import sys

from wordle32.console import Console
from wordle32.session import Session

keys_path, state_dir, pack_path = sys.argv[1:]
with open(keys_path, "rb") as keys:  # noqa: PTH123
    while chunk := keys.read(2000):
        session = Session([("en", pack_path)], lambda: 7, state_dir)
        console = Console(session.player, lambda text: sys.stdout.buffer.write(text.encode()))
        console.start()
        console.feed(chunk)
        session.close()
        sys.stdout.buffer.write(b"\n")

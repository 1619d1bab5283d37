"""The loop on the board: the only part of the serial game that touches a port or a clock."""

from __future__ import annotations

import json
import random
import select
import sys
import time

import machine

from .compat import const
from .console import Console
from .session import Session

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, Protocol

    from .session import Reply

    class Display(Protocol):
        def poll(self) -> bool: ...


_FAST_HZ = const(240_000_000)
_DISPLAY_POLL_MS = const(10)
# Writing flash is slow, so it waits until the player, or a program, has paused this long.
_IDLE_MS = const(200)


class BoardSession(Session):
    """A session that raises the CPU clock while it handles a line."""

    def handle(self, line: str) -> Reply:
        usual_hz = machine.freq()
        try:
            machine.freq(_FAST_HZ)
        except ValueError:  # the C3 and C6 stop at 160 MHz
            return super().handle(line)
        try:
            return super().handle(line)
        finally:
            machine.freq(usual_hz)


def run(root: str, state_dir: str) -> None:
    """Play until Ctrl-C, which saves and then goes on up to the REPL."""
    config = _read_config(root)
    packs = [(name, f"{root}/packs/{name}.w32") for name in config.get("packs", ())]
    session = BoardSession(packs, lambda: random.getrandbits(30), state_dir)
    try:
        display = None
        if "board" in config:
            from .display import attach

            display = attach(session, config.pop("board"), session.warn)
        console = Console(session, sys.stdout.write)
        console.start()
        _serve(session, console, display)
    finally:
        session.close()


def _read_config(root: str) -> dict[str, Any]:
    """Without a readable one there are no packs, and the session says what to do."""
    try:
        with open(root + "/config.json") as file:
            config = json.load(file)
    except (OSError, ValueError):
        return {}
    return config if isinstance(config, dict) else {}


def _serve(session: Session, console: Console, display: Display | None) -> None:
    serial = sys.stdin.buffer  # raw bytes: sys.stdin would turn CR LF into two line ends
    poller = select.poll()
    poller.register(serial, select.POLLIN)
    byte = bytearray(1)
    last_input = None
    while True:
        received = bool(poller.poll(_DISPLAY_POLL_MS if display else _IDLE_MS))
        revision = session.revision
        if received:
            serial.readinto(byte)
            console.feed(byte)
            last_input = time.ticks_ms()
        # In mid-line the port comes first: its buffer is small.
        if display and (not received or session.revision != revision):
            revision = session.revision
            if display.poll():
                last_input = time.ticks_ms()
            if session.revision != revision:
                console.show_change()
        if received or last_input is None:
            continue
        if time.ticks_diff(time.ticks_ms(), last_input) >= _IDLE_MS:
            last_input = None
            session.save()
            console.idle()

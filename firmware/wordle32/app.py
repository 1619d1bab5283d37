"""The loop on the board: the only part of the serial game that touches a port or a clock."""

from __future__ import annotations

import gc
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

    class Display(Protocol):
        def poll(self) -> bool: ...


_FAST_HZ = const(240_000_000)
_DISPLAY_POLL_MS = const(10)
# Writing flash is slow, so it waits until the player, or a program, has paused this long.
_IDLE_MS = const(200)
_START_GC_BYTES = const(1024)


def run(root: str, state_dir: str) -> None:
    """Play until Ctrl-C, then save and return, which leaves the board at its REPL."""
    session, profile = _open_session(root, state_dir)
    session.clock = time.ticks_ms  # type: ignore[assignment]
    usual_hz = machine.freq()
    session.on_busy = lambda busy: _set_clock(_FAST_HZ if busy else usual_hz)
    try:
        display = None
        if profile:
            from .display import attach

            display = attach(session, profile, session.warn)
        console = Console(session, sys.stdout.write)
        console.start()
        gc.threshold(gc.mem_free() // 8)
        _serve(session, console, display)
    except KeyboardInterrupt:
        print("\nwordle32 has stopped. Ctrl-D starts it again.")
    finally:
        session.close()


def _open_session(root: str, state_dir: str) -> tuple[Session, dict[str, Any] | None]:
    """The session, and the display's profile if there is one."""
    # Left alone, the collector waits for a full heap. What lasts would then be scattered through
    # all of it, with no room in between for a buffer.
    gc.threshold(_START_GC_BYTES)
    config = _read_config(root)
    packs = [(name, f"{root}/packs/{name}.w32") for name in config.get("packs", ())]
    return Session(packs, _random_bits, state_dir), config.get("board")


def _random_bits() -> int:
    return random.getrandbits(30)


def _set_clock(hertz: int) -> None:
    try:
        machine.freq(hertz)
    except ValueError:
        pass  # the C3 and C6 stop at 160 MHz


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

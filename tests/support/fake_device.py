"""Something on a serial port that is not a working board, played by a function on a pty."""

import contextlib
import os
import select
import threading

import pytest


@contextlib.contextmanager
def fake_device(respond):
    """Yields the port's name. `respond(received)` is called often, and gives what to send back."""
    tty = pytest.importorskip("tty")
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    stop = threading.Event()

    def serve():
        while not stop.is_set():
            readable = select.select([ours], [], [], 0.01)[0]
            os.write(ours, respond(os.read(ours, 4096) if readable else b""))

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield os.ttyname(theirs)
    finally:
        stop.set()
        thread.join()
        os.close(ours)
        os.close(theirs)

"""Plain pyserial and mpremote on a virtual board, as a user's own script would use them."""

import json
import subprocess
import sys
import time

import serial

PATIENCE = 30


def connect(board):
    return serial.Serial(board.port, 115200, timeout=PATIENCE)


def expect(port, ending):
    """Everything up to and including `ending`, which must come."""
    heard = port.read_until(ending)
    assert heard.endswith(ending), heard
    return heard


def ask(port, line):
    """The JSON reply to a line, passing over any text that comes before it."""
    port.write(line.encode() + b"\r")
    expect(port, b"{")
    return json.loads(b"{" + expect(port, b"\n"))


def mpremote(board, *arguments):
    command = [sys.executable, "-m", "mpremote", "connect", board.port, *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE, check=True
    ).stdout


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)

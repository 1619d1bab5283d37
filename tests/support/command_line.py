"""Runs `wordle32` as a user does: in a process of its own."""

import subprocess
import sys

WORDLE32 = [sys.executable, "-m", "wordle32_host"]


def wordle32(*arguments, typed="", **options):
    data = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run(
        [*WORDLE32, *map(str, arguments)], input=data, capture_output=True, timeout=120, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stdout + done.stderr
    return done

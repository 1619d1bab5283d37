"""The console on this computer may be killed, or its terminal closed, at any prompt."""

import json
import subprocess

from support.command_line import WORDLE32, wordle32


def test_a_line_is_saved_before_the_next_is_read():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*WORDLE32, "--local"], **pipes) as console:
        try:
            console.stdin.write("/json on\n/play 7\ncrane\n/show\n")
            console.stdin.flush()
            shown = json.loads(next(line for line in console.stdout if '"rows"' in line))
        finally:
            console.kill()
    assert shown["turn"] == 1
    again = wordle32("--local", typed="/json on\n/show\n").stdout.splitlines()[-1]
    assert json.loads(again) == shown

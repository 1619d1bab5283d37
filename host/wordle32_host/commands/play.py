"""`wordle32 play`: the console, in a practice game, the unfinished one if there is one."""

import argparse

from wordle32_host.commands import console

add_arguments = console.add_arguments


def run(args: argparse.Namespace) -> int:
    return console.run(args, "/resume game")

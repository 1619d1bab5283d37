"""`wordle32 solve`: the console, in a solver round, the unfinished one if there is one."""

import argparse

from wordle32_host.commands import console

add_arguments = console.add_arguments


def run(args: argparse.Namespace) -> int:
    return console.run(args, "/resume round")

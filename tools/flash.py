#!/usr/bin/env python3
"""Puts the game on a board: `wordle32 flash`, with nothing to install first."""

import sys

import bootstrap

if __name__ == "__main__":
    bootstrap.enter_for_deploying()
    from wordle32_host.cli import main

    sys.exit(main(["flash", *sys.argv[1:]]))

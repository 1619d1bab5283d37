#!/usr/bin/env python3
"""Rebuilds the lists, packs and meanings in wordlists/. See wordlists/README.md."""

import sys
from pathlib import Path

import bootstrap

if __name__ == "__main__":
    bootstrap.enter()
    from shipped_lists.build import main

    sys.exit(main(Path(__file__).resolve().parents[1] / "wordlists"))

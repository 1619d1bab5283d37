"""Wordle's rules, games and solver, written to run on both MicroPython and CPython."""

__version__ = "0.2.0"

"""Runs the chips' own machine code, and estimates how long work takes on a board.

For tests and benchmarks: it needs Linux, MicroPython, qemu-user and unicorn. docs/figures.md has
the method and its assumptions.
"""

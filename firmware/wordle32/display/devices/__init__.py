"""Drivers for panels and input devices. Each takes its part of the board's profile."""

"""Pins, buses, panels and controls for the virtual board (docs/programming.md)."""

from .rig import Hardware

__all__ = ["Hardware"]

"""Pins, buses, panels and controls for the virtual board (docs/virtual-displays.md)."""

from .rig import Hardware

__all__ = ["Hardware"]

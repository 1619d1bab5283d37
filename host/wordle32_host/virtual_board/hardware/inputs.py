"""The XPT2046 touch controller and the Cardputer's key matrix."""

from __future__ import annotations

from dataclasses import dataclass

_FULL_SCALE = 4095
_Y_PLATE, _Z1, _Z2, _X_PLATE = 1, 3, 4, 5  # channel numbers in the control byte

KEY_ROWS = (
    ("`", *"1234567890-=", "backspace"),
    ("tab", *"qwertyuiop[]\\"),
    ("fn", "shift", *"asdfghjkl;'", "enter"),
    ("ctrl", "opt", "alt", *"zxcvbnm,./", "space"),
)


class Xpt2046:
    """Converts the channel that a control byte names, and shifts the result out after it."""

    fastest_hz = 2_500_000

    def __init__(self) -> None:
        self.pen: tuple[int, int] | None = None  # readings of the X plate and the Y plate
        self._output = 0
        self._interrupt_enabled = True

    def interrupt_level(self) -> int:
        return int(self.pen is None or not self._interrupt_enabled)

    def deselect(self) -> None:
        self._output = 0

    def exchange(self, byte: int) -> int:
        answer, self._output = self._output >> 8, self._output << 8 & 0xFFFF
        if byte & 0x80:
            reading = self._convert(byte >> 4 & 7)
            if byte & 0x08:  # eight-bit mode
                reading &= 0xFF0
            self._output = reading << 3  # one busy bit, twelve of result, three of padding
            self._interrupt_enabled = not byte & 0x01
        return answer

    def _convert(self, channel: int) -> int:
        if self.pen is None:
            return {_Y_PLATE: _FULL_SCALE, _Z2: _FULL_SCALE}.get(channel, 0)
        return {_X_PLATE: self.pen[0], _Y_PLATE: self.pen[1], _Z1: 600, _Z2: 3000}.get(channel, 0)


@dataclass(frozen=True)
class KeyMatrix:
    """A 74HC138 pulls one of eight lines low; a pressed key joins a line to one of seven inputs."""

    select: tuple[int, ...]  # lowest bit first
    inputs: tuple[int, ...]

    def crossing(self, key: str) -> tuple[int, int]:
        """The line number and the input's GPIO that a key joins."""
        for row, keys in enumerate(KEY_ROWS):
            if key in keys:
                pair, is_second = divmod(keys.index(key), 2)
                return (3 if is_second else 7) - row, self.inputs[pair]
        raise ValueError(f"the keyboard has no key {key!r}")

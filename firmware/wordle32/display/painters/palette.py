"""The colours of each style. Once they are mixed, this code can be dropped."""

from __future__ import annotations

from ...compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import MutableSequence

# Fill, edge and ink in RGB, in the order of `styles`.
_LOOKS = (
    "3a3c42 3a3c42 ffffff "  # grey
    "e0b428 e0b428 181400 "  # yellow
    "389848 389848 ffffff "  # green
    "000000 303238 ffffff "  # empty
    "000000 8c9098 ffffff "  # typed
    "000000 ffffff 8c9098 "  # cursor
    "686c78 686c78 ffffff "  # key
    "18181c 18181c 50545c "  # spent
    "ffffff ffffff 000000 "  # selected
    "58a8f8 58a8f8 000000 "  # armed
    "000000 000000 ffffff "  # text
    "000000 000000 989ca8 "  # dim
    "484a52 484a52 ffffff "  # bar
)
# Blue and orange in place of yellow and green, as in the real game.
_HIGH_CONTRAST = const("3a3c42 3a3c42 ffffff 85c0f9 85c0f9 000000 f5793a f5793a 000000 ")


def mix_shades(shades: MutableSequence[int], contrast: bool) -> None:
    """Five for each style: four from its fill to its ink, and then its edge."""
    looks = _HIGH_CONTRAST + _LOOKS[len(_HIGH_CONTRAST) :] if contrast else _LOOKS
    colours = bytes.fromhex(looks.replace(" ", ""))
    for style in range(len(colours) // 9):
        fill, edge, ink = (colours[at : at + 3] for at in range(9 * style, 9 * style + 9, 3))
        for thirds in range(4):
            shades[5 * style + thirds] = _mix(fill, ink, thirds)
        shades[5 * style + 4] = _mix(edge, edge, 0)


def _mix(under: bytes, over: bytes, thirds: int) -> int:
    """An RGB565 pixel, with its bytes swapped because panels want the high one first."""
    value = 0
    for low, high, bits in zip(under, over, (5, 6, 5)):
        value = value << bits | (low * (3 - thirds) + high * thirds) // 3 >> 8 - bits
    return value >> 8 | (value & 255) << 8

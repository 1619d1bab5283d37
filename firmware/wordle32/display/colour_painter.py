"""Paints boxes on a colour panel, a band of rows at a time: a whole frame would not fit in RAM."""

from __future__ import annotations

from framebuf import RGB565, FrameBuffer

from ..compat import const
from .lettering import draw_text, load_font
from .styles import FOCUS, LARGE, STYLE_MASK

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .devices.tft import Tft

_BAND_PIXELS = const(2040)
_PAGE = const(0x000000)
_WHITE = const(0xFFFFFF)
# Fill, edge and ink, in the order of `styles`.
_LOOKS = (
    (0x3A3C42, 0x3A3C42, _WHITE),  # grey
    (0xE0B428, 0xE0B428, 0x181400),  # yellow
    (0x389848, 0x389848, _WHITE),  # green
    (_PAGE, 0x303238, _WHITE),  # empty
    (_PAGE, 0x8C9098, _WHITE),  # typed
    (_PAGE, _WHITE, 0x8C9098),  # cursor
    (0x686C78, 0x686C78, _WHITE),  # key
    (0x18181C, 0x18181C, 0x50545C),  # spent
    (_WHITE, _WHITE, _PAGE),  # selected
    (0x58A8F8, 0x58A8F8, _PAGE),  # armed
    (_PAGE, _PAGE, _WHITE),  # text
    (_PAGE, _PAGE, 0x989CA8),  # dim
    (0x484C54, 0x484C54, _WHITE),  # bar
)
# Blue and orange in place of yellow and green, as in the real game.
_HIGH_CONTRAST = ((0x85C0F9, 0x85C0F9, _PAGE), (0xF5793A, 0xF5793A, _PAGE))


def _pixel(under: int, over: int = 0, thirds: int = 0) -> int:
    """A mix of two colours as RGB565. Swapped, because panels want the high byte first."""
    value = 0
    for shift, bits in ((16, 5), (8, 6), (0, 5)):
        level = ((under >> shift & 255) * (3 - thirds) + (over >> shift & 255) * thirds) // 3
        value = value << bits | level >> 8 - bits
    return value >> 8 | (value & 255) << 8


def _prepare(fill: int, edge: int, ink: int) -> tuple[int, int, FrameBuffer]:
    inks = FrameBuffer(bytearray(8), 4, 1, RGB565)
    for level in range(4):
        inks.pixel(level, 0, _pixel(fill, ink, level))
    return _pixel(fill), _pixel(edge), inks


class ColourPainter:
    def __init__(self, panel: Tft) -> None:
        self.panel = panel
        self._band = memoryview(bytearray(2 * _BAND_PIXELS))
        self.font = load_font("text")
        self._large_font = load_font("tile")
        self._looks = [_prepare(*look) for look in _LOOKS]

    def use_contrast(self, high: bool) -> None:
        self._looks[1:3] = [_prepare(*look) for look in (_HIGH_CONTRAST if high else _LOOKS[1:3])]

    def erase(self, x: int, y: int, width: int, height: int) -> None:
        FrameBuffer(self._band, _BAND_PIXELS, 1, RGB565).fill(_PAGE)
        self.panel.window(x, y, width, height)
        for left in range(width * height, 0, -_BAND_PIXELS):
            self.panel.write(self._band[: 2 * min(left, _BAND_PIXELS)])

    def box(self, x: int, y: int, width: int, height: int, style: int, label: str) -> None:
        fill, edge, inks = self._looks[style & STYLE_MASK]
        if style & FOCUS:
            edge = 0xFFFF
        rim = 2 if style & LARGE else 1
        font = self._large_font if style & LARGE else self.font
        text_x, baseline = font.origin(label, width, height, style)
        self.panel.window(x, y, width, height)
        step = _BAND_PIXELS // width
        for top in range(0, height, step):
            rows = min(step, height - top)
            band = FrameBuffer(self._band, width, rows, RGB565)
            band.fill(_PAGE)
            if edge != _PAGE:
                # Two crossed rectangles leave the corners out, which rounds them.
                band.fill_rect(1, -top, width - 2, height, edge)
                band.fill_rect(0, 1 - top, width, height - 2, edge)
            if fill != edge:
                band.fill_rect(rim, rim - top, width - 2 * rim, height - 2 * rim, fill)
            draw_text(band, font, label, text_x, baseline - top, inks)
            self.panel.write(self._band[: 2 * width * rows])

    def finish(self) -> None:
        """Each box went to the panel as it was painted."""

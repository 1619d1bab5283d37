"""Turns boxes into pixels, on a colour panel or a monochrome one."""

from __future__ import annotations

from framebuf import GS2_HMSB, MONO_VLSB, RGB565, FrameBuffer

from ..compat import const
from ..kernels import zeros
from ..rules import GREEN, YELLOW
from .font import Font
from .styles import ARMED, BAR, CURSOR, EMPTY, FOCUS, LARGE, SELECTED, SPENT, STYLE_MASK

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .devices.oled import Oled
    from .devices.tft import Tft

_BAND_PIXELS = const(1000)
_DESCENT = const(5)  # no glyph reaches further below its baseline
_PAGE = const(0)
_WHITE = const(0xFFFF)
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
_SHADES = const(5)  # for each style: four from its fill to its ink, and then its edge

_SHAPE_HEIGHT = const(9)  # of a tile; below it are a gap and the line that marks the focus
_BRACKET_WIDTH = const(9)  # narrower boxes are underlined instead


class ColourPainter:
    """Paints a band of rows at a time: a whole frame would not fit in RAM."""

    def __init__(self, panel: Tft) -> None:
        self.panel = panel
        self._memory = memoryview(bytearray(2 * _BAND_PIXELS))
        self._band_width = self._band_rows = 0
        self._blank: tuple[int, int] | None = None  # the last box's style and height, if bare
        self._inks = FrameBuffer(bytearray(8), 4, 1, RGB565)
        self.font = _load_font("text")
        self._large_font = _load_font("tile")
        self._shades = zeros("H", _SHADES * (BAR + 1))

    def set_contrast(self, contrast: bool) -> None:
        looks = _HIGH_CONTRAST + _LOOKS[len(_HIGH_CONTRAST) :] if contrast else _LOOKS
        colours = bytes.fromhex(looks.replace(" ", ""))
        for style in range(BAR + 1):
            fill, edge, ink = (colours[at : at + 3] for at in range(9 * style, 9 * style + 9, 3))
            for thirds in range(4):
                self._shades[_SHADES * style + thirds] = _mix(fill, ink, thirds)
            self._shades[_SHADES * style + 4] = _mix(edge, edge, 0)

    def erase(self, x: int, y: int, width: int, height: int) -> None:
        self._blank = None
        self._cut_band(_BAND_PIXELS, 1).fill(_PAGE)
        self.panel.window(x, y, width, height)
        for _ in range(width * height // _BAND_PIXELS):
            self.panel.write(self._memory)
        if rest := width * height % _BAND_PIXELS:
            self.panel.write(self._memory[: 2 * rest])

    def box(self, x: int, y: int, width: int, height: int, style: int, label: str) -> None:
        self.panel.window(x, y, width, height)
        if not label and (style, height) == self._blank and self._is_band(width, height):
            self.panel.write(self._band_memory)  # most often a row of empty tiles
            return
        self._blank = None if label else (style, height)
        first = _SHADES * (style & STYLE_MASK)
        for level in range(4):
            self._inks.pixel(level, 0, self._shades[first + level])
        fill, edge = self._shades[first], _WHITE if style & FOCUS else self._shades[first + 4]
        rim = 2 if style & LARGE and (width > 20 or style & FOCUS) else 1
        font = self._large_font if style & LARGE else self.font
        text_x, baseline = font.origin(label, width, height, style)
        top = 0
        while top < height:
            rows = min(_BAND_PIXELS // width, height - top)
            band = self._cut_band(width, rows)
            band.fill(_PAGE)
            if edge != _PAGE:
                # Two crossed rectangles leave the corners out, which rounds them.
                band.fill_rect(1, -top, width - 2, height, edge)
                band.fill_rect(0, 1 - top, width, height - 2, edge)
            if fill != edge:
                band.fill_rect(rim, rim - top, width - 2 * rim, height - 2 * rim, fill)
            if top - _DESCENT < baseline < top + rows + font.line_height:
                _draw_text(band, font, label, text_x, baseline - top, self._inks)
            self.panel.write(self._band_memory)
            top += rows

    def finish(self) -> None:
        """Each box went to the panel as it was painted."""

    def _is_band(self, width: int, rows: int) -> bool:
        return width == self._band_width and rows == self._band_rows

    def _cut_band(self, width: int, rows: int) -> FrameBuffer:
        """Most boxes are the size of the one before, and collecting garbage takes time."""
        if not self._is_band(width, rows):
            self._band_width, self._band_rows = width, rows
            self._band_memory = self._memory[: 2 * width * rows]
            self._band = FrameBuffer(self._band_memory, width, rows, RGB565)
        return self._band


class MonoPainter:
    """Shapes stand in for colours: green is a filled tile, yellow in brackets, and grey bare."""

    def __init__(self, panel: Oled) -> None:
        self.panel = panel
        self.font = _load_font("text")
        self._scratch = bytearray(2 * panel.width)  # for one box, of up to 16 rows
        self._lit = FrameBuffer(bytearray(b"\x54"), 4, 1, GS2_HMSB)  # levels 0, 1, 1, 1
        self._dark = FrameBuffer(bytearray(b"\x01"), 4, 1, GS2_HMSB)  # levels 1, 0, 0, 0

    def set_contrast(self, contrast: bool) -> None:
        """There is no higher contrast than this."""

    def erase(self, x: int, y: int, width: int, height: int) -> None:
        self.panel.frame.fill_rect(x, y, width, height, 0)
        self.panel.mark_changed(x, y, width, height)

    def box(self, x: int, y: int, width: int, height: int, style: int, label: str) -> None:
        box = FrameBuffer(self._scratch, width, height, MONO_VLSB)
        box.fill(0)
        kind = style & STYLE_MASK
        shape_height = min(height, _SHAPE_HEIGHT) if kind <= CURSOR else height
        text_x, baseline = self.font.origin(label, width, shape_height, style)
        filled = kind in (GREEN, SELECTED, BAR)
        if filled:
            box.fill_rect(1, 0, width - 2, shape_height, 1)
            box.fill_rect(0, 1, width, shape_height - 2, 1)
        elif kind == ARMED:
            box.rect(0, 0, width, height, 1)
        elif kind == YELLOW and width >= _BRACKET_WIDTH:
            box.rect(0, 0, width, shape_height, 1)
            box.fill_rect(2, 0, width - 4, shape_height, 0)
        elif kind in (YELLOW, CURSOR):
            box.hline(1, shape_height - 1, width - 2, 1)
            baseline -= 1
        elif kind in (EMPTY, SPENT):
            box.pixel(width // 2, shape_height // 2, 1)
            label = ""
        if style & FOCUS:
            box.hline(1, height - 1, width - 2, 1)
        _draw_text(box, self.font, label, text_x, baseline, self._dark if filled else self._lit)
        self.panel.frame.blit(box, x, y)
        self.panel.mark_changed(x, y, width, height)

    def finish(self) -> None:
        self.panel.send_changes()


def _mix(under: bytes, over: bytes, thirds: int) -> int:
    """An RGB565 pixel, with its bytes swapped because panels want the high one first."""
    value = 0
    for low, high, bits in zip(under, over, (5, 6, 5)):
        value = value << bits | (low * (3 - thirds) + high * thirds) // 3 >> 8 - bits
    return value >> 8 | (value & 255) << 8


def _load_font(name: str) -> Font:
    """A deploy puts the fonts beside this module."""
    return Font(f"{__file__.rsplit('/', 1)[0]}/{name}.font")


def _draw_text(
    target: FrameBuffer, font: Font, text: str, x: int, baseline: int, inks: FrameBuffer
) -> None:
    """`inks` has a pixel for each level. The first is the background, and is not drawn."""
    background = inks.pixel(0, 0) or 0
    for character in text:
        offset, width, height, rise, advance = font.glyph(character)
        if width:
            glyph = FrameBuffer(font.pixels[offset:], width, height, GS2_HMSB)
            target.blit(glyph, x, baseline - rise, background, inks)
        x += advance

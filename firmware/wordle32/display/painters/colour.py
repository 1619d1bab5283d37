"""The painter for a colour panel."""

from __future__ import annotations

from framebuf import RGB565, FrameBuffer

from ...compat import const
from ...kernels import zeros
from ..styles import BAR, BOARD_MARKS_SHIFT, FOCUS, LARGE, STYLE_MASK
from . import Typeface

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..devices.tft import Tft

_BAND_PIXELS = const(1000)
_DESCENT = const(5)  # no glyph reaches further below its baseline
_PAGE = const(0)
_WHITE = const(0xFFFF)
_SHADES = const(5)  # for each style, as `palette` gives them


class ColourPainter:
    """Paints a band of rows at a time: a whole frame would not fit in RAM."""

    def __init__(self, panel: Tft) -> None:
        self.panel = panel
        try:
            self._memory = memoryview(bytearray(2 * _BAND_PIXELS))
        except MemoryError:  # A well-used heap may have no such gap.
            self._memory = memoryview(bytearray(2 * max(panel.width, panel.height)))
        self._pixels = len(self._memory) // 2
        self._band_width = self._band_rows = 0
        self._blank: tuple[int, int] | None = None  # the last box's style and height, if bare
        self._inks = FrameBuffer(bytearray(8), 4, 1, RGB565)
        self.font = Typeface("text")
        self._large_font = Typeface("tile")
        self._shades = zeros("H", _SHADES * (BAR + 1))
        self._contrast: bool | None = None

    def set_contrast(self, contrast: bool) -> None:
        if contrast != self._contrast:
            from .palette import mix_shades

            mix_shades(self._shades, contrast)
            self._contrast = contrast

    def erase(self, x: int, y: int, width: int, height: int) -> None:
        self._blank = None
        self._cut_band(self._pixels, 1).fill(_PAGE)
        self.panel.window(x, y, width, height)
        for _ in range(width * height // self._pixels):
            self.panel.write(self._memory)
        if rest := width * height % self._pixels:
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
        marks = style >> BOARD_MARKS_SHIFT
        foot = height // 4 if marks else 0
        baseline -= foot // 2
        top = 0
        while top < height:
            rows = min(self._pixels // width, height - top)
            band = self._cut_band(width, rows)
            band.fill(_PAGE)
            if edge != _PAGE:
                # Two crossed rectangles leave the corners out, which rounds them.
                band.fill_rect(1, -top, width - 2, height, edge)
                band.fill_rect(0, 1 - top, width, height - 2, edge)
            if fill != edge:
                band.fill_rect(rim, rim - top, width - 2 * rim, height - 2 * rim, fill)
            if marks:
                self._paint_marks(band, marks, height - foot - top, foot)
            if top - _DESCENT < baseline < top + rows + font.line_height:
                font.draw(band, label, text_x, baseline - top, self._inks)
            self.panel.write(self._band_memory)
            top += rows

    def finish(self) -> None:
        """Each box went to the panel as it was painted."""

    def _paint_marks(self, band: FrameBuffer, marks: int, y: int, height: int) -> None:
        """A cell for each board, along the foot of a key."""
        count, width = 4 if marks >> 4 else 2, self._band_width + 1
        band.fill_rect(0, y, width, height, _PAGE)
        for i in range(count):
            colour = self._shades[_SHADES * ((marks >> 2 * i & 3) - 1)]
            left = width * i // count
            band.fill_rect(left, y + 1, width * (i + 1) // count - left - 1, height - 1, colour)

    def _is_band(self, width: int, rows: int) -> bool:
        return width == self._band_width and rows == self._band_rows

    def _cut_band(self, width: int, rows: int) -> FrameBuffer:
        """Most boxes are the size of the one before, and collecting garbage takes time."""
        if not self._is_band(width, rows):
            self._band_width, self._band_rows = width, rows
            self._band_memory = self._memory[: 2 * width * rows]
            self._band = FrameBuffer(self._band_memory, width, rows, RGB565)
        return self._band

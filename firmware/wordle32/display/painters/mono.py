"""The painter for a monochrome panel."""

from __future__ import annotations

from framebuf import GS2_HMSB, MONO_VLSB, FrameBuffer

from ...compat import const
from ...rules import GREEN, YELLOW
from ..styles import ARMED, BAR, CURSOR, EMPTY, FOCUS, SELECTED, SPENT, STYLE_MASK, UNSENT
from . import Typeface

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..devices.oled import Oled

_SHAPE_HEIGHT = const(9)  # of a tile; below it are a gap and a line for the row in hand
_BRACKET_WIDTH = const(9)  # narrower boxes are underlined instead


class MonoPainter:
    """Shapes stand in for colours: green is a filled tile, yellow in brackets, and grey bare."""

    def __init__(self, panel: Oled) -> None:
        self.panel = panel
        self.font = Typeface("text")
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
        elif style & UNSENT:
            for dot in range(1, width - 1, 2):
                box.pixel(dot, height - 1, 1)
        self.font.draw(box, label, text_x, baseline, self._dark if filled else self._lit)
        self.panel.frame.blit(box, x, y)
        self.panel.mark_changed(x, y, width, height)

    def finish(self) -> None:
        self.panel.send_changes()

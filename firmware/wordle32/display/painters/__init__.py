"""Turning boxes into pixels. A board loads only the painter for its panel: `colour` or `mono`."""

from __future__ import annotations

from framebuf import GS2_HMSB, FrameBuffer

from ..font import Font


def load_font(name: str) -> Font:
    """A deploy puts the fonts beside this package."""
    return Font(f"{__file__.rsplit('/', 2)[0]}/{name}.font")


def draw_text(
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

"""Reads and writes the font files that the firmware's display/screens/font.py reads.

A file is a header (line height, baseline, height of a capital, length of the next part), its
characters in UTF-8, an entry for each (offset of its pixels, width, height, rows above the
baseline, advance), and the pixels: two bits each, in the layout of `framebuf.GS2_HMSB`.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable
from dataclasses import dataclass

_HEADER = struct.Struct("<BBBH")
_ENTRY = struct.Struct("<HBBbB")


@dataclass(frozen=True)
class Glyph:
    width: int
    height: int
    rise: int
    advance: int
    pixels: bytes


@dataclass(frozen=True)
class Font:
    line_height: int
    baseline: int
    capital_height: int
    glyphs: list[tuple[str, Glyph]]


def pack_pixels(rows: Iterable[list[int]]) -> bytes:
    """Four pixels (0 to 3) a byte, the leftmost lowest; each row starts a new byte."""
    return bytes(
        sum(level << 2 * i for i, level in enumerate(row[start : start + 4]))
        for row in rows
        for start in range(0, len(row), 4)
    )


def write_font(font: Font) -> bytes:
    characters = "".join(character for character, _ in font.glyphs).encode()
    header = _HEADER.pack(font.line_height, font.baseline, font.capital_height, len(characters))
    entries = pixels = b""
    for _, glyph in font.glyphs:
        entries += _ENTRY.pack(len(pixels), glyph.width, glyph.height, glyph.rise, glyph.advance)
        pixels += glyph.pixels
    return header + characters + entries + pixels


def read_font(data: bytes) -> Font:
    line_height, baseline, capital_height, length = _HEADER.unpack_from(data)
    characters = data[_HEADER.size : _HEADER.size + length].decode()
    entries = data[_HEADER.size + length :]
    pixels = entries[_ENTRY.size * len(characters) :]
    glyphs = []
    for i, character in enumerate(characters):
        offset, width, height, rise, advance = _ENTRY.unpack_from(entries, _ENTRY.size * i)
        its_pixels = pixels[offset : offset + (width + 3) // 4 * height]
        glyphs.append((character, Glyph(width, height, rise, advance, its_pixels)))
    return Font(line_height, baseline, capital_height, glyphs)

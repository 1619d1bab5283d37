"""What a box means. Each painter decides how that looks.

The first three styles are the marks of `rules`: GREY, YELLOW and GREEN.
"""

from __future__ import annotations

from ..compat import const

EMPTY = const(3)  # a tile with no letter yet
TYPED = const(4)
CURSOR = const(5)  # the tile that the next letter goes in
KEY = const(6)
SPENT = const(7)  # the key of a letter that is not in the word
SELECTED = const(8)
ARMED = const(9)  # selected, and chosen if the button is let go now
TEXT = const(10)
DIM = const(11)
BAR = const(12)
STYLE_MASK = const(15)

# Flags to add to a style.
LEFT = const(16)
RIGHT = const(32)
LARGE = const(64)
FOCUS = const(128)  # the tile whose colour is being set

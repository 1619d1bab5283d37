"""What a box means, and the labels that stand for choices. Each painter decides how a box looks.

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
UNSENT = const(256)  # a tile of the row in hand
# Above the flags, a key may have two bits for each of two or four boards: its mark there, plus 1.
BOARD_MARKS_SHIFT = const(9)

# What the wheel may offer besides letters, which are numbers. Play sees to the first two itself.
RUB_OUT = const("⌫")
TURN_PAGE = const(">")
PLAY_IT = const("✓")
OPEN_MENU = const("≡")
NEW = const("New")
STATS = const("Stats")
MEANING = const("Meaning")
REVIEW = const("Review")

PAST = const("~ past answer")  # explains that mark, wherever a word has it

_LARGE_FROM = const(20)  # pixels that a tile needs each way for the large font


def tile_flags(width: int, height: int) -> int:
    return LARGE if min(width, height) >= _LARGE_FROM else 0


def day_and_month(date: int) -> str:
    month = 3 * (date // 100 % 100)
    return f"{date % 100} " + "JanFebMarAprMayJunJulAugSepOctNovDec"[month - 3 : month]


def title_of(kind: str) -> str:
    """MicroPython has no `str.title`."""
    return kind[0].upper() + kind[1:]

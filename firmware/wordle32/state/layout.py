"""The fixed parts of each record, as `struct` formats. docs/saved-state.md names the fields."""

from __future__ import annotations

from ..compat import const

# A kind or a colour setting is saved as its index here, so add only at the end.
KINDS = ("wordle", "daily", "drill", "absurdle", "dordle", "quordle")
COLOURS = ("auto", "on", "off")

SETTINGS_HEAD = "<BBBBI"  # solving, hard, contrast, colour, last daily; then three lines of text
STATS = "<26H"  # see stats.py
GAME_HEAD = "<BBBI"  # kind, hinted + 2 * given up, hint step, number; then answers and guesses
ROUND_HEAD = "<IBIBBB"  # opener, kind, pending, hint step, grid rows + 128 * hard, rows pasted

NO_WORD = const(0x2000000)  # words take 25 bits
NO_ROUND = const(255)
# With its envelope a record stays under 128 bytes, which littlefs keeps inside its directory
# entry. A larger file would erase a sector at every save.
MAX_RECORD_BYTES = const(117)

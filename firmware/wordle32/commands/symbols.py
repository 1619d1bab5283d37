"""What phones and share grids make of the marks, turned back into ASCII."""

from __future__ import annotations

# Tuples, not strings: MicroPython would intern each character of a string for ever.
_STANDS_FOR = (
    ("", ("\ufe0f", "\ufe0e", "\u200b", "\u200d", "\ufeff")),  # invisible
    (" ", ("\xa0", "\u2009", "\u202f", "\u2028", "\u2029")),
    ("-", ("‐", "‑", "‒", "–", "—", "−")),
    ("...", ("…",)),
    ("-", ("⬜", "⬛", "⚪", "⚫", "🤍", "🖤")),
    ("=", ("🟨", "🟦", "🟡", "🔵", "💛", "💙")),
    ("+", ("🟩", "🟧", "🟢", "🟠", "💚", "🧡")),
)


def to_ascii(line: str) -> str:
    """Letters are left as they are: the pack's alphabet knows what to do with them."""
    for plain, symbols in _STANDS_FOR:
        for symbol in symbols:
            line = line.replace(symbol, plain)
    return line

"""Replies as text for people. Colour is a bonus: the marks alone always tell the whole story."""

from __future__ import annotations

from .compat import const
from .puzzle import letter_marks
from .rules import GREEN, GREY, WORD_LENGTH, format_feedback, letter_at, mark_at

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .rules import Rows
    from .session import Reply, Session

# ANSI text and background colours for grey, yellow and green.
_PALETTE = ("97;100", "30;43", "30;42")
_HIGH_CONTRAST = ("97;100", "30;48;5;117", "30;48;5;208")


def render(session: Session, reply: Reply, warnings: list[str]) -> Iterator[str]:
    yield from warnings
    if "mode" in reply:
        yield from _grid(session)
        mode = session.mode
        if mode.state == "playing" and mode.guesses and not mode.solving:
            for board in mode.open_boards():
                yield _label(board, len(mode.boards)) + _letters_known(session, mode.boards[board])
            yield _letters_untried(session)
    for key in ("error", "hint", "message"):
        if reply.get(key):
            yield reply[key]
    if reply.get("suggest") and "grid" not in reply:
        yield from _advice(reply)
    elif "suggest" in reply and "mode" not in reply:
        yield "Nothing is left to guess."
    yield from reply.get("text", ())
    if "guide" in reply:
        from .commands.guide import guide

        yield from guide(session, reply)


def _grid(session: Session) -> Iterator[str]:
    """A line for each guess, with the boards side by side."""
    mode = session.mode
    coloured = session.colour == "on" or (session.colour == "auto" and session.terminal_has_colour)
    padding = " " if coloured and len(mode.boards) < 4 else ""  # four wide boards need 95 columns
    blank = " " * (len(padding) * 2 * WORD_LENGTH + 2 * WORD_LENGTH + 1)
    for turn, word in enumerate(mode.guesses):
        line = f"{turn + 1}/{mode.turn_limit}"
        for rows in mode.boards:
            if turn >= len(rows):
                line += "   " + blank
                continue
            feedback = rows[turn][1]
            tiles = session.pack.alphabet.decode(word)
            if coloured:
                tiles = _coloured(tiles, feedback, padding, session.contrast)
            line += f"   {tiles} {format_feedback(feedback)}"
        yield line.rstrip()


def _coloured(word: str, feedback: int, padding: str, contrast: bool) -> str:
    palette = _HIGH_CONTRAST if contrast else _PALETTE
    return "".join(
        f"\x1b[{palette[mark_at(feedback, i)]}m{padding}{letter}{padding}\x1b[0m"
        for i, letter in enumerate(word)
    )


def _label(board: int, board_count: int) -> str:
    return f"Board {board + 1}: " if board_count > 1 else "Known: "


def _letters_known(session: Session, rows: Rows) -> str:
    letters = session.pack.alphabet.letters
    placed = ["_"] * WORD_LENGTH
    for word, feedback in rows:
        for i in range(WORD_LENGTH):
            if mark_at(feedback, i) == GREEN:
                placed[i] = letters[letter_at(word, i)]
    marks = sorted(letter_marks(rows).items())
    present = " ".join(letters[letter] for letter, mark in marks if mark != GREY)
    absent = " ".join(letters[letter] for letter, mark in marks if mark == GREY)
    return " ".join(placed) + f"   in: {present or 'none'}   out: {absent or 'none'}"


def _letters_untried(session: Session) -> str:
    tried = letter_marks([(word, 0) for word in session.mode.guesses])
    letters = session.pack.alphabet.letters
    return "Untried: " + " ".join(letter for i, letter in enumerate(letters) if i not in tried)


def _advice(reply: Reply) -> Iterator[str]:
    for board, counts in enumerate(reply.get("boards", (reply,))):
        if counts["left"]:
            label = f"Board {board + 1}: " if "boards" in reply else ""
            words = "word" if counts["left"] == 1 else "words"
            likely = f", {counts['likely']} likely" if counts["likely"] < counts["left"] else ""
            yield f"{label}{counts['left']} {words} left{likely}."
    starred = [word + "*" if word in reply["possible"] else word for word in reply["suggest"]]
    others = ", or " + " ".join(starred[1:]) if len(starred) > 1 else ""
    yield f"Try {starred[0]}{others}" + ("   (* could be the answer)" if reply["possible"] else "")

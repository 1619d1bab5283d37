"""Draws the grids' tiles: as many boards as the page holds, and their latest rows."""

from __future__ import annotations

from ...compat import const
from ...rules import MAX_TURNS, WORD_LENGTH
from ..styles import CURSOR, EMPTY, FOCUS, KEY, TEXT, TYPED
from .parts import PLACES, letters_of, marks_of, tile_flags, visible_rows

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    from ..play import Play
    from ..ui import Ui

    Row: TypeAlias = tuple[bytes, Sequence[str]]  # styles and labels

_BOARD_GAP = const(5)
_EMPTY_TILES = bytes([EMPTY] * WORD_LENGTH)
_NO_TILES = bytes([TEXT] * WORD_LENGTH)
_NO_LETTERS = ("",) * WORD_LENGTH


def draw_rows(ui: Ui, play: Play, turns: Sequence[int]) -> None:
    """Those rows of each grid on the page."""
    layout = ui.layout
    x, y, width, height = layout.grid
    if layout.touch and play.mode.solving and not play.over:
        width = layout.advice[0]
    rows, boards = visible_rows(ui, play), play.per_page
    gap = layout.gap if len(rows) == MAX_TURNS else 1
    board_width = (width + _BOARD_GAP) // boards - _BOARD_GAP
    pitch = min(layout.tile + gap, (board_width + gap) // WORD_LENGTH)
    row_gap = 0 if layout.mono else gap  # a monochrome tile includes its gap
    row_pitch = min(layout.tile + row_gap, (height + row_gap) // len(rows))
    board_width = pitch * WORD_LENGTH - gap
    between = min(pitch, (width - board_width * boards) // max(1, boards - 1))
    stride = board_width + between
    x += (width + between - stride * boards) // 2
    flags = tile_flags(pitch - gap, row_pitch - row_gap)
    for turn in turns:
        top = y + (turn - rows.start) * row_pitch
        colouring = play.marks and turn == len(play.mode.guesses)
        on_tap = (play.change_mark, PLACES) if colouring else None
        # The boards share one list of letters, which saves Quordle some kilobytes.
        guessed = letters_of(play, play.mode.guesses[turn]) if turn < len(play.mode.guesses) else []
        for i, board in enumerate(play.boards()):
            played = play.mode.boards[board]
            if turn < len(played):
                row: Row = marks_of(played[turn][1], flags), guessed
            else:
                row = _unplayed_row(ui, play, board, turn, flags)
            first = x + i * stride, top, pitch - gap, row_pitch - row_gap
            ui.canvas.row(first, pitch, row[0], row[1], on_tap)


def _unplayed_row(ui: Ui, play: Play, board: int, turn: int, flags: int) -> Row:
    if play.over or board not in play.open_boards or turn > len(play.mode.guesses):
        done = len(play.mode.boards) > 1 and board not in play.open_boards
        return _NO_TILES if done else _EMPTY_TILES, _NO_LETTERS
    labels = [play.capitals[letter] for letter in play.letters]
    if play.marks:
        start = play.cursor - play.cursor % WORD_LENGTH
        styles = play.marks[start : start + WORD_LENGTH]
        if ui.layout.touch:
            flags |= FOCUS
        else:
            styles[play.cursor - start] |= FOCUS
    else:
        typed = TYPED if flags else KEY  # a small tile has no room for an edge
        styles = ([typed] * len(labels) + [CURSOR] + [EMPTY] * WORD_LENGTH)[:WORD_LENGTH]
        choice = play.wheel[play.at] if play.wheel else None
        if isinstance(choice, int):
            labels.append(play.capitals[choice])
        labels += [""] * (WORD_LENGTH - len(labels))
    return bytes([style | flags for style in styles]), labels

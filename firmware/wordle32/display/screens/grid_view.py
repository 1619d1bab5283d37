"""Draws the grids of tiles: as many boards as the page holds, and their latest rows."""

from __future__ import annotations

from ...compat import const
from ...rules import MAX_TURNS, WORD_LENGTH, letter_at, mark_at
from ..styles import CURSOR, EMPTY, FOCUS, KEY, LARGE, TEXT, TYPED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..play import Play
    from ..ui import Ui

_BOARD_GAP = const(5)
_LARGE_FROM = const(20)  # pixels that a tile needs each way for the large font
_NO_LETTERS = ("",) * WORD_LENGTH
_PLACES = (0, 1, 2, 3, 4)


def spelled(play: Play, word: int) -> str:
    return "".join(letters_of(play, word))


def letters_of(play: Play, word: int) -> list[str]:
    return [play.capitals[letter_at(word, i)] for i in _PLACES]


def marks_of(feedback: int, flags: int) -> bytes:
    return bytes([mark_at(feedback, i) | flags for i in _PLACES])


def tile_flags(width: int, height: int) -> int:
    return LARGE if min(width, height) >= _LARGE_FROM else 0


def visible_rows(ui: Ui, play: Play) -> range:
    """The rows that are drawn. Where not all fit, the early ones scroll away."""
    mode = play.mode
    count = mode.turn_limit if len(mode.boards) > 1 and not ui.layout.mono else MAX_TURNS
    needed = len(mode.guesses) + (not play.over)
    if play.over:
        needed = max(len(mode.boards[board]) for board in play.boards())
    elif mode.solving and ui.layout.mono:
        needed += 1  # room for the line under the tile whose colour is being set
    first = max(0, needed - count)
    return range(first, first + count)


def draw_grids(ui: Ui, play: Play) -> None:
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
    for board in play.boards():
        top = y
        for turn in rows:
            styles, labels = _row(ui, play, board, turn, flags)
            colouring = play.marks and turn == len(play.mode.guesses)
            on_tap = (play.change_mark, _PLACES) if colouring else None
            ui.canvas.row((x, top, pitch - gap, row_pitch - row_gap), pitch, styles, labels, on_tap)
            top += row_pitch
        x += stride


def _row(ui: Ui, play: Play, board: int, turn: int, flags: int) -> tuple[bytes, Sequence[str]]:
    played = play.mode.boards[board]
    if turn < len(played):
        word, feedback = played[turn]
        return marks_of(feedback, flags), letters_of(play, word)
    if play.over or board not in play.open_boards or turn > len(played):
        done = play.pages > 1 or play.per_page > 1
        return bytes((TEXT if done and board not in play.open_boards else EMPTY,)) * 5, _NO_LETTERS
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

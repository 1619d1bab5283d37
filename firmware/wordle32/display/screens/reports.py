"""The pages of a game's review, of the words left and of all the rows."""

from __future__ import annotations

from ...compat import const
from ...rules import GREEN, WORD_LENGTH, YELLOW, feedback_of
from ..styles import DIM, LEFT, RIGHT, TEXT
from .page import Page, pair, paragraph
from .parts import letters_of, marks_of, spelled, tile_flags

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...session import Reply
    from ..ui import Ui
    from .page import Line


def show_review(ui: Ui, reply: Reply) -> None:
    title = f"Board {reply['board']}" if "board" in reply else "Review"
    ui.screen = Page(ui, title, [_move_lines(ui, move) for move in reply["moves"]])


def show_words(ui: Ui, reply: Reply) -> None:
    words = reply["words"]
    more = reply["left"] - len(words)
    text = " ".join(words) + (f"\nand {more} more" if more else "")
    ui.screen = Page(ui, f"{reply['left']} left", [paragraph(ui, text)])


def show_rows(ui: Ui) -> None:
    play = ui.follow()
    blocks = [[_tiles(ui, *row) for row in play.mode.boards[board]] for board in play.boards()]
    ui.screen = Page(ui, "All rows", blocks)


def _move_lines(ui: Ui, move: Reply) -> list[Line]:
    play, encode = ui.follow(), ui.session.pack.alphabet.encode
    feedback = feedback_of("-=+".index(mark) for mark in move["feedback"])
    lines = [
        _tiles(ui, encode(move["guess"]), feedback),
        pair(ui, "Words", f"{move['before']} > {move['after']}"),
        pair(ui, "Expected", f"{move['expected']:.2f}"),
        pair(ui, "With " + spelled(play, encode(move["best"])), f"{move['best_expected']:.2f}"),
    ]
    if ui.layout.mono:
        lines.insert(1, pair(ui, f"Skill {move['skill']}", f"Luck {move['luck']}"))
    else:
        lines.insert(1, (15, _draw_score, ("Skill", move["skill"], GREEN)))
        lines.insert(2, (15, _draw_score, ("Luck", move["luck"], YELLOW)))
    return lines + paragraph(ui, move["remark"])


def _draw_score(ui: Ui, y: int, score: tuple[str, int, int]) -> None:
    name, points, style = score
    room = ui.layout.width - 66
    ui.canvas.box((0, y, 40, 15), DIM | LEFT, name)
    ui.canvas.box((42, y + 3, 3 + (room - 3) * points // 99, 10), style, "")
    ui.canvas.box((42 + room, y, 24, 15), TEXT | RIGHT, str(points))


def _tiles(ui: Ui, word: int, feedback: int) -> Line:
    size = min(ui.layout.tile, 24)
    return size + 3 * (not ui.layout.mono), _draw_tiles, (size, word, feedback)


def _draw_tiles(ui: Ui, y: int, row: tuple[int, int, int]) -> None:
    size, word, feedback = row
    pitch = size + min(2, ui.layout.gap)
    x = (ui.layout.width - pitch * WORD_LENGTH) // 2 + 1
    styles = marks_of(feedback, tile_flags(size, size))
    ui.canvas.row((x, y, size, size), pitch, styles, letters_of(ui.follow(), word))

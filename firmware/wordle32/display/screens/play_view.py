"""Draws a game or a solver round: the header, what the player needs to know, and the wheel."""

from __future__ import annotations

from ...compat import const
from ...rules import GREEN, GREY
from ..play import TURN_PAGE
from ..styles import DIM, KEY, LARGE, LEFT, RIGHT, SELECTED, TEXT
from .grid_view import draw_rows
from .keys_view import draw_keys
from .parts import draw_corner_button, spelled, title_of, visible_rows

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...solver import Advice
    from ..play import Play
    from ..ui import Ui

_MARK_NAMES = ("absent", "elsewhere", "right place")


def draw_play(ui: Ui, play: Play) -> None:
    version = play.position, play.page, play.marks and play.letters, ui.note
    ui.canvas.backdrop(version, lambda: _draw_position(ui, play))
    if play.over:
        _draw_actions(ui, play)
        return
    draw_rows(ui, play, (len(play.mode.guesses),))
    if not ui.layout.touch:
        _draw_wheel(ui, play)


def _draw_position(ui: Ui, play: Play) -> None:
    """All that stays as it is while a word is spelled or coloured."""
    layout = ui.layout
    round_ = ui.session.round if play.mode.solving and not play.over else None
    current = -1 if play.over else len(play.mode.guesses)
    draw_rows(ui, play, [turn for turn in visible_rows(ui, play) if turn != current])
    if ui.note:
        ui.canvas.lines(layout.note, TEXT, ui.note)
    if layout.touch:
        draw_corner_button(ui, "≡")
    if not (ui.note and layout.touch):
        _draw_header(ui, play)
    if layout.touch or not ui.note:
        if play.over:
            _draw_result(ui, play)
        elif layout.touch or not round_:
            draw_keys(ui, play)
        if round_ and round_.advice:
            _draw_advice(ui, play, round_.advice)


def _draw_header(ui: Ui, play: Play) -> None:
    x, y, width, height = ui.layout.header
    mode = play.mode
    turn = str(len(mode.guesses) + (not play.over))
    if mode.kind != "absurdle":
        turn += f"/{mode.turn_limit}"
    if ui.session.in_hard_mode():
        turn += "*"
    turn_width = ui.canvas.font.width(turn) + ui.canvas.font.line_height // 4
    width -= turn_width
    ui.canvas.box((x + width, y, turn_width, height), DIM | RIGHT, turn)
    if play.pages == 1:
        title = "Solver" if mode.solving else title_of(mode.kind)
        if ui.layout.touch and play.marks:
            title = "Tap tiles to colour them"
        ui.canvas.box((x, y, width, height), TEXT | LEFT, title)
        return
    # A numbered chip for each board.
    size = min(height, width // 5)
    solved = TEXT if ui.layout.mono else GREEN
    styles = [
        SELECTED if board in play.boards() else KEY if board in play.open_boards else solved
        for board in range(len(mode.boards))
    ]
    labels = [str(i + 1) if i in play.open_boards else "✓" for i in range(len(mode.boards))]
    ui.canvas.row((x + 2, y, size, height - ui.layout.mono), size + 1, styles, labels)


def _draw_result(ui: Ui, play: Play) -> None:
    x, y, width, height = ui.layout.keys
    height = min(height, ui.layout.wheel[1] - y)
    mode = play.mode
    missed = [board for board in play.boards() if board in play.open_boards]
    if missed:
        words = " ".join(spelled(play, ui.session.game.answers[board]) for board in missed)
        lines = [(DIM, "It was"), (TEXT | LARGE if len(missed) == 1 else TEXT, words)]
    else:
        turns = max(len(mode.boards[board]) for board in play.boards())
        if mode.state == "won":
            turns = len(mode.guesses)
        headline = "YOU WON" if mode.state == "won" and not mode.solving else "SOLVED"
        lines = [(TEXT | LARGE, headline), (DIM, f"in {turns} guess{'es' * (turns > 1)}")]
    step = 14 if ui.layout.mono else min(height // 2, 26)
    y += height // 2 - step
    for style, text in lines:
        ui.canvas.box((x, y, width, step), style, text)
        y += step


def _draw_advice(ui: Ui, play: Play, advice: Advice) -> None:
    """The count of words, then the suggestions. A star marks one that could be the answer."""
    x, y, width, height = ui.layout.advice
    canvas, touch = ui.canvas, ui.layout.touch
    line_height = canvas.font.line_height
    left, likely = play.words_left(advice)
    counts = [f"{left} left"] + [f"{likely} likely"] * (likely < left)
    if canvas.font.width(", ".join(counts)) < width - 8:
        counts = [", ".join(counts)]
    elif height < 5 * line_height:
        del counts[1:]
    top = len(counts) * line_height
    canvas.lines((x, y, width, top), TEXT, counts)
    pitch = 29 if touch else min(line_height + 5, max(line_height, (height - top) // 3))
    columns = max(1, width // 60)
    chosen = play.word() if play.marks else None
    plain, picked = (KEY, SELECTED) if touch else (DIM, TEXT)
    gap = 3 * touch
    width //= columns
    for i, word in enumerate(advice.suggest[: (height - top) // pitch * columns]):
        rect = x + i % columns * width, y + top + i // columns * pitch + gap, width, pitch - gap
        label = spelled(play, word) + "*" * (word in advice.possible)
        canvas.box(rect, picked if word == chosen else plain, label, (play.offer, (word,)))


def _draw_wheel(ui: Ui, play: Play) -> None:
    x, y, width, height = ui.layout.wheel
    if play.marks:
        name = _MARK_NAMES[play.marks[play.cursor]]
        ui.canvas.box(ui.layout.wheel, SELECTED, "0/1/2: " * ui.has_letter_keys + name)
        return
    if not play.wheel:
        ui.canvas.box(ui.layout.wheel, DIM, "Space: more" if play.pages > 1 else "Tab: menu")
        return
    # The highlight moves along a page of choices, which is easier to follow than a scrolling row.
    count = width // (height - 1 if height > 11 else 11)
    pitch = width // count
    first = play.at - play.at % count
    styles, labels = [], []
    for i, choice in enumerate(play.wheel[first : first + count], first):
        if isinstance(choice, int):
            useful = i < play.continuing and play.known[choice] != GREY
            styles.append(TEXT if useful else DIM)
            labels.append(play.capitals[choice])
        else:
            styles.append(TEXT)
            labels.append(choice)
    styles[play.at - first] = SELECTED
    if height > 24:
        styles = [style | LARGE for style in styles]
    spare = count - len(labels)
    x += (width - pitch * count) // 2
    ui.canvas.row((x, y, pitch, height), pitch, styles + [TEXT] * spare, labels + [""] * spare)


def _draw_actions(ui: Ui, play: Play) -> None:
    """The wheel after a game, whose choices are words: all of them if they fit, or else one."""
    x, y, width, height = ui.layout.wheel
    labels = [str(choice) for choice in play.wheel]
    sizes = [ui.canvas.font.width(label) for label in labels]
    padding = (width - sum(sizes)) // len(labels)
    if padding < 6:
        label = "Board" if labels[play.at] == TURN_PAGE else labels[play.at]
        ui.canvas.box(ui.layout.wheel, SELECTED, f"{label} {play.at + 1}/{len(labels)}")
        return
    touch = ui.layout.touch
    for i, label in enumerate(labels):
        style = SELECTED if i == play.at else KEY if touch else TEXT
        rect = x + 2 * touch, y, sizes[i] + padding - 4 * touch, height
        ui.canvas.box(rect, style, label, (play.choose, (label,)))
        x += sizes[i] + padding

"""What the solver adds to the picture of a game: its advice, and how to give the colours."""

from __future__ import annotations

from ..compat import const
from ..rules import GREEN, GREY, WORD_LENGTH, YELLOW
from .devices import FIRST_ITEM, MENU
from .styles import DIM, KEY, LEFT, PAST, SELECTED, TEXT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..solver import Advice
    from .round_play import RoundPlay
    from .scene import Scene

_MARK_NAMES = const(("absent", "elsewhere", "right place"))


def draw_panel(scene: Scene, play: RoundPlay) -> None:
    if play.fixing:
        _draw_button(scene, f"Fix row {play.fixing}", "Cancel", FIRST_ITEM)
    elif play.advice and play.page not in play.open_boards:
        scene.canvas.lines(scene.layout.advice, TEXT, ("Solved",))
    elif play.advice and play.puzzle.counts[play.page][0]:
        _draw_advice(scene, play, play.advice)
    elif play.advice:
        _draw_button(scene, "No word fits", "Undo", MENU)


def draw_touch_prompt(scene: Scene, play: RoundPlay, left: int, right: int) -> None:
    """In the header, between those two."""
    lines = "Tap tiles, then", "✓ " + _next_step(play, "to send", "for board {}")
    scene.canvas.lines((left, 0, right - left, scene.layout.note[3]), TEXT | LEFT, lines)


def draw_prompt(scene: Scene, play: RoundPlay) -> None:
    """In the wheel's place, while the colours are set by buttons or keys."""
    canvas, wheel = scene.canvas, scene.layout.wheel
    if not scene.layout.has_letter_keys:
        canvas.box(wheel, SELECTED, _MARK_NAMES[play.marks[play.cursor]])
    elif play.typed == WORD_LENGTH:
        canvas.box(wheel, SELECTED, "Enter: " + _next_step(play, "send", "board {}"))
    else:
        x, y, width, height = wheel
        pitch = width // 5
        canvas.box((x, y, 2 * pitch, height), DIM, "Type")
        canvas.row((x + 2 * pitch, y, pitch - 2, height), pitch, (GREY, YELLOW, GREEN), "012")


def _next_step(play: RoundPlay, send: str, board: str) -> str:
    later = play.open_boards[play.cursor // WORD_LENGTH + 1 :]
    return board.format(later[0] + 1) if later else send


def _draw_button(scene: Scene, text: str, label: str, event: int) -> None:
    """With no touch screen, it points to the menu."""
    x, y, width, _ = scene.layout.advice
    height, touch = scene.layout.row_height, scene.layout.touch
    scene.canvas.box((x, y + 2, width, height), TEXT, text)
    rect = x, y + height + 5, width, height
    scene.canvas.box(rect, KEY if touch else DIM, label + ": menu" * (not touch), event)


def _draw_advice(scene: Scene, play: RoundPlay, advice: Advice) -> None:
    """The words left on the board in view, then the suggestions."""
    left, likely = play.puzzle.counts[play.page]
    x, y, width, height = scene.layout.advice
    canvas, touch = scene.canvas, scene.layout.touch
    line_height = canvas.font.line_height
    counts = [f"{left} left"] + [f"{likely} likely"] * (likely < left)
    if canvas.font.width(", ".join(counts)) < width - 8:
        counts = [", ".join(counts)]
    elif height < 5 * line_height:
        del counts[1:]
    top = len(counts) * line_height
    canvas.lines((x, y, width, top), TEXT, counts)
    pitch = 29 if touch else min(line_height + 5, max(line_height, (height - top) // 3))
    columns = max(1, width // 60)
    words = advice.suggest[: (height - top) // pitch * columns]
    if past := [i for i, word in enumerate(words) if word in play.puzzle.past]:
        # None is shown without a line to explain its mark.
        height -= line_height
        words = words[: max(past[0], (height - top) // pitch * columns)]
        if past[0] < len(words):
            legend = "~ old answer" if scene.layout.mono else PAST
            canvas.box((x, y + height, width, line_height), DIM, legend)
    chosen = play.word() if play.marks else None
    plain, picked = (KEY, SELECTED) if touch else (DIM, TEXT)
    gap = 3 * touch
    width //= columns
    for i, word in enumerate(words):
        rect = x + i % columns * width, y + top + i // columns * pitch + gap, width, pitch - gap
        canvas.box(rect, picked if word == chosen else plain, play.suggestion(word), FIRST_ITEM + i)

"""What a game or a round that is over shows: how it ended, and what can be done next."""

from __future__ import annotations

from ..compat import const
from .devices import FIRST_ITEM
from .styles import DIM, KEY, LARGE, SELECTED, TEXT, TURN_PAGE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .play import Play
    from .scene import Scene


def draw_result(scene: Scene, play: Play) -> None:
    x, y, width, height = scene.layout.keys
    height = min(height, scene.layout.wheel[1] - y)
    puzzle = play.puzzle
    missed = [board for board in play.boards() if board in play.open_boards]
    if missed:
        words = " ".join(play.spelled(scene.player.state.game.answers[board]) for board in missed)
        lines = [(DIM, "It was"), (TEXT | LARGE if len(missed) == 1 else TEXT, words)]
    else:
        turns = max(len(puzzle.boards[board]) for board in play.boards())
        if puzzle.state == "won":
            turns = len(puzzle.guesses)
        headline = "YOU WON" if puzzle.state == "won" and not puzzle.solving else "SOLVED"
        lines = [(TEXT | LARGE, headline), (DIM, f"in {turns} guess{'es' * (turns > 1)}")]
    step = 14 if scene.layout.mono else min(height // 2, 26)
    y += height // 2 - step
    for style, text in lines:
        scene.canvas.box((x, y, width, step), style, text)
        y += step


def draw_choices(scene: Scene, play: Play) -> None:
    """The wheel, whose choices are now words: all, or as many as fit from the chosen one."""
    x, y, width, height = scene.layout.wheel
    touch, font = scene.layout.touch, scene.canvas.font
    labels = ["Boards" if choice == TURN_PAGE else str(choice) for choice in play.wheel]
    sizes = [font.width(label) + font.line_height // 2 for label in labels]
    shown = list(range(len(labels)))
    if sum(sizes) > width:
        width -= font.line_height
        scene.canvas.box((x + width, y, font.line_height, height), DIM, ">")
        shown = [(i + max(play.at, 0)) % len(labels) for i in shown]
        while sum(sizes[i] for i in shown) > width:
            shown.pop()
    padding = (width - sum(sizes[i] for i in shown)) // len(shown)
    for i in shown:
        style = SELECTED if i == play.at else KEY if touch else TEXT
        rect = x + 2 * touch, y, sizes[i] + padding - 4 * touch, height
        scene.canvas.box(rect, style, labels[i], FIRST_ITEM + i)
        x += sizes[i] + padding

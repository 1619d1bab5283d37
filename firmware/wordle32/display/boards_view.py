"""What Dordle and Quordle add to the picture: a chip for each board, and its marks on the keys."""

from __future__ import annotations

from ..compat import const
from ..rules import GREEN, GREY, letter_marks
from .devices import FIRST_BOARD
from .styles import BOARD_MARKS_SHIFT, KEY, SELECTED, SPENT, TEXT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .play import Play
    from .scene import Scene


def draw_chips(scene: Scene, play: Play, room: int) -> int:
    """At the left of the header. Returns where they end."""
    x, y, _, height = scene.layout.header
    boards, size = range(len(play.puzzle.boards)), min(height, room // 5)
    solved = TEXT if scene.layout.mono else GREEN
    styles = [
        SELECTED if board in play.boards() else KEY if board in play.open_boards else solved
        for board in boards
    ]
    labels = [str(board + 1) if board in play.open_boards else "✓" for board in boards]
    taps = range(FIRST_BOARD, FIRST_BOARD + len(boards))
    scene.canvas.row((x + 2, y, size, height - scene.layout.mono), size + 1, styles, labels, taps)
    return x + 2 + len(boards) * (size + 1)


def key_styles(play: Play, boards: range) -> list[int]:
    """For each letter. One that any of `boards` has shows its mark on each. Solved is grey."""
    tried = letter_marks([(word, 0) for word in play.puzzle.guesses])
    cells = bytearray(len(play.capitals))
    for i, board in enumerate(boards):
        marks = letter_marks(play.puzzle.boards[board] if board in play.open_boards else ())
        for letter in tried:
            cells[letter] |= (marks.get(letter, GREY) + 1) << 2 * i
    all_grey = (4 ** len(boards) - 1) // 3
    return [SPENT if cell == all_grey else KEY | cell << BOARD_MARKS_SHIFT for cell in cells]

"""What a practice game and a solver round have in common: boards of rows and a turn limit."""

from __future__ import annotations

from .compat import const
from .rules import MAX_TURNS, SOLVED, WORD_LENGTH, letter_at, mark_at

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .rules import Row, Rows

# Boards and turns, where they differ from Wordle's.
_SHAPES = {"absurdle": (1, 12), "dordle": (2, 7), "quordle": (4, 9)}


class Puzzle:
    solving = False

    def __init__(self, kind: str) -> None:
        board_count, self.turn_limit = _SHAPES.get(kind, (1, MAX_TURNS))
        self.kind = kind
        self.guesses: list[int] = []
        self.boards: list[list[Row]] = [[] for _ in range(board_count)]
        self.hint_step = 0  # hints given since the last guess

    def open_boards(self) -> list[int]:
        """The indexes of the boards that are not solved yet."""
        return [i for i, rows in enumerate(self.boards) if not rows or rows[-1][1] != SOLVED]

    def add(self, word: int, feedbacks: list[int]) -> None:
        """Record a guess, with one feedback for each open board."""
        for board, feedback in zip(self.open_boards(), feedbacks):
            self.boards[board].append((word, feedback))
        self.guesses.append(word)
        self.hint_step = 0

    @property
    def state(self) -> str:
        if not self.open_boards():
            return "won"
        return "lost" if self.is_lost() else "playing"

    def is_lost(self) -> bool:
        return False


def letter_marks(rows: Rows) -> dict[int, int]:
    """The best mark that each letter has had so far, as the game's keyboard shows it."""
    marks: dict[int, int] = {}
    for word, feedback in rows:
        for i in range(WORD_LENGTH):
            letter = letter_at(word, i)
            marks[letter] = max(marks.get(letter, 0), mark_at(feedback, i))
    return marks

"""The errors that a player may be shown. Each message is one line that names the cause."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, TypeAlias

    Reason: TypeAlias = Literal[
        "game over", "solved", "no hint", "no game", "no round", "not a round", "full",
        "spoiler", "unknown word", "trap", "strategy", "give up",
    ]  # fmt: skip


class InputError(Exception):
    """What the player typed cannot be used, and nothing has changed."""


class RefusedError(InputError):
    """A move that is not allowed just now. By its `reason`, a view can add what to do instead."""

    def __init__(self, message: str, reason: Reason, word: str = "") -> None:
        super().__init__(message)
        self.reason, self.word = reason, word


class ConflictError(InputError):
    """No word fits. `rows` may have been mistyped, on `board` if there are several: all from 1."""

    def __init__(self, message: str, rows: list[int], board: int = 0) -> None:
        super().__init__(message)
        self.rows, self.board = rows, board
        self.slips: list[Any] = []  # from `coach.slips`, where the one who checks has looked

    def reworded(self, message: str, board: int) -> ConflictError:
        other = ConflictError(message, self.rows, board)
        other.slips = self.slips
        return other


class PackError(Exception):
    """A pack is missing, cut short, corrupt or too new."""


class NewerVersionError(Exception):
    """A later wordle32 saved this."""

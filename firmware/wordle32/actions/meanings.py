"""What a word means."""

from __future__ import annotations

from collections import namedtuple

from ..compat import const
from ..errors import InputError
from ..meanings import file_for, look_up

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..player import Player

# Both are text. The meaning is None if there is none.
Definition = namedtuple("Definition", "word meaning")


def define(player: Player, word: int | None = None) -> Definition:
    """With no `word`, the last finished game's answer. A damaged file raises PackError."""
    pack = player.draft().pack
    text = _last_answer(player) if word is None else pack.alphabet.decode(word)
    path = file_for(pack)
    return Definition(text, look_up(path, text) if path else None)


def has_meanings(player: Player) -> bool:
    """Whether the pack in use has any."""
    return file_for(player.draft().pack) is not None


def finished_answers(player: Player) -> list[int]:
    """Those of the game or round in play, once it is over."""
    state = player.state
    if not state.puzzle.is_over():
        return []
    if state.puzzle.solving:
        return [rows[-1][0] for rows in state.puzzle.boards]
    return state.game.answers


def _last_answer(player: Player) -> str:
    from .record import last_answer

    answer = last_answer(player)
    if not answer:
        raise InputError("No game has been finished yet, so name a word.")
    return answer

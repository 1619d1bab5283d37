"""What the answers of a game that is over mean."""

from __future__ import annotations

from ..actions.meanings import define, finished_answers, has_meanings
from ..compat import const
from ..errors import InputError, PackError
from ..meanings import CREDIT
from .pages import Page, paragraph

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .scene import Scene


def show_meanings(scene: Scene) -> None:
    player = scene.player
    if not has_meanings(player):
        raise InputError("This word list has no meanings.")
    try:
        found = [define(player, word) for word in finished_answers(player)]
    except PackError as error:  # which would be taken for the word list's
        raise InputError(str(error)) from None
    texts = [f"{word.upper()}: {meaning or 'no meaning here'}" for word, meaning in found]
    texts += [CREDIT] * any(meaning for _, meaning in found)
    Page(scene, "Meaning", lambda: [paragraph(scene, text) for text in texts]).open()

"""/define, and the meaning of the answer when a game ends."""

from __future__ import annotations

from ..actions.meanings import define, finished_answers, has_meanings
from ..compat import const
from ..errors import InputError, PackError
from ..meanings import CREDIT, SOURCE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..player import Player
    from .replies import Connection, Reply


def do_define(connection: Connection, argument: str) -> Reply:
    player = connection.player
    typed = player.state.pack.alphabet.encode(argument) if argument else None
    try:
        word, meaning = define(player, typed)
    except PackError as error:  # whose refusal would send the player to another word list
        raise InputError(str(error)) from None
    reply: Reply = {"word": word, "meaning": meaning}
    if meaning:
        reply["text"] = [f"{word}: {meaning}", CREDIT]
    elif has_meanings(player):
        reply["message"] = f"There is no meaning here for {word}."
    else:
        reply["message"] = "This word list has no meanings."
    return reply


def add_meaning(player: Player, reply: Reply) -> None:
    """For a game or round that has just ended. Several answers get `meanings`, like `answers`."""
    try:
        found = [define(player, word) for word in finished_answers(player)]
    except PackError:
        return  # The move stands, and /define says what is wrong.
    lines = [f"{word}: {meaning} ({SOURCE})" for word, meaning in found if meaning]
    if lines:
        meanings, several = [meaning for _, meaning in found], len(found) > 1
        reply["text"] = lines + list(reply.get("text", ()))
        reply["meanings" if several else "meaning"] = meanings if several else meanings[0]

"""/seen: the past answers of the game that is played elsewhere."""

from __future__ import annotations

from ..actions.settings import set_seen
from ..compat import const
from ..errors import InputError
from .position import with_advice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..player import Player
    from .replies import Connection, Reply


def do_seen(connection: Connection, argument: str) -> Reply:
    """Among other words, or with a ! after it, clear is a word."""
    player, parts = connection.player, argument.replace(",", " ").split()
    first, before = parts[0].lower() if parts else "", player.state.seen
    if len(parts) == 1 and first in ("on", "off"):
        set_seen(player, on=first == "on")
    elif len(parts) == 1 and first == "clear":
        set_seen(player, forget=None)
    elif first == "forget":
        set_seen(player, forget=_words(player, parts[1:]))
    elif parts:
        set_seen(player, add=_words(player, parts))
    from ..seen import count

    seen = player.state.seen
    number, on = count(seen) if seen else 0, bool(seen and seen.on)
    message = f"{number} past answer{'' if number == 1 else 's'}. "
    if len(parts) == 1 and first == "clear":
        message = f"Forgot all {count(before) if before else 0}. /seen clear! adds that word."
    elif on and not number:
        message += "Each solver round will add one."
    elif on:
        message += "They are unlikely in solver rounds, and each round adds one."
    elif number:
        message += "They are not used; /seen on uses them."
    else:
        message += "/seen WORD adds one, and `wordle32 seen FILE` a whole list."
    reply = with_advice(player, message, "seen", number)
    reply["seen_on"] = on
    return reply


def _words(player: Player, parts: list[str]) -> list[int]:
    if not parts:
        raise InputError("Name the word to forget.")
    words = []
    for part in parts:
        try:
            words.append(player.state.pack.alphabet.encode(part.rstrip("!")))
        except InputError as error:
            usage = "/seen takes words, forget and words, or one of on, off and clear."
            raise InputError(f"Word {len(words) + 1}: {error} {usage}") from None
    return words

"""Reviews the recent games that have no marks yet, so that `marks` can sum them up.

That module is imported before the reviews and again after: a short heap has no room for both.
"""

from __future__ import annotations

import struct

from ..compat import const
from ..errors import InputError
from ..game import WORDLE, Round
from .coaching import review

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..player import Player
    from .marks import Mark, Progress


def progress(player: Player) -> Progress:
    """Of this pack's whole, unhinted games by Wordle's rules. Told to stop, it looks at fewer."""
    new: dict[int, Mark] = {}
    for key, hard, rows in _unmarked(player):
        if not player.pulse.hurried and (mark := _mark(player, hard, rows)):
            new[key] = mark
    player.make_room("actions.marks")
    from .marks import summed_up

    return summed_up(player, new)


def _unmarked(player: Player) -> list[tuple[int, bool, bytes]]:
    player.make_room("actions.marks")
    from .marks import unmarked

    return unmarked(player)


def _mark(player: Player, hard: bool, packed: bytes) -> Mark | None:
    state = player.draft()
    rows = [struct.unpack_from("<IB", packed, at) for at in range(0, len(packed), 5)]
    state.round = Round(WORDLE.name, [(word, [feedback]) for word, feedback in rows])
    state.hard, state.solving, state.seen = hard, True, None
    try:
        marked = review(player, recalled=state)
    except InputError:  # its rows fit no word of today's list
        return None
    if player.pulse.hurried or not marked.moves:
        return None
    from ..coach.remarks import drill_for

    drills = [drill_for(move, state.round.boards[0][: move.turn - 1]) for move in marked.moves]
    return marked.skill, " ".join(drills)

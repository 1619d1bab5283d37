"""Settings. One that changes the advice gives a round in play its new advice at once."""

from __future__ import annotations

from ..compat import const, copy
from ..errors import InputError
from ..state import COLOURS, VOCABULARIES
from .advice import commit

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..player import Player
    from ..state import State


def set_hard(player: Player, hard: bool) -> None:
    state = player.draft()
    state.hard = hard
    _commit_with_new_advice(player, state)


def set_strategy(player: Player, strategy: str) -> None:
    state = player.draft()
    state.strategy = strategy
    player.solver_for(state).check_strategy(strategy)
    _commit_with_new_advice(player, state)


def set_vocabulary(player: Player, vocabulary: str) -> None:
    state = player.draft()
    if vocabulary not in VOCABULARIES:
        raise InputError(f"The vocabulary cannot be {vocabulary}.")
    state.vocabulary = vocabulary
    _commit_with_new_advice(player, state)


def set_seen(
    player: Player,
    on: bool | None = None,
    add: Sequence[int] = (),
    forget: Sequence[int] | None = (),
) -> None:
    """Change the past answers. To `forget` None is to forget them all."""
    state = player.draft()
    player.make_room("seen")
    from ..seen import changed

    state.seen = changed(state.pack, state.seen, on, add, forget, player.pulse)
    _commit_with_new_advice(player, state)


def set_opener(player: Player, word: int | None) -> None:
    state = player.draft()
    state.opener = word
    _commit_with_new_advice(player, state)


def set_contrast(player: Player, contrast: bool) -> None:
    state = player.draft()
    state.contrast = contrast
    player.state = state


def set_colour(player: Player, colour: str) -> None:
    state = player.draft()
    if colour not in COLOURS:
        raise InputError(f"Colour cannot be {colour}.")
    state.colour = colour
    player.state = state


def set_today(player: Player, date: int) -> None:
    state = copy(player.state)
    state.today = date
    player.state = state


def use_pack(player: Player, name: str) -> None:
    """Each language keeps its own game, round, opener and past answers."""
    commit(player, player.draft_with_pack(name))


def _commit_with_new_advice(player: Player, state: State) -> None:
    old = state.round
    if old:
        state.round = old.with_steps(old.steps)
        state.round.pending = old.pending
    commit(player, state)

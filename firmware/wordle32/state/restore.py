"""Picking up where the player was: at the start, and on a change of pack."""

from __future__ import annotations

import os

from ..chance import draw_answers
from ..compat import const
from ..game import Game
from . import decode
from .files import SETTINGS, NewerVersionError, read_file, record_names, set_aside

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..session import Session


def restore_settings(session: Session) -> None:
    """What all languages share."""
    _load(session, SETTINGS, decode.load_settings)
    for name in _saved_names(session):
        if name.startswith("game-") and "." not in name:
            _load(session, name, decode.load_stats)


def restore_games(session: Session) -> None:
    """The game, the round and the opener that the open pack's language was left with."""
    seed = session.new_seed()
    session.game = Game("wordle", draw_answers(session.pack, seed, 1), seed)
    session.round = session.opener = session.held_guess = None
    game_name, round_name = record_names(session.pack)
    _load(session, game_name, decode.load_game)
    _load(session, round_name, decode.load_round)
    session.solving = session.solving and session.round is not None


def _load(session: Session, name: str, load: Callable[[Session, bytes], None]) -> None:
    """The copy in memory comes first: it is the newer one if the flash is full."""
    path = f"{session.state_dir}/{name}"
    try:
        record = session.records.get(name)
        if record is None and session.state_dir is not None:
            record = read_file(path)
        if record is not None:
            load(session, record)
    except NewerVersionError:
        session.left_alone.append(name)
        session.warn(f"{path} is from a newer wordle32, so it is left alone and not saved to.")
    except (ValueError, IndexError, OSError):
        try:
            set_aside(path)
            session.warn(f"{path} was damaged. It is set aside as {name}.damaged.")
        except OSError:
            session.warn(f"{path} is damaged, and was ignored.")


def _saved_names(session: Session) -> list[str]:
    try:
        return [] if session.state_dir is None else os.listdir(session.state_dir)
    except OSError:
        return []

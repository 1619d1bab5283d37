"""Picking up where the player was: at the start, and on a change of pack."""

from __future__ import annotations

import os

from ..chance import draw_answers
from ..compat import const
from ..errors import PackError
from ..game import Game
from ..pack import open_pack
from ..solver import Solver
from . import decode
from .files import SETTINGS, NewerVersionError, read_file, record_names, set_aside
from .save import encode

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..session import Session


def restore(session: Session) -> None:
    if not session.pack_names:
        return
    session.pack_name = session.pack_names[0]
    _load(session, SETTINGS, decode.load_settings)
    for name in _saved_names(session):
        if name.startswith("game-") and "." not in name:
            _load(session, name, decode.load_stats)
    try:
        switch_pack(session, session.pack_name)
    except PackError as error:
        session.problem = f"Word list {session.pack_name}: {error}"
        if len(session.pack_names) > 1:
            session.problem += " /lang switches to another."
        return
    # Nothing has happened yet, so nothing needs writing.
    session.records.update(encode(session))


def switch_pack(session: Session, name: str) -> None:
    """Open a pack, with the game, the round and the opener that its language was left with."""
    pack = open_pack(session.pack_paths[session.pack_names.index(name)])
    session.close()
    # Should this be interrupted, a half-loaded state must not be saved over the whole one.
    session.problem = f"The word list is not open. Type /lang {name} to try again."
    if hasattr(session, "solver"):
        session.solver.use(pack)
    else:
        session.solver = Solver(pack)
    session.pack, session.pack_name = pack, name
    seed = session.new_seed()
    session.game = Game("wordle", draw_answers(pack, seed, 1), seed)
    session.round = session.opener = session.held_guess = None
    game_name, round_name = record_names(pack)
    _load(session, game_name, decode.load_game)
    _load(session, round_name, decode.load_round)
    session.solving = session.solving and session.round is not None
    session.problem, session.unsaved = "", True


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

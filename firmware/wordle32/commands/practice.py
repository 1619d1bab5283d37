"""Starting and giving up practice games."""

from __future__ import annotations

from ..chance import draw_answers
from ..compat import const
from ..errors import InputError
from ..game import Game
from . import introduce, no_argument, read_number
from .ending import finish, has_begun

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Reply, Session


def do_play(session: Session, argument: str) -> Reply:
    return _start_seeded(session, "wordle", 1, argument)


def do_dordle(session: Session, argument: str) -> Reply:
    return _start_seeded(session, "dordle", 2, argument)


def do_quordle(session: Session, argument: str) -> Reply:
    return _start_seeded(session, "quordle", 4, argument)


def do_absurdle(session: Session, argument: str) -> Reply:
    no_argument(argument)
    game = Game("absurdle", [session.pack.word_at(0)])
    return start(session, game, "Absurdle: the word keeps changing to dodge you. Corner it.")


def do_giveup(session: Session, argument: str) -> Reply:
    no_argument(argument)
    if session.solving or session.game.state != "playing":
        raise InputError("No practice game is being played. /play starts one.")
    return introduce(finish(session))


def read_seed(session: Session, argument: str) -> int:
    if argument:
        return read_number(argument, 0, 0xFFFFFFFF)
    return session.new_seed()


def start(session: Session, game: Game, message: str) -> Reply:
    """Put `game` in place of the one before, which is lost if it had begun."""
    if session.game.state == "playing" and has_begun(session):
        message = f"Last game given up. {finish(session)} {message}"
    session.game, session.solving, session.held_guess = game, False, None
    return introduce(message)


def _start_seeded(session: Session, kind: str, boards: int, argument: str) -> Reply:
    seed = read_seed(session, argument)
    game = Game(kind, draw_answers(session.pack, seed, boards), seed)
    reply = start(session, game, f"New game, number {seed}.")
    reply["seed"] = seed
    return reply

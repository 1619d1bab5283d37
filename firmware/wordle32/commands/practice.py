"""Starting and giving up practice games."""

from __future__ import annotations

from ..chance import draw_answers
from ..compat import const
from ..errors import InputError
from ..game import Game
from . import introduce, no_argument, read_number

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
    game = session.game
    if session.solving or game.state != "playing":
        raise InputError("No practice game is being played. /play starts one.")
    return introduce(_give_up(session, game))


def read_seed(session: Session, argument: str) -> int:
    if argument:
        return read_number(argument, 0, 0xFFFFFFFF)
    return session.new_seed()


def start(session: Session, game: Game, message: str) -> Reply:
    """Put `game` in place of the one before, which is lost if it had begun."""
    old = session.game
    if old.state == "playing" and _has_begun(old):
        message = f"Last game given up. {_give_up(session, old)} {message}"
    session.game, session.solving, session.held_guess = game, False, None
    return introduce(message)


def _start_seeded(session: Session, kind: str, boards: int, argument: str) -> Reply:
    seed = read_seed(session, argument)
    game = Game(kind, draw_answers(session.pack, seed, boards), seed)
    reply = start(session, game, f"New game, number {seed}.")
    reply["seed"] = seed
    return reply


def _has_begun(game: Game) -> bool:
    """A drill's first row is given, not played."""
    return len(game.guesses) > (1 if game.kind == "drill" else 0)


def _give_up(session: Session, game: Game) -> str:
    game.given_up = True
    if _has_begun(game):
        session.stats.count(game)
    return game.outcome(session.pack.alphabet)

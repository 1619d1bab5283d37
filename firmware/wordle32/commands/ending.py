"""The end of a practice game."""

from __future__ import annotations

from ..compat import const
from ..stats import count_game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Session


def has_begun(session: Session) -> bool:
    """A drill's first row is given, not played."""
    return len(session.game.guesses) > (1 if session.game.kind == "drill" else 0)


def finish(session: Session) -> str:
    """Count the game, giving it up if it was still going on, and say how it ended."""
    game = session.game
    game.given_up = game.state == "playing"
    if has_begun(session):
        count_game(session.counts, game)
    return outcome(session)


def outcome(session: Session) -> str:
    game = session.game
    if game.state == "won":
        return f"You won in {len(game.guesses)}!"
    missed = [session.pack.alphabet.decode(game.answers[board]) for board in game.open_boards()]
    return ("The words were " if len(missed) > 1 else "The word was ") + ", ".join(missed) + "."

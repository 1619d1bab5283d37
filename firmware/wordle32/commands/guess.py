"""A guess in a practice game."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from .parse import check_hard_mode, read_word, split_row
from .position import in_hard_mode, position

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..game import Game
    from ..session import Reply, Session


def take_guess(session: Session, line: str) -> Reply:
    game = session.game
    if game.state != "playing":
        raise InputError("This game is over. /play starts another, /review looks back at it.")
    word = _read_guess(session, line)
    if in_hard_mode(session, game):
        check_hard_mode(session.pack.alphabet, word, game.boards[0])
    trap = _is_trap(session, word)
    # A person gets the chance to think again. A program's guess always gets its feedback.
    if trap and not session.json and word != session.held_guess:
        session.held_guess = word
        warning = "Careful: that may leave more look-alikes than turns. Send it again to play it."
        return {"ok": False, "error": warning, "trap": True}
    if game.kind == "absurdle":
        from .variants import dodge_guess

        game.answers = [dodge_guess(session, game, word)]
    game.guess(word)
    session.held_guess = None
    if game.state != "playing":
        session.stats.count(game)
    reply = position(session, outcome(session, game))
    if trap:
        reply["trap"] = True
    if game.state != "playing":
        reply["text"] = ("/play starts another. See also /review, /share and /stats.",)
    return reply


def outcome(session: Session, game: Game) -> str:
    """How the game ended, or nothing while it goes on."""
    if game.state == "playing":
        return ""
    if game.state == "won":
        return f"You won in {len(game.guesses)}!"
    missed = [session.pack.alphabet.decode(game.answers[board]) for board in game.open_boards()]
    return ("The words were " if len(missed) > 1 else "The word was ") + ", ".join(missed) + "."


def _read_guess(session: Session, line: str) -> int:
    text, marks = split_row(line)
    if marks and (text or not marks.isalpha()):
        raise InputError("Type one word. For help with a game played elsewhere, type /solve.")
    word = read_word(session.pack.alphabet, line.rstrip("!"))
    # The answer is always accepted: the pack may have been replaced since it was drawn.
    if not (line.endswith("!") or word in session.game.answers or session.pack.find(word) >= 0):
        text = session.pack.alphabet.decode(word)
        raise InputError(f"{text} is not in the word list. To play it anyway, type {text}!")
    return word


def _is_trap(session: Session, word: int) -> bool:
    return False

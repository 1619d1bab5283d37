"""A guess in a practice game."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from . import introduce, position
from .parse import check_hard_mode, read_word, split_row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Reply, Session


def take_guess(session: Session, line: str) -> Reply:
    game = session.game
    if game.state != "playing":
        raise InputError("This game is over. /play starts another, /review looks back at it.")
    word = _read_guess(session, line)
    if session.in_hard_mode():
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
    from .ending import finish  # now, since a failure to load it must change nothing

    game.guess(word)
    session.held_guess = None
    reply = position() if game.state == "playing" else introduce(finish(session))
    if trap:
        reply["trap"] = True
    return reply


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
    rows = session.game.boards[0]
    if not (rows and session.in_hard_mode()):
        return False
    try:
        from ..analysis.traps import is_trap

        return is_trap(session.solver, rows, word)
    except MemoryError:  # the game matters more than the warning
        return False

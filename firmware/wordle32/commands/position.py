"""The reply that says where the game or the round stands."""

from __future__ import annotations

from ..compat import const
from ..round import Round
from ..rules import format_feedback
from ..solver import SUGGESTIONS, Advice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..game import Game
    from ..session import Reply, Session


def position(session: Session, message: str = "") -> Reply:
    mode = session.mode
    reply: Reply = {
        "mode": "round" if mode.solving else "game",
        "kind": mode.kind,
        "state": mode.state,
        "turn": len(mode.guesses),
    }
    if session.solving and session.round:
        _add_round(reply, session, session.round)
    else:
        _add_game(reply, session, session.game)
    if message:
        reply["message"] = message
    return reply


def enter_round(session: Session, round_: Round) -> None:
    """Make `round_` the one in play, once its advice is ready."""
    round_.advice = round_.advice or advise(session, round_)
    session.round, session.solving = round_, True


def in_hard_mode(session: Session, mode: Game | Round) -> bool:
    """Hard mode is Wordle's own rule; the variants do not have it."""
    if isinstance(mode, Round) and mode.grid_rows:
        return mode.grid_hard
    return session.hard and mode.kind in ("wordle", "daily")


def advise(session: Session, round_: Round) -> Advice:
    if round_.kind == "wordle":
        hard = in_hard_mode(session, round_)
        advice = session.solver.advise(round_.boards[0], hard, round_.refused, session.strategy)
    else:
        from .variants import advise_variant

        advice = advise_variant(session, round_, round_.refused)
    opener = session.opener
    if opener is None or round_.guesses or opener in round_.refused:
        return advice
    suggest = ([opener] + [word for word in advice.suggest if word != opener])[:SUGGESTIONS]
    possible = [word for word in suggest if session.pack.find(word) >= 0]
    return Advice(advice.left, advice.likely, suggest, possible)


def advice_keys(session: Session, advice: Advice) -> Reply:
    decode = session.pack.alphabet.decode
    return {
        "left": advice.left,
        "likely": advice.likely,
        "suggest": [decode(word) for word in advice.suggest],
        "possible": [decode(word) for word in advice.possible],
    }


def _add_round(reply: Reply, session: Session, round_: Round) -> None:
    round_.advice = round_.advice or advise(session, round_)
    reply.update(advice_keys(session, round_.advice))
    if round_.pending is not None:
        reply["pending"] = session.pack.alphabet.decode(round_.pending)
    if len(round_.guesses) < round_.grid_rows:
        reply["grid"] = [format_feedback(feedback) for feedback in round_.grid]
    if len(round_.boards) > 1:
        from .variants import count_boards

        reply["boards"] = count_boards(session, round_)


def _add_game(reply: Reply, session: Session, game: Game) -> None:
    turn = len(game.guesses)
    latest = [
        format_feedback(rows[-1][1]) if turn and len(rows) == turn else None for rows in game.boards
    ]
    answers = [session.pack.alphabet.decode(word) for word in game.answers]
    several = len(answers) > 1
    if turn:
        reply["feedbacks" if several else "feedback"] = latest if several else latest[0]
    if game.state != "playing":
        reply["answers" if several else "answer"] = answers if several else answers[0]

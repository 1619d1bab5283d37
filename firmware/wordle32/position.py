"""The second half of a reply: where the game or the round stands, and the solver's advice.

It comes after the search, which on a small heap has all the memory to itself.
"""

from __future__ import annotations

from .compat import const
from .rules import format_feedback
from .solver import SUGGESTIONS, Advice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .game import Game
    from .round import Round
    from .session import Reply, Session


def complete(session: Session, reply: Reply) -> None:
    """Put the search's "advice" into words, and add the "position" if `reply` asks for it."""
    if "step" in reply:
        from .commands.hint import name_guess

        reply.update(name_guess(session, reply.pop("advice")))
        return
    if "position" not in reply:
        _add_advice(reply, session, reply.pop("advice"))
        return
    del reply["position"]
    mode = session.mode
    reply["mode"] = "round" if mode.solving else "game"
    reply["kind"], reply["state"], reply["turn"] = mode.kind, mode.state, len(mode.guesses)
    if session.solving and session.round:
        _add_round(reply, session, session.round)
    else:
        _add_game(reply, session, session.game)


def _add_round(reply: Reply, session: Session, round_: Round) -> None:
    round_.advice = round_.advice or _advise(session, round_, reply)
    _add_advice(reply, session, round_.advice)
    if round_.pending is not None:
        reply["pending"] = session.pack.alphabet.decode(round_.pending)
    if len(round_.guesses) < len(round_.grid) or (round_.grid_rows and not round_.guesses):
        reply["grid"] = [format_feedback(feedback) for feedback in round_.grid]
    if len(round_.boards) > 1:
        from .commands.variants import count_boards

        reply["boards"] = count_boards(session, round_)


def _advise(session: Session, round_: Round, reply: Reply) -> Advice:
    if "advice" in reply:
        advice: Advice = reply.pop("advice")
    else:
        from .commands.variants import advise_variant

        advice = advise_variant(session, round_, round_.refused)
    opener = session.opener
    if opener is None or round_.guesses or opener in round_.refused:
        return advice
    suggest = ([opener] + [word for word in advice.suggest if word != opener])[:SUGGESTIONS]
    possible = [word for word in suggest if session.pack.find(word) >= 0]
    return Advice(advice.left, advice.likely, suggest, possible)


def _add_advice(reply: Reply, session: Session, advice: Advice) -> None:
    decode = session.pack.alphabet.decode
    reply["left"], reply["likely"] = advice.left, advice.likely
    reply["suggest"] = [decode(word) for word in advice.suggest]
    reply["possible"] = [decode(word) for word in advice.possible]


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

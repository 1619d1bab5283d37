"""Replies that give the player's position."""

from __future__ import annotations

from ..compat import const
from ..game import DAILY, Round
from ..rules import format_feedback

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..alphabet import Alphabet
    from ..game import Game
    from ..player import Player
    from .replies import Reply


def position(player: Player, message: str = "", guide: bool = False) -> Reply:
    """Where the game or the round stands. `guide` asks for instructions too."""
    puzzle, alphabet = player.state.puzzle, player.state.pack.alphabet
    reply: Reply = {
        "ok": True,
        "mode": "round" if puzzle.solving else "game",
        "kind": puzzle.kind,
        "state": puzzle.state,
        "turn": len(puzzle.guesses),
    }
    if isinstance(puzzle, Round):
        _add_round(add_advice(reply, puzzle, player), puzzle, alphabet)
    else:
        _add_game(reply, puzzle, alphabet)
    if message:
        reply["message"] = message
    if guide:
        reply["guide"] = True
        if not puzzle.solving and puzzle.rules is DAILY:
            from ..daily import format_date

            reply["date"] = format_date(player.state.game.number)
    return reply


def with_advice(player: Player, message: str, key: str, value: object) -> Reply:
    """A round is shown after a setting that changes its advice: bare feedback refers to that."""
    from ..actions.advice import advise

    advise(player)
    reply: Reply = position(player, message) if player.state.solving else {"message": message}
    reply[key] = value
    return reply


def add_advice(reply: Reply, round_: Round, player: Player) -> Reply:
    alphabet = player.state.pack.alphabet
    if advice := round_.advice:
        reply["left"], reply["likely"] = advice.left, advice.likely
        reply["suggest"] = [alphabet.decode(word) for word in advice.suggest]
        reply["possible"] = [alphabet.decode(word) for word in advice.possible]
    if round_.is_rare:
        reply["rare"] = True
    if round_.past:
        reply["past"] = [alphabet.decode(word) for word in round_.past]
    if round_.slips:
        player.make_room("console.offers")
        from .offers import spelled_slips

        reply["fixes"] = spelled_slips(round_.slips, alphabet)
    return reply


def _add_round(reply: Reply, round_: Round, alphabet: Alphabet) -> None:
    if round_.pending is not None:
        reply["pending"] = alphabet.decode(round_.pending)
    if len(round_.guesses) < len(round_.grid) or (round_.grid_rows and not round_.guesses):
        reply["grid"] = [format_feedback(feedback) for feedback in round_.grid]
    if len(round_.counts) > 1:
        reply["boards"] = [{"left": left, "likely": likely} for left, likely in round_.counts]


def _add_game(reply: Reply, game: Game, alphabet: Alphabet) -> None:
    turn, several = len(game.guesses), len(game.boards) > 1
    if turn:
        latest = [
            format_feedback(rows[-1][1]) if len(rows) == turn else None for rows in game.boards
        ]
        reply["feedbacks" if several else "feedback"] = latest if several else latest[0]
    if game.is_over():
        answers = [alphabet.decode(word) for word in game.answers]
        reply["answers" if several else "answer"] = answers if several else answers[0]
        reply["message"] = game.outcome(alphabet)

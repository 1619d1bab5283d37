"""Practice games."""

from __future__ import annotations

from collections import namedtuple

from ..chance import draw_answers
from ..compat import const, copy
from ..errors import InputError, RefusedError
from ..game import DAILY, WORDLE, Game, kind_named

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..player import Player
    from ..state import State

# How a game began: what to tell the player, and which drill it is, if it is one.
Opening = namedtuple("Opening", ["text", "drill"])


def new_game(player: Player, kind: str = WORDLE.name, seed: int | None = None) -> Opening:
    """Of any kind but the daily. The game before is lost if it had begun."""
    state, rules = player.draft(), kind_named(kind)
    if rules.name != kind or rules is DAILY:
        raise InputError(f"There is no new game of {kind}.")
    if rules.origin == "dodge":
        text = "Absurdle: the word keeps changing to dodge you. Corner it."
        return _open(player, state, Game(kind, [state.pack.word_at(0)]), text)
    if seed is None:
        seed = player.new_seed()
    if rules.origin == "drill":
        solver = player.solver_for(state, "coach.drills")
        from ..coach.drills import find_drill

        drill = find_drill(solver, seed)
        game = Game(kind, [drill.answer], seed)
        game.guess(drill.given)
        return _open(player, state, game, f"Drill {seed}. {drill.text}", drill.name)
    game = Game(kind, draw_answers(state.pack, seed, rules.boards), seed)
    return _open(player, state, game, f"New game, number {seed}.")


def play_daily(player: Player, date: int) -> Opening:
    """That date's game, which goes on if it is the one in hand."""
    state = player.draft()
    from ..daily import daily_answer, format_date

    state.last_daily, game = date, state.game
    if (game.rules, game.number) != (DAILY, date):
        game = Game(DAILY.name, [daily_answer(state.pack, date)], date)
    return _open(player, state, game, f"The word for {format_date(date)}.")


def guess(player: Player, word: int, insist: bool = False, warned: bool = False) -> bool:
    """Returns whether it risked a trap, which it does only for a player who was `warned`."""
    state = player.draft()
    state.solving = False
    game = state.game = state.game.copy()
    rows, hard = game.boards[0], state.in_hard_mode()
    game.check(word, state.pack, hard, insist)
    trap = False
    if hard and rows:
        solver = player.solver_for(state, "coach.hints")
        from ..coach.hints import is_trap

        trap = is_trap(solver, rows, word)
    if trap and not warned:
        text = "Careful: that may leave more look-alikes than turns. Send it again to play it."
        raise RefusedError(text, "trap")
    if game.rules.origin == "dodge":
        solver = player.solver_for(state, "coach.variants")
        from ..coach.variants import dodging_answer

        game.answers = [dodging_answer(solver, rows, word, game.answers[0])]
    game.guess(word)
    if game.is_over():
        _count(state)
    player.state = state
    return trap


def give_up(player: Player) -> None:
    state = player.draft()
    if state.solving or state.game.is_over():
        raise RefusedError("No practice game is being played.", "no game")
    _give_up(state)
    player.state = state


def _open(player: Player, state: State, game: Game, text: str, drill: str = "") -> Opening:
    if game is not state.game and state.game.has_begun() and not state.game.is_over():
        _give_up(state)
        text = f"Last game given up. {state.game.outcome(state.pack.alphabet)} {text}"
    state.game, state.solving = game, False
    opening = Opening(text, drill)  # first, since nothing may fail after the commit
    player.state = state
    return opening


def _give_up(state: State) -> None:
    state.game = game = copy(state.game)
    game.given_up = True
    if game.has_begun():
        _count(state)


def _count(state: State) -> None:
    from ..stats import with_game

    state.counts = with_game(state.counts, state.game)

"""A practice game over the console: a guess, and the commands that start and end one."""

from __future__ import annotations

from ..actions.practice import give_up, guess, new_game, play_daily
from ..compat import const
from ..errors import InputError, RefusedError
from ..game import WORDLE
from .parsing import read_number, split_row
from .replies import position

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..player import Player
    from .replies import Connection, Function, Reply

_LAST_SEED = const(0xFFFFFFFF)


def take_guess(connection: Connection, line: str) -> Reply:
    player = connection.player
    text, marks = split_row(line)
    player.state.game.check_playing()  # first, whatever else is wrong with the line
    if marks and (text or not marks.isalpha()):
        raise InputError("Type one word. For help with a game played elsewhere, type /solve.")
    word = player.state.pack.alphabet.encode(line.rstrip("!"))
    guesses = player.state.game.guesses + [word]
    try:
        # A person gets the chance to think again. A program's guess always gets its feedback.
        warned = connection.json or guesses == connection.warned_of
        trap = guess(player, word, line.endswith("!"), warned)
    except RefusedError as error:
        if error.reason == "trap":
            connection.warned_of = guesses
        raise
    connection.warned_of = []
    reply = position(player, guide=player.state.game.is_over())
    if trap:
        reply["trap"] = True
    return reply


def _starter(kind: str) -> Function:
    return lambda connection, argument: start_game(connection.player, kind, argument)


do_play = _starter(WORDLE.name)
do_drill = _starter("drill")
do_absurdle = _starter("absurdle")
do_dordle = _starter("dordle")
do_quordle = _starter("quordle")


def start_game(player: Player, kind: str, argument: str) -> Reply:
    opening = new_game(player, kind, read_number(argument, 0, _LAST_SEED) if argument else None)
    reply, game = position(player, opening.text, guide=True), player.state.game
    if game.rules.origin != "dodge":
        reply["seed"] = game.number
    if opening.drill:
        reply["drill"] = opening.drill
        reply["given"] = player.state.pack.alphabet.decode(game.guesses[0])
    return reply


def do_daily(connection: Connection, argument: str) -> Reply:
    from ..daily import format_date, read_date

    player = connection.player
    date = read_date(argument) if argument else player.state.today
    if not date:
        offer = _offer(player)
        message = "What is the date? Type it as year-month-day"
        message += f", or y for {offer}." if offer else "."
        return {"question": "date", "offer": offer, "message": message}
    reply = position(player, play_daily(player, date).text, guide=True)
    reply["date"] = format_date(date)
    return reply


def answer_question(connection: Connection, line: str) -> Reply:
    """A date, or a yes to the one that /daily offered."""
    date = line if line[:1].isdigit() else _offer(connection.player)
    if not date:
        raise InputError("Type the date as year-month-day.")
    return do_daily(connection, date)


def _offer(player: Player) -> str | None:
    from ..daily import format_date, next_day

    return format_date(next_day(player.state.last_daily)) if player.state.last_daily else None


def do_giveup(connection: Connection, argument: str) -> Reply:
    give_up(connection.player)
    return position(connection.player, guide=True)

"""The settings that change the words or the advice. With no argument, each says how it is set."""

from __future__ import annotations

from ..actions.settings import set_hard, set_opener, set_strategy, set_vocabulary, use_pack
from ..compat import const
from ..errors import InputError
from ..pack import is_graded
from ..state import VOCABULARIES
from .parsing import read_choice, read_switch
from .position import position, with_advice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .replies import Connection, Reply

_STRATEGIES = """\
best: plays its best guesses out to the end, and takes the quickest safe one
random: takes any word that fits
distinct: takes any word that fits, with no repeated letter while over ten are left
frequency: takes the word whose letters are commonest, avoiding repeats likewise
positional: takes the word that shares most letters, by position, with the whole list
rescored: takes the word that shares most letters, by position, with the words left
alphabetical: takes the first word that fits
distance: takes the word least like the previous guess
minimax: takes the word whose worst feedback leaves fewest words (Knuth's rule)
entropy: takes the word whose feedback tells most on average"""


def do_hard(connection: Connection, argument: str) -> Reply:
    player = connection.player
    if argument:
        set_hard(player, read_switch(argument, False))
    state, message = player.state, "Hard mode is off."
    if state.hard:
        message = "Hard mode is on: greens must stay and yellows must be reused."
        if not state.puzzle.rules.classic:
            message += f" It does not apply to this {state.puzzle.kind}."
    return with_advice(player, message, "hard", state.hard)


def do_opener(connection: Connection, argument: str) -> Reply:
    player, pack = connection.player, connection.player.state.pack
    if argument:
        automatic = argument.lower() == "auto"
        set_opener(player, None if automatic else pack.alphabet.encode(argument.rstrip("!")))
    word = player.state.opener
    if word is None:
        opener, message = "auto", "The solver picks the opener. /opener WORD sets your own."
    else:
        opener = pack.alphabet.decode(word)
        message = f"Rounds open with {opener}."
        if pack.find(word) < 0:
            message += " It is not in this list; your game may know it."
    return with_advice(player, message, "opener", opener)


def do_strategy(connection: Connection, argument: str) -> Reply:
    player, name = connection.player, argument.lower()
    if name:
        set_strategy(player, name)  # first, so that the table below is not in the search's way
    described = [line.split(": ") for line in _STRATEGIES.split("\n")]
    if not name:
        return {
            "strategy": player.state.strategy,
            "strategies": [other for other, _ in described],
            "message": f"The strategy is {player.state.strategy}. /strategy NAME picks another.",
            "text": [f"{other:13}{text}" for other, text in described],
        }
    return with_advice(player, f"{name}: {dict(described)[name]}", "strategy", name)


def do_vocabulary(connection: Connection, argument: str) -> Reply:
    player = connection.player
    if argument:
        set_vocabulary(player, read_choice(argument, list(VOCABULARIES)))
    vocabulary, message = player.state.vocabulary, "Any word of the list may be suggested."
    if not is_graded(player.state.pack.tiers):
        message += " This list does not say which are familiar."
    elif vocabulary != "all":
        message = "Suggestions are familiar words, unless it takes a rare one to win."
    return with_advice(player, message, "vocabulary", vocabulary)


def do_lang(connection: Connection, argument: str) -> Reply:
    player = connection.player
    installed, in_use = ", ".join(player.pack_names) or "none", player.state.pack_name
    if not argument:
        message = f"Word lists: {installed}. In use: {in_use}. /lang NAME switches."
        return {"pack": in_use, "packs": list(player.pack_names), "message": message}
    names = [name for name in player.pack_names if name.lower() == argument.lower()]
    if not names:
        raise InputError(f"There is no word list {argument} here. Installed: {installed}.")
    use_pack(player, names[0])
    reply = position(player, f"Now using word list {names[0]}.", guide=True)
    reply["pack"] = names[0]
    return reply

"""The table of commands, with their help.

`/name` is the function `do_name(connection, argument)` of the module that the table gives. It
returns the reply, or raises InputError. That module is imported when a line needs it and may be
dropped again, so it keeps no state.
"""

from __future__ import annotations

from ..compat import const
from ..errors import InputError, PackError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..player import Player
    from .replies import Connection, Function, Reply

# The module, the flags and a line of the help. The flags are:
#   *  a new player needs it, so /help shows it       -  it takes no argument
#   ?  /help all leaves it out too                    !  it works even if no word list is open
# This is text because a tuple for each row would take twice the heap.
_TABLE = (
    """\
         * |Practice: type a word. Marks: + right place, = elsewhere, - not in the word.
practice * |  /play [SEED|CODE]  a new game; a seed gives everyone the same word
practice * |  /daily [DATE]      the word of the day
practice   |  /secret WORD       set a word for a friend, and get its code
practice   |  /drill [NAME] [SEED]  start from a position that trips people up
practice   |  /dordle [SEED]     two words in 7 guesses
practice   |  /quordle [SEED]    four words in 9 guesses
practice  -|  /absurdle          the word keeps changing to dodge you
analysis *-|  /hint              a little more help each time
practice *-|  /giveup            show the word""",
    """\
         * |Solver, for a game played elsewhere: type a word and its marks, crane --=-+
rounds   * |  /solve [KIND]      a new round; KIND is dordle, quordle or absurdle
           |  0                  the game refused that word: show others
rounds   *-|  /undo              take back the last entry
mending    |  /fix ROW [WORD] FEEDBACK  change one row, and keep the others
analysis * |  /list [N]          the words that fit, likeliest first
settings   |  /opener WORD|auto  the word that rounds open with
seen       |  /seen [[forget] WORD|on|off|clear]  past answers, made unlikely
settings   |  /vocabulary familiar|all  the words that may be suggested
settings   |  /strategy [NAME]   how the solver thinks
analysis   |  /suggest [--hard] [WORD:FEEDBACK ...]  one answer, outside any round
grids     -|  /grid              paste a grid that has no heading, then type its words""",
    """\
         * |Both:
review   * |  /review            skill and luck of each move
reports  *-|  /share             the grid of coloured squares
reports  *-|  /stats             games played and won
review     |  /history [N|review N]  your latest games, or a review of one
progress  -|  /progress          your skill over recent games, and what to practise
meanings   |  /define [WORD]     what a word means
rounds    -|  /show              where you are; Enter alone does the same
rounds     |  /resume            switch between the game and the round
settings * |  /hard on|off       hard mode""",
    """\
settings  !|  /lang [NAME]       the word list
terminal   |  /colour on|off|auto
terminal ? |  /color on|off|auto
terminal   |  /contrast on|off   orange and blue tiles
reports   -|  /info              version, word list and free memory
analysis  -|  /bench             time the solver's moves
terminal  !|  /json on|off       replies for programs
terminal ?!|  /terminal colour|plain
terminal ?!|  /date YYYY-MM-DD
commands *!|  /help all          every command, with more games and settings""",
)
_FLAGS_AT = const(9)
_HELP_AT = const(12)


def find_command(player: Player, name: str, argument: str) -> Function:
    """`name` has its slash."""
    row = _row_for(name)
    flags = row[_FLAGS_AT:_HELP_AT]
    if player.state.problem and "!" not in flags:
        raise PackError(player.state.problem)
    if not row:
        point_to_command(name[1:])
        raise InputError(f"There is no command {name}. /help lists them.")
    if argument and "-" in flags:
        raise InputError("That command takes nothing after it.")
    path = "console." + row[:_FLAGS_AT].strip()
    player.make_room(path)
    module = __import__("wordle32." + path, None, None, ("",))
    command: Function = getattr(module, "do_" + name[1:].lower())
    return command


def point_to_command(word: str) -> None:
    """Raises InputError if `word` looks like a command that lacks its slash.

    It is not carried out: a mistyped guess, such as play for plays, must not cost the game.
    """
    if word.lower() in ("quit", "exit"):
        raise InputError("There is no need to quit: the game is saved. Just close the terminal.")
    if _row_for("/" + word):
        raise InputError(f"A command starts with a slash: type /{word.lower()}")


def do_help(connection: Connection, argument: str) -> Reply:
    """People are shown what a new player needs, unless they ask for all of it."""
    if argument and argument.lower() != "all":
        line = _row_for("/" + argument.lstrip("/"))[_HELP_AT:]
        if not line:
            raise InputError(f"There is no help on {argument}. /help lists the commands.")
        return {"help": [line], "text": [line]}
    lines, first_lines = [], []
    for row in rows():
        flags = row[_FLAGS_AT:_HELP_AT]
        if "?" not in flags:
            lines.append(row[_HELP_AT:])
        if "*" in flags:
            first_lines.append(lines[-1])
    return {"help": lines, "text": lines if argument else first_lines}


def rows() -> Iterator[str]:
    for part in _TABLE:
        yield from part.split("\n")


def _row_for(name: str) -> str:
    for part in _TABLE:
        at = part.find(f"|  {name.lower()} ")
        if at >= 0 and " " not in name:
            return part[at + 1 - _HELP_AT :].partition("\n")[0]
    return ""

"""/help."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Reply, Session

# Separate lines, so that no part of this needs a large block of heap.
_HELP = (
    "Practice: type a word. Marks: + right place, = elsewhere, - not in the word.",
    "  /play [SEED]       a new game; a seed gives everyone the same word",
    "  /daily [DATE]      the word of the day",
    "  /drill [SEED]      start from a position that trips people up",
    "  /dordle [SEED]     two words in 7 guesses",
    "  /quordle [SEED]    four words in 9 guesses",
    "  /absurdle          the word keeps changing to dodge you",
    "  /hint              a little more help each time",
    "  /giveup            show the word",
    "Solver, for a game played elsewhere: type a word and its marks, crane --=-+",
    "  /solve [KIND]      a new round; KIND is dordle, quordle or absurdle",
    "  0                  the game refused that word: show others",
    "  /undo              take back the last entry",
    "  /list [N]          the words that fit, likeliest first",
    "  /opener WORD|auto  the word that rounds open with",
    "  /strategy [NAME]   how the solver thinks",
    "  /suggest [--hard] [WORD:FEEDBACK ...]  one answer, outside any round",
    "  /grid              paste a grid that has no heading, then type its words",
    "Both:",
    "  /review            skill and luck of each move",
    "  /share             the grid of coloured squares",
    "  /stats             games played and won",
    "  /show              where you are; Enter alone does the same",
    "  /resume            switch between the game and the round",
    "  /hard on|off       hard mode",
    "  /lang [NAME]       the word list",
    "  /colour on|off|auto",
    "  /contrast on|off   orange and blue tiles",
    "  /info              version, word list and free memory",
    "  /bench             time the solver's moves",
    "  /json on|off       replies for programs",
)


def do_help(session: Session, argument: str) -> Reply:
    """All of it, or the line about one command."""
    start = "  /" + argument.lower().lstrip("/") + " "
    lines = [line for line in _HELP if not argument or line.startswith(start)]
    if not lines:
        raise InputError(f"There is no help on {argument}. /help lists the commands.")
    return {"help": (line for line in lines), "text": lines}

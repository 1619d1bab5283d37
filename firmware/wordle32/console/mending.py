"""Putting a mistyped row right: /fix, and the changes that are offered for it."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..game import Round
from ..rules import format_feedback, read_feedbacks
from .parsing import split_row
from .replies import position

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..alphabet import Alphabet
    from ..coach.slips import Slip
    from .replies import Connection, Reply

_LABELS = const("abcde")
_COLOURS = const(("grey", "yellow", "green"))


def do_fix(connection: Connection, argument: str) -> Reply:
    player = connection.player
    round_ = player.state.puzzle
    if not isinstance(round_, Round):
        raise InputError("A guess in a practice game stands. /fix is for solver rounds.")
    if len(argument) == 1 and argument.lower() in _LABELS:
        steps, offered = connection.refused_with or (None, [])
        slips = offered if steps is round_.steps else round_.slips
        choice = _LABELS.index(argument.lower())
        if choice >= len(slips) or not slips[choice].steps:
            raise InputError(f"No change {argument} is on offer. Try /fix ROW [WORD] FEEDBACK.")
        row = slips[choice].row
        player.take_slip(slips[choice])
    else:
        number, _, rest = argument.partition(" ")
        text, marks = split_row(rest)
        if not (text or marks) or number not in [str(n + 1) for n in range(len(round_.guesses))]:
            raise InputError("Name a row that was played and what it should be: /fix 1 --=-+")
        row = int(number)
        boards = sum(len(rows) >= row for rows in round_.boards)
        word = player.state.pack.alphabet.encode(text.rstrip("!")) if text else None
        player.fix(row, word, read_feedbacks(marks, boards) if marks else [])
    after = player.state.puzzle
    solved = f" Solved in {len(after.guesses)}!" if after.is_over() else ""
    return position(player, f"Changed row {row}.{solved}")


def spelled_slips(slips: list[Slip], alphabet: Alphabet) -> list[Reply]:
    return [
        {
            "board": slip.board,
            "row": slip.row,
            "tile": slip.tile,
            "guess": alphabet.decode(slip.guess),
            "feedback": format_feedback(slip.feedback),
            "likely": slip.likely,
            "words": [alphabet.decode(word) for word in slip.words],
            "likelier": slip.is_likelier,
            "command": "/fix " + _LABELS[at] if slip.steps else None,
        }
        for at, slip in enumerate(slips)
    ]


def fix_lines(reply: Reply) -> Iterator[str]:
    if not reply["ok"]:
        yield "One tile may be mistyped:"
    elif reply["fixes"][0]["likelier"]:
        yield "A mistyped tile is likelier than so rare a word:"
    else:
        yield "If a tile was mistyped:"
    for fix in reply["fixes"]:
        at = fix["tile"] - 1
        change = f"{fix['guess'][at]} {_COLOURS['-=+'.index(fix['feedback'][at])]}"
        board = f"board {fix['board']}, " if "boards" in reply or "board" in reply else ""
        unnamed = fix["likely"] - len(fix["words"])
        words = " ".join(fix["words"]) + (f" and {unnamed} more" if unnamed else "")
        yield (
            f"  {fix['command'] + '  ' if fix['command'] else ''}{board}row {fix['row']}, "
            + f"{fix['guess']} {fix['feedback']} ({change}) leaves {words}"
        )

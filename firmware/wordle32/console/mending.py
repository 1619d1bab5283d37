"""Putting a mistyped row right: /fix, with a row or with a change that was offered."""

from __future__ import annotations

from ..actions.rounds import fix, take_slip
from ..compat import const
from ..errors import InputError
from ..game import Round
from ..rules import read_feedbacks
from .offers import LABELS
from .parsing import split_row
from .position import position

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .replies import Connection, Reply


def do_fix(connection: Connection, argument: str) -> Reply:
    player = connection.player
    round_ = player.state.puzzle
    if not isinstance(round_, Round):
        raise InputError("A guess in a practice game stands. /fix is for solver rounds.")
    if len(argument) == 1 and argument.lower() in LABELS:
        steps, offered = connection.refused_with or (None, [])
        slips = offered if steps is round_.steps else round_.slips
        choice = LABELS.index(argument.lower())
        if choice >= len(slips) or not slips[choice].steps:
            raise InputError(f"No change {argument} is on offer. Try /fix ROW [WORD] FEEDBACK.")
        row = slips[choice].row
        take_slip(player, slips[choice])
    else:
        number, _, rest = argument.partition(" ")
        text, marks = split_row(rest)
        if not (text or marks) or number not in [str(n + 1) for n in range(len(round_.guesses))]:
            raise InputError("Name a row that was played and what it should be: /fix 1 --=-+")
        row = int(number)
        boards = sum(len(rows) >= row for rows in round_.boards)
        word = player.state.pack.alphabet.encode(text.rstrip("!")) if text else None
        fix(player, row, word, read_feedbacks(marks, boards) if marks else [])
    after = player.state.puzzle
    solved = f" Solved in {len(after.guesses)}!" if after.is_over() else ""
    return position(player, f"Changed row {row}.{solved}")

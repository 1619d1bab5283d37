"""The one-tile changes that are offered for a mistyped row, as JSON and as text."""

from __future__ import annotations

from ..compat import const
from ..rules import format_feedback

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..alphabet import Alphabet
    from ..coach.slips import Slip

LABELS = const("abcde")
_COLOURS = const(("grey", "yellow", "green"))


def spelled_slips(slips: list[Slip], alphabet: Alphabet) -> list[dict[str, Any]]:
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
            "command": "/fix " + LABELS[at] if slip.steps else None,
        }
        for at, slip in enumerate(slips)
    ]


def fix_lines(reply: dict[str, Any]) -> Iterator[str]:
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

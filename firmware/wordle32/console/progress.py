"""/progress."""

from __future__ import annotations

from ..actions.progress import progress
from ..compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..actions.marks import Progress
    from .replies import Connection, Reply

_BAR_POINTS = const(3)  # of skill, for each mark of a bar


def do_progress(connection: Connection, argument: str) -> Reply:
    found = progress(connection.player)
    return {
        "skills": found.skills,
        "earlier": found.earlier,
        "recent": found.recent,
        "trend": found.trend,
        "slip": found.slip,
        "slipped": found.slipped,
        "drill": found.drill,
        "text": list(_progress_lines(found)),
    }


def _progress_lines(found: Progress) -> Iterator[str]:
    from ..actions.marks import FEWEST_GAMES

    count = len(found.skills)
    if count:
        yield "Skill out of 99 in your latest unhinted games, oldest first:"
    for skill in found.skills:
        yield f"  {skill:>2} |" + "#" * (skill // _BAR_POINTS)
    if found.trend:
        recent = f"{found.recent} in the last {count - count // 2} games"
        yield f"Your skill is {found.trend}: {recent}, {found.earlier} in the {count // 2} before."
    else:
        yield f"A trend takes {FEWEST_GAMES} unhinted games with this word list; you have {count}."
    if found.slip:
        yield f"Your commonest slip is {found.slip}: in {found.slipped} of {count} games."
        yield f"/drill {found.drill} trains it."
    elif found.trend:
        yield "No slip keeps coming back."

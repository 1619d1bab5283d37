"""/stats."""

from __future__ import annotations

from ..compat import const
from ..stats import OTHER_KINDS
from . import no_argument

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..session import Reply, Session
    from ..stats import Stats, Tally

_LONGEST_BAR = const(30)


def do_stats(session: Session, argument: str) -> Reply:
    no_argument(argument)
    stats = session.stats
    reply = _tally_keys(stats.plain)
    reply["hinted"] = _tally_keys(stats.hinted)
    for kind, (played, won) in zip(OTHER_KINDS, stats.others):
        reply[kind] = {"played": played, "won": won}
    reply["text"] = _stats_lines(stats)
    return reply


def _tally_keys(tally: Tally) -> Reply:
    return {
        "played": tally.played,
        "won": tally.won,
        "streak": tally.streak,
        "best_streak": tally.best_streak,
        "distribution": list(tally.distribution),
    }


def _stats_lines(stats: Stats) -> Iterator[str]:
    yield from _tally_lines("Played", stats.plain)
    if stats.hinted.played:
        yield from _tally_lines("With hints: played", stats.hinted)
    for kind, (played, won) in zip(OTHER_KINDS, stats.others):
        if played:
            yield f"In {kind}: played {played}, won {won}."


def _tally_lines(title: str, tally: Tally) -> Iterator[str]:
    share = f" ({100 * tally.won // tally.played}%)" if tally.played else ""
    streaks = f"Streak {tally.streak}, best {tally.best_streak}."
    yield f"{title} {tally.played}, won {tally.won}{share}. {streaks}"
    if tally.won:
        scale = max(_LONGEST_BAR, max(tally.distribution))
        for turn, games in enumerate(tally.distribution):
            bar = "#" * ((games * _LONGEST_BAR + scale - 1) // scale)
            yield f"  {turn + 1} |{bar} {games}"

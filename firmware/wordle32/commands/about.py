"""/info and /stats."""

from __future__ import annotations

from .. import __version__
from ..compat import const
from ..memory import free_bytes
from ..stats import OTHER_KINDS
from .parse import no_argument

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..session import Reply, Session
    from ..stats import Stats, Tally

_LONGEST_BAR = const(30)


def do_info(session: Session, argument: str) -> Reply:
    no_argument(argument, "info")
    reply: Reply = {
        "free": free_bytes(),
        "version": __version__,
        "words": session.pack.size,
        "language": session.pack.language,
        "pack": session.pack_name,
        "packs": session.pack_names,
        "hard": session.hard,
        "strategy": session.strategy,
        "warnings": session.warnings,
    }
    reply["text"] = _describe(reply)
    return reply


def do_stats(session: Session, argument: str) -> Reply:
    no_argument(argument, "stats")
    stats = session.stats
    reply = _tally_keys(stats.plain)
    reply["hinted"] = _tally_keys(stats.hinted)
    for kind, (played, won) in zip(OTHER_KINDS, stats.others):
        reply[kind] = {"played": played, "won": won}
    reply["text"] = _stats_lines(stats)
    return reply


def _describe(info: Reply) -> Iterator[str]:
    yield f"wordle32 {info['version']}, word list {info['pack']} with {info['words']} words."
    yield f"Hard mode is {'on' if info['hard'] else 'off'}; the strategy is {info['strategy']}."
    if info["free"] is not None:
        yield f"{info['free']} bytes of memory are free."
    yield from info["warnings"]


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

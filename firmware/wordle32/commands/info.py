"""/info."""

from __future__ import annotations

import gc

from .. import __version__
from ..compat import const
from . import no_argument

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..session import Reply, Session


def do_info(session: Session, argument: str) -> Reply:
    no_argument(argument)
    gc.collect()
    mem_free = getattr(gc, "mem_free", None)
    reply: Reply = {
        "free": mem_free and mem_free(),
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


def _describe(info: Reply) -> Iterator[str]:
    yield f"wordle32 {info['version']}, word list {info['pack']} with {info['words']} words."
    yield f"Hard mode is {'on' if info['hard'] else 'off'}; the strategy is {info['strategy']}."
    if info["free"] is not None:
        yield f"{info['free']} bytes of memory are free."
    yield from info["warnings"]

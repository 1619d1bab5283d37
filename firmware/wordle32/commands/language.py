"""/lang: the packs on this board. Each language keeps its own game, round and opener."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from . import introduce

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Reply, Session


def do_lang(session: Session, argument: str) -> Reply:
    installed = ", ".join(session.pack_names) or "none"
    if not argument:
        message = f"Word lists: {installed}. In use: {session.pack_name}. /lang NAME switches."
        return {"pack": session.pack_name, "packs": session.pack_names, "message": message}
    names = [name for name in session.pack_names if name.lower() == argument.lower()]
    if not names:
        raise InputError(f"There is no word list {argument} here. Installed: {installed}.")
    reply = introduce(f"Now using word list {names[0]}.")
    reply["open"] = reply["pack"] = names[0]
    return reply

"""Replies as JSON for programs."""

from __future__ import annotations

import json

from .compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from .session import Reply


def write_json(reply: Reply, write: Callable[[str], object]) -> None:
    """One line, written a piece at a time: /list may have more words than the heap could hold."""
    write('{"ok": ' + json.dumps(reply["ok"]))
    for key in sorted(reply):
        if key in ("ok", "text", "guide"):
            continue
        write(f', "{key}": ')
        if hasattr(reply[key], "send"):  # a generator
            write("[")
            for i, item in enumerate(reply[key]):
                write((", " if i else "") + json.dumps(item))
            write("]")
        else:
            write(json.dumps(reply[key]))
    write("}\n")

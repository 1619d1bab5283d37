"""Picks the screen for a reply, and loads no other screen's code."""

from __future__ import annotations

from ...compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...session import Reply
    from ..ui import Ui


def show_reply(ui: Ui, command: str, reply: Reply) -> None:
    if command in ("/hint", "/drill", "/absurdle"):
        ui.tell(ui.session.message)
    elif "question" in reply:
        from .date_menu import ask_date

        ask_date(ui, reply["offer"])
    elif command == "/stats":
        from .stats_page import show_stats

        show_stats(ui)
    elif command in ("/review", "/list", "/show"):
        from .reports import show_review, show_rows, show_words

        if command == "/show":
            show_rows(ui)
        else:
            (show_review if command == "/review" else show_words)(ui, reply)

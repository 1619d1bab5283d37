"""What the menus offer. Nearly every item just sends the session a line."""

from __future__ import annotations

from ..compat import const
from ..rules import WORD_LENGTH
from .continuations import word_of
from .grid_view import spelled, visible_rows
from .menu import Menu
from .play_view import title_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..round import Round
    from .menu import Item
    from .play import Play
    from .ui import Ui

_GAMES = ("wordle", "daily", "drill", "absurdle", "dordle", "quordle")
_ROUNDS = ("wordle", "absurdle", "dordle", "quordle")


def open_main_menu(ui: Ui, at: int = 0) -> None:
    session, play = ui.session, ui.follow()
    round_ = session.round
    items = _round_items(ui, play, round_) if round_ and play.mode.solving else _game_items(play)
    if visible_rows(ui, play).start:
        items.append(("All rows", _report, "rows"))
    if play.over and play.mode.guesses:
        items.append(("Review", _report, "review"))
    if play.mode.solving:
        items.append(("Back to the game", _send, "/resume"))
    elif round_ and round_.state == "playing":
        items.append(("Back to the solver", _send, "/resume"))
    items.append(("New game >", _open_modes, False))
    items.append(("Solver >", _open_modes, True))
    items.append(("Statistics", _report, "stats"))
    items.append(_switch("Hard mode", "hard", session.hard))
    if not ui.layout.mono:
        items.append(_switch("High contrast", "contrast", session.contrast))
    if len(session.pack_names) > 1:
        items.append((f"Language: {session.pack_name} >", _open_languages, None))
    if not (play.over or play.mode.solving):
        items.append(("Give up", _send, "/giveup"))
    ui.screen = None
    ui.screen = Menu(ui, "Menu", items, min(at, len(items) - 1))


def after_the_game(ui: Ui, choice: str) -> None:
    mode = ui.session.mode
    if choice != "New":
        _report(ui, choice.lower())
    elif mode.solving:
        _start_round(ui, mode.kind)
    else:
        _start_game(ui, "wordle" if mode.kind == "daily" else mode.kind)


def _game_items(play: Play) -> list[Item]:
    if play.over:
        return []
    items: list[Item] = [("Hint", _hint, None)]
    if len(play.letters) == WORD_LENGTH:
        items.append((f"Insist on {play.word()}", _send, play.word() + "!"))
    return items


def _round_items(ui: Ui, play: Play, round_: Round) -> list[Item]:
    items: list[Item] = []
    if not play.over:
        items.append(("Spell another word", _offer, None))
        items.append(("Suggestions >", _open_suggestions, round_))
        items.append(("Words left", _report, "words"))
    if play.marks:
        items.append(("Word was refused", _send, play.word() + " 0"))
    if round_.steps:
        items.append(("Undo", _send, "/undo"))
    elif play.marks:
        if ui.session.opener == word_of(play.letters):
            items.append(("Forget this opener", _send, "/opener auto"))
        else:
            items.append(("Keep as my opener", _send, "/opener " + play.word()))
    return items


def _switch(label: str, command: str, is_on: bool) -> Item:
    now, wanted = ("on", "off") if is_on else ("off", "on")
    return f"{label}: {now}", _set, f"/{command} {wanted}"


def _send(ui: Ui, line: str) -> None:
    ui.send(line, slow=ui.session.solving or line == "/resume")


def _set(ui: Ui, line: str) -> None:
    """Change a setting and stay in the menu, which then shows it."""
    at = ui.screen.at if isinstance(ui.screen, Menu) else 0
    if ui.send(line)["ok"]:
        open_main_menu(ui, at)


def _hint(ui: Ui, _: None) -> None:
    reply = ui.send("/hint", slow=True)
    if reply["ok"]:
        ui.tell(reply["hint"])


def _offer(ui: Ui, word: int | None) -> None:
    ui.screen = None
    ui.follow().offer(word)


def _report(ui: Ui, name: str) -> None:
    from . import reports

    getattr(reports, "show_" + name)(ui)


def _open_suggestions(ui: Ui, round_: Round) -> None:
    advice, play = round_.advice, ui.follow()
    if not (advice and advice.suggest):
        ui.screen = None
        ui.tell("No word fits.")
        return
    items: list[Item] = [
        (spelled(play, word) + "*" * (word in advice.possible), _offer, word)
        for word in advice.suggest
    ]
    ui.screen = Menu(ui, "* could be it", items)


def _open_languages(ui: Ui, _: None) -> None:
    names = ui.session.pack_names
    items: list[Item] = [(name, _send, "/lang " + name) for name in names]
    ui.screen = Menu(ui, "Language", items, names.index(ui.session.pack_name))


def _open_modes(ui: Ui, solving: bool) -> None:
    start = _start_round if solving else _start_game
    items: list[Item] = [(title_of(kind), start, kind) for kind in (_ROUNDS if solving else _GAMES)]
    ui.screen = Menu(ui, "Solver for" if solving else "New game", items)


def _start_round(ui: Ui, kind: str) -> None:
    ui.send("/solve" if kind == "wordle" else "/solve " + kind, slow=True)


def _start_game(ui: Ui, kind: str) -> None:
    reply = ui.send("/play" if kind == "wordle" else "/" + kind, slow=kind == "drill")
    if "question" in reply:
        from .date_menu import ask_date

        ask_date(ui, reply["offer"])
    elif reply["ok"] and kind in ("drill", "absurdle"):
        ui.tell(reply["message"])

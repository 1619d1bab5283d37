"""What the menus offer. Nearly every item just sends the session a line."""

from __future__ import annotations

from ...compat import const
from ...rules import WORD_LENGTH
from ..play import starting_line
from .menu import Menu
from .parts import spelled, title_of, visible_rows

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from ...round import Round
    from ..play import Play
    from ..ui import Ui
    from .menu import Item

_GAMES = "wordle daily drill absurdle dordle quordle"
_ROUNDS = "wordle absurdle dordle quordle"


def open_main_menu(ui: Ui, at: int = 0) -> None:
    session, play = ui.session, ui.follow()
    round_ = session.round
    items = _round_items(ui, play, round_) if round_ and play.mode.solving else _game_items(play)
    if visible_rows(ui, play).start:
        items.append(("All rows", _send, "/show"))
    if play.over and play.mode.guesses:
        several = len(play.mode.boards) > 1
        for number in range(1, len(play.mode.boards) + 1):
            items.append(("Review" + f" board {number}" * several, _send, f"/review {number}"))
    if play.mode.solving:
        items.append(("Back to the game", _send, "/resume"))
    elif round_ and round_.state == "playing":
        items.append(("Back to the solver", _send, "/resume"))
    items.append(("New game >", _open_modes, False))
    items.append(("Solver >", _open_modes, True))
    items.append(("Statistics", _send, "/stats"))
    items.append(_switch("Hard mode", "hard", session.hard))
    if not ui.layout.mono:
        items.append(_switch("High contrast", "contrast", session.contrast))
    if len(session.pack_names) > 1:
        items.append((f"Language: {session.pack_name} >", _open_languages, None))
    if not (play.over or play.mode.solving):
        items.append(("Give up", _send, "/giveup"))
    ui.screen = None
    ui.screen = Menu(ui, "Menu", items, min(at, len(items) - 1))


def _game_items(play: Play) -> list[Item]:
    if play.over:
        return []
    items: list[Item] = [("Hint", _send, "/hint")]
    if len(play.letters) == WORD_LENGTH:
        items.append((f"Insist on {play.text()}", _send, play.text() + "!"))
    return items


def _round_items(ui: Ui, play: Play, round_: Round) -> list[Item]:
    items: list[Item] = []
    if not play.over:
        items.append(("Spell another word", _offer, None))
        items.append(("Suggestions >", _open_suggestions, round_))
        items.append(("Words left", _send, "/list 36"))
    if play.marks:
        items.append(("Word was refused", _send, play.text() + " 0"))
    if round_.steps:
        items.append(("Undo", _send, "/undo"))
    elif play.marks:
        if ui.session.opener == play.word():
            items.append(("Forget this opener", _send, "/opener auto"))
        else:
            items.append(("Keep as my opener", _send, "/opener " + play.text()))
    return items


def _switch(label: str, command: str, is_on: bool) -> Item:
    now, wanted = ("on", "off") if is_on else ("off", "on")
    return f"{label}: {now}", _set, f"/{command} {wanted}"


def _send(ui: Ui, line: str) -> None:
    ui.send(line)


def _set(ui: Ui, line: str) -> None:
    """Change a setting and stay in the menu, which then shows it."""
    menu: Any = ui.screen
    ui.session.handle(line)
    open_main_menu(ui, menu.at)


def _offer(ui: Ui, word: int | None) -> None:
    ui.screen = None
    ui.follow().offer(word)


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
    kinds = _ROUNDS if solving else _GAMES
    items: list[Item] = [
        (title_of(kind), _send, starting_line(kind, solving)) for kind in kinds.split()
    ]
    ui.screen = Menu(ui, "Solver for" if solving else "New game", items)

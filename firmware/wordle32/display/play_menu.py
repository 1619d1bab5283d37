"""The first items of the main menu, which are about the move in hand."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..rules import WORD_LENGTH, marks_of
from .pages import Menu
from .styles import PAST

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .play import Play
    from .round_play import RoundPlay
    from .scene import Scene

_WORDS_SHOWN = const(36)


def begin_main_menu(scene: Scene) -> Menu:
    play, menu = scene.current_play(), Menu(scene, "Menu")
    if play.puzzle.solving:
        _add_round_items(scene, menu, play)
    elif not play.over:
        _add_game_items(menu, play)
    if play.visible_rows(scene.layout.mono).start and not play.fixing:
        menu.add("All rows", "reports.show_rows", play.boards())
    return menu


def _add_game_items(menu: Menu, play: Play) -> None:
    for board in play.boards():
        if len(play.puzzle.boards) == 1:
            menu.add("Hint", "ask", "coaching.hint", (), "outcomes.show_hint", "")
        elif board in play.open_boards:
            label, name = f"Hint for board {board + 1}", f"Board {board + 1}: "
            menu.add(label, "ask", "coaching.hint", (board,), "outcomes.show_hint", name)
    if play.puzzle.rules.origin == "friend":
        menu.add("Show the code", "friends.show_code")
    if len(play.letters) == WORD_LENGTH:
        menu.add("Insist on " + play.pack.alphabet.decode(play.word()), "play_move", True)


def _add_round_items(scene: Scene, menu: Menu, play: RoundPlay) -> None:
    """The commonest first, since with buttons each place down costs a press."""
    round_, is_many = play.puzzle, len(play.puzzle.boards) > 1
    if slips := play.conflict or (not play.fixing and round_.slips):
        menu.add("Mistyped tile? >", "mending.offer_slips", slips, bool(play.conflict))
    if play.fixing:
        menu.add("Cancel the fix", "play.take_up", play.aside[0])
    if play.marks and (round_.guesses or is_many) and not play.fixing:
        _add_solved(menu, play)
    if not play.over:
        menu.add("Spell another word", "play.offer", None)
    if not play.fixing:
        if round_.steps:
            word, feedbacks = round_.steps[-1]
            marks = [mark for feedback in feedbacks for mark in marks_of(feedback)]
            row = (word, marks) if round_.pending is None else None
            menu.add("Undo", "ask", "rounds.undo", (), "outcomes.show_round", row)
        if len(round_.guesses) == 1:
            menu.add("Fix a row", "play.fix_row", 1)
        elif round_.guesses:
            menu.add("Fix a row >", "mending.ask_row", menu)
        if not play.over:
            _add_advice_items(scene, menu, play)
    if play.marks and not (round_.guesses or is_many):
        _add_solved(menu, play)
    if is_many and not (play.over or scene.layout.touch):
        for board in play.open_boards:
            if board != play.page:
                menu.add(f"Go to board {board + 1}", "play.turn_to", board)


def _add_solved(menu: Menu, play: RoundPlay) -> None:
    which = f"Board {play.board_in_hand() + 1}: a" if len(play.puzzle.boards) > 1 else "A"
    menu.add(which + "ll green", "play_menu.mark_solved")


def _add_advice_items(scene: Scene, menu: Menu, play: RoundPlay) -> None:
    if play.advice:
        menu.add("Suggestions >", "play_menu.open_suggestions", menu)
    else:
        menu.add("Suggestions", "ask", "advice.advise")
    if play.page in play.open_boards:
        board = play.page if len(play.puzzle.boards) > 1 else None
        errand = "coaching.first_words_left", (_WORDS_SHOWN, board), "reports.show_words", board
        menu.add("Words left", "ask", *errand)
    if play.marks:
        menu.add("Word was refused", "ask", "rounds.refuse", (play.word(),))
    if play.marks and not play.puzzle.steps:
        if scene.player.state.opener == play.word():
            menu.add("Forget this opener", "ask", "settings.set_opener", (None,))
        else:
            menu.add("Keep as my opener", "ask", "settings.set_opener", (play.word(),))


def mark_solved(scene: Scene) -> None:
    if scene.current_play().mark_solved():
        scene.play_move()


def open_suggestions(scene: Scene, parent: Menu) -> None:
    play, menu = scene.current_play(), Menu(scene, "* could be it", parent)
    if not (play.advice and play.advice.suggest):
        raise InputError("No word fits.")
    for word in play.advice.suggest:
        menu.add(play.suggestion(word).replace("~", PAST), "play.offer", word)
    menu.open()

"""What the menus offer. Most items are simply one of the player's actions."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..game import KINDS, Round
from ..pack import is_graded
from ..rules import WORD_LENGTH
from .pages import Menu
from .styles import PAST, ROWS, STATS, WORDS, title_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .play import Play
    from .scene import Scene

_FIRST_OFFER = const(20270101)  # before any daily game has been played
_DATE_FIELDS = const(("Year", "Month", "Day"))
_YEARS_EACH_WAY = const(4)


def open_main_menu(scene: Scene, at: str) -> None:
    """With the first item that has `at` in its label selected."""
    play, player, state = scene.current_play(), scene.player, scene.player.state
    puzzle, menu = state.puzzle, Menu(scene, "Menu")
    if isinstance(puzzle, Round):
        if slips := play.conflict or (not play.fixing and puzzle.slips):
            menu.add("Mistyped tile? >", scene.offer_slips, slips)
        if play.fixing:
            menu.add("Cancel the fix", play.take_up, play.aside[0])
            menu.add("Spell another word", _offer, scene, None)
            menu.open()
            return
        _add_round_items(scene, menu, play, puzzle)
    elif not play.over:
        menu.add("Hint", scene.hint)
        if len(play.letters) == WORD_LENGTH:
            label = "Insist on " + state.pack.alphabet.decode(play.word())
            menu.add(label, scene.play_move, play.word(), [], True)
    if play.visible_rows(scene.layout.mono).start:
        menu.add("All rows", scene.open_page, ROWS)
    if play.over and puzzle.guesses:
        menu.add("Review", scene.review, None)
        if len(puzzle.boards) > 1:
            menu.add("Review one board >", _open_boards, scene, menu)
    if puzzle.solving:
        menu.add("Back to the game", scene.ask, "rounds.resume", False)
    elif state.round and not state.round.is_over():
        menu.add("Back to the solver", scene.ask, "rounds.resume", True)
    menu.add("New game >", _open_kinds, scene, menu, False)
    menu.add("Solver >", _open_kinds, scene, menu, True)
    menu.add("Statistics", scene.open_page, STATS)

    _add_switch(scene, menu, "Hard mode", "settings.set_hard", state.hard)
    _add_past_answers(scene, menu)
    if is_graded(state.pack.tiers):
        other = "familiar" if state.vocabulary == "all" else "all"
        label = "Vocabulary: " + state.vocabulary
        menu.add(label, scene.switch, "settings.set_vocabulary", other, "Vocabulary")
    if not scene.layout.mono:
        _add_switch(scene, menu, "High contrast", "settings.set_contrast", state.contrast)
    if len(player.pack_names) > 1:
        menu.add(f"Language: {state.pack_name} >", _open_languages, scene, menu)
    if not (play.over or puzzle.solving):
        menu.add("Give up", scene.ask, "practice.give_up")
    menu.open([at in item[0] for item in menu.items].index(True))


def _add_round_items(scene: Scene, menu: Menu, play: Play, round_: Round) -> None:
    player = scene.player
    if not play.over:
        menu.add("Spell another word", _offer, scene, None)
        if play.advice:
            menu.add("Suggestions >", _open_suggestions, scene, menu)
        else:
            menu.add("Suggestions", scene.ask, "advice.advise")
        menu.add("Words left", scene.open_page, WORDS)
    if play.marks:
        menu.add("Word was refused", scene.ask, "rounds.refuse", play.word())
    if round_.steps:
        menu.add("Undo", scene.ask, "rounds.undo")
    elif play.marks and player.state.opener == play.word():
        menu.add("Forget this opener", scene.ask, "settings.set_opener", None)
    elif play.marks:
        menu.add("Keep as my opener", scene.ask, "settings.set_opener", play.word())
    if round_.guesses:
        menu.add("Fix a row >", _ask_row, scene, menu)


def _add_past_answers(scene: Scene, menu: Menu) -> None:
    seen, number = scene.player.state.seen, 0
    if seen:
        from ..seen import count

        number = count(seen)
    name = f"{number} past answer{'s' * (number != 1)}"
    if scene.canvas.font.width(name + ": off") > scene.layout.width - 3:
        name = f"{number} past words"
    _add_switch(scene, menu, name, "settings.set_seen", bool(seen and seen.on))


def _add_switch(scene: Scene, menu: Menu, name: str, setter: str, is_on: bool) -> None:
    label = f"{name}: {'on' if is_on else 'off'}"
    menu.add(label, scene.switch, setter, not is_on, name)


def _offer(scene: Scene, word: int | None) -> None:
    scene.current_play().offer(word)


def _ask_row(scene: Scene, parent: Menu) -> None:
    scene.player.make_room("display.mending")
    from .mending import ask_row

    ask_row(scene, parent)


def _open_boards(scene: Scene, parent: Menu) -> None:
    menu = Menu(scene, "Review", parent)
    for board in range(len(scene.player.state.puzzle.boards)):
        menu.add(f"Board {board + 1} alone", scene.review, board)
    menu.open()


def _open_suggestions(scene: Scene, parent: Menu) -> None:
    play, menu = scene.current_play(), Menu(scene, "* could be it", parent)
    if not (play.advice and play.advice.suggest):
        raise InputError("No word fits.")
    for word in play.advice.suggest:
        menu.add(play.suggestion(word).replace("~", PAST), _offer, scene, word)
    menu.open()


def _open_languages(scene: Scene, parent: Menu) -> None:
    player, menu = scene.player, Menu(scene, "Language", parent)
    for name in player.pack_names:
        menu.add(name, scene.ask, "settings.use_pack", name)
    menu.open(player.pack_names.index(player.state.pack_name))


def _open_kinds(scene: Scene, parent: Menu, solving: bool) -> None:
    menu = Menu(scene, "Solver for" if solving else "New game", parent)
    for kind in KINDS:
        if kind.has_round or not solving:
            menu.add(title_of(kind.name), scene.start, kind, solving)
    menu.open()


def ask_date(scene: Scene) -> None:
    """For the daily game, since a board on its own has no calendar."""
    from ..daily import next_day, split_date

    last = scene.player.state.last_daily
    _ask_date(scene, list(split_date(next_day(last) if last else _FIRST_OFFER)))


def _ask_date(scene: Scene, date: list[int], title: str = "Today's date?") -> None:
    menu = Menu(scene, title)
    menu.add("Play {}-{:02}-{:02}".format(*date), _play_daily, scene, date)
    for field in (2, 1, 0):
        menu.add(f"{_DATE_FIELDS[field]}: {date[field]} >", _ask_field, scene, menu, date, field)
    menu.open()


def _ask_field(scene: Scene, parent: Menu, date: list[int], field: int) -> None:
    years = range(date[0] - _YEARS_EACH_WAY, date[0] + _YEARS_EACH_WAY + 1)
    values = (years, range(1, 13), range(1, 32))[field]
    menu = Menu(scene, _DATE_FIELDS[field], parent)
    for value in values:
        menu.add(str(value), _ask_date, scene, date[:field] + [value] + date[field + 1 :])
    menu.open(date[field] - values.start)


def _play_daily(scene: Scene, date: list[int]) -> None:
    from ..daily import make_date

    try:
        scene.play_daily(make_date(*date))
    except InputError:
        _ask_date(scene, date, "No such date")

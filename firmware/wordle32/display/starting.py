"""Starting a game or a round: its kind, a daily's date, and the question if one would be lost."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..game import KINDS, WORDLE
from .pages import Menu
from .styles import LEFT, TEXT, title_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .scene import Errand, Scene

_FIRST_OFFER = const(20270101)  # before any daily game has been played
_DATE_FIELDS = const(("Year", "Month", "Day"))
_YEARS_EACH_WAY = const(4)


class _Question(Menu):
    """The answer that loses nothing comes first, so a press too many does no harm."""

    def __init__(self, scene: Scene, text: str, no: str, yes: str, errand: Errand) -> None:
        super().__init__(scene, "Are you sure?")
        layout = scene.layout
        self._lines = scene.canvas.wrap(text, layout.width - 8)
        self._room = (len(self._lines) + (not layout.mono)) * scene.canvas.font.line_height
        self._top = layout.title_height + self._room
        if layout.touch and scene.touched_at < self._top + 3 * layout.row_height:
            self._top = layout.height - 2 * layout.row_height  # clear of a second tap
        self.add(no, "")
        self.add(yes, "ask", errand[0], errand[1], *errand[2])

    def draw(self) -> None:
        super().draw()
        layout = self._scene.layout
        rect = 0, layout.title_height, layout.width, self._room
        self._scene.canvas.lines(rect, TEXT | LEFT, self._lines)


def ask_to_give_up(scene: Scene, errand: Errand) -> None:
    """The errand's one argument that is True made its action ask."""
    question, scene.message = scene.message, ""
    arguments = tuple(False if argument is True else argument for argument in errand[1])
    _Question(scene, question, "Keep it", "Give it up", (errand[0], arguments, errand[2])).open()


def start(scene: Scene, action: str, *arguments: object) -> None:
    scene.ask("practice." + action, arguments, "outcomes.show_opening")


def play_again(scene: Scene) -> None:
    puzzle = scene.player.state.puzzle
    if puzzle.solving:
        start_round(scene, puzzle.kind)
    else:
        start(scene, "new_game", WORDLE.name if puzzle.rules.classic else puzzle.kind)


def open_kinds(scene: Scene, parent: Menu, solving: bool) -> None:
    menu = Menu(scene, "Solver for" if solving else "New game", parent)
    for kind in KINDS:
        label = title_of(kind.name)
        if solving:
            if kind.has_round:
                menu.add(label, "starting.start_round", kind.name)
        elif kind.origin == "date":
            menu.add(label, "starting.start_daily")
        elif kind.origin == "friend":
            menu.add("Set a secret word >", "friends.ask_word")
            menu.add("A friend's code >", "friends.ask_code")
        else:
            menu.add(label, "starting.start", "new_game", kind.name, None, True)
    menu.open()


def start_round(scene: Scene, kind: str) -> None:
    old = scene.player.state.round
    errand = "rounds.new_round", (kind,), ("outcomes.show_opening",)
    if old and not old.is_over() and 0 < len(old.guesses) < old.turn_limit:
        text = "The solver's round is not finished. Its rows will be lost."
        _Question(scene, text, "Keep it", "Start another", errand).open()
    else:
        scene.ask(errand[0], errand[1], *errand[2])


def start_daily(scene: Scene) -> None:
    state = scene.player.state
    # One who asks for it again with its result in view may know that midnight has passed.
    is_in_view = state.puzzle is state.daily and state.game.number == state.today
    if state.today and not (is_in_view and state.game.is_over()):
        start(scene, "play_daily", state.today, True)
    else:  # a board on its own has no calendar
        from ..daily import date_to_offer, split_date

        ask_date(scene, list(split_date(state.today or date_to_offer(state) or _FIRST_OFFER)))


def ask_date(scene: Scene, date: list[int], title: str = "Today's date?") -> None:
    menu = Menu(scene, title)
    menu.add("Play {}-{:02}-{:02}".format(*date), "starting.play_date", date)
    for field in (2, 1, 0):
        menu.add(f"{_DATE_FIELDS[field]}: {date[field]} >", "starting.ask_field", menu, date, field)
    menu.open()


def ask_field(scene: Scene, parent: Menu, date: list[int], field: int) -> None:
    years = range(date[0] - _YEARS_EACH_WAY, date[0] + _YEARS_EACH_WAY + 1)
    values = (years, range(1, 13), range(1, 32))[field]
    menu = Menu(scene, _DATE_FIELDS[field], parent)
    for value in values:
        menu.add(str(value), "starting.ask_date", date[:field] + [value] + date[field + 1 :])
    menu.open(date[field] - values.start)


def play_date(scene: Scene, date: list[int]) -> None:
    from ..daily import make_date

    try:
        start(scene, "play_daily", make_date(*date), True)
    except InputError:
        ask_date(scene, date, "No such date")

"""Putting a solver round right: the one-tile changes on offer, and taking up a row to fix it."""

from __future__ import annotations

from ..compat import const
from ..rules import SOLVED, letters_of, mark_at
from .devices import FIRST_ITEM
from .pages import Menu
from .styles import BAR, DIM, LEFT, SELECTED, TEXT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..coach.slips import Slip
    from .play import Play
    from .scene import Scene

_COLOURS = const(("grey", "yellow", "green", "grey", "blue", "orange"))  # then in high contrast
_ORDINALS = const(("1st", "2nd", "3rd", "4th", "5th"))


class _Changes(Menu):
    """Under a line that says what is wrong, each item has a second line for what it leads to."""

    def __init__(self, scene: Scene, title: str, heading: str) -> None:
        super().__init__(scene, title)
        layout, line = scene.layout, scene.canvas.font.line_height
        self._heading = heading
        self.outcomes: list[str] = []
        self._top = layout.title_height + line + 3 * (not layout.mono)
        self._pitch = 2 * line + (14 if layout.touch else 2)
        self._per_page = (layout.height - self._top) // self._pitch

    def _draw_items(self, shown: range) -> None:
        canvas, layout = self._scene.canvas, self._scene.layout
        line, width = canvas.font.line_height, layout.width
        canvas.box((0, layout.title_height, width, line), TEXT | LEFT, self._heading)
        height = self._pitch - line - 3 * layout.touch
        for i in shown:
            y = self._top + (i - shown.start) * self._pitch
            style = BAR if layout.touch else SELECTED if i == self.at else TEXT
            canvas.box((0, y, width, height), style | LEFT, self.items[i][0], FIRST_ITEM + i)
            canvas.box((0, y + height, width, line), DIM | LEFT, self.outcomes[i], FIRST_ITEM + i)


def offer_slips(scene: Scene, slips: list[Slip]) -> None:
    play, state = scene.current_play(), scene.player.state
    refused = slips is play.conflict
    title = f"Board {slips[0].board}" if len(play.puzzle.boards) > 1 else "Mistyped?"
    menu = _Changes(scene, title, "No word fits." if refused else "Only rare words fit.")
    for slip in slips:
        colour = _COLOURS[mark_at(slip.feedback, slip.tile - 1) + 3 * state.contrast]
        label = f"Row {slip.row}: {_tile_name(play, slip)} {colour}?"
        menu.add(label, scene.send_row, "rounds.take_slip", slip)
        more = f" +{slip.likely - 1}" if slip.likely > 1 else ""
        leaves = f"  leaves {play.spelled(slip.words[0])}{more}"
        menu.outcomes.append("  solves it" if slip.feedback == SOLVED else leaves)
    menu.add("None of these", lambda: None)
    menu.outcomes.append("  back to my row" if refused else "  keep my rows")
    menu.open()


def _tile_name(play: Play, slip: Slip) -> str:
    letters, place = letters_of(slip.guess), int(slip.tile) - 1
    letter = letters[place]
    which = _ORDINALS[letters[:place].count(letter)] + " "
    return which * (letters.count(letter) > 1) + play.capitals[letter]


def ask_row(scene: Scene, parent: Menu) -> None:
    play = scene.current_play()
    if len(play.puzzle.guesses) == 1:
        _take_up(scene, 1)
        return
    menu = Menu(scene, "Which row?", parent)
    for row, word in enumerate(play.puzzle.guesses, 1):
        menu.add(f"Row {row}: {play.spelled(word)}", _take_up, scene, row)
    menu.open()


def _take_up(scene: Scene, row: int) -> None:
    play = scene.current_play()
    refused = None if play.conflict is None or not play.marks else (play.word(), play.marks)
    play.aside = play.draft(), refused
    play.begin_row(row, play.puzzle.guesses[row - 1])

"""The statistics, and whether the player is getting better."""

from __future__ import annotations

from ..compat import const
from ..game import DAILY, SECRET
from ..rules import GREEN, MAX_TURNS
from .devices import FIRST_ITEM
from .pages import Page, pair, paragraph
from .styles import BAR, DIM, KEY, LARGE, LEFT, SELECTED, TEXT, title_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..actions.marks import Progress
    from ..stats import Tally
    from .pages import Line
    from .scene import Scene

_ROOMY = const(200)  # pixels of width in which figures fit side by side
# The parts of the statistics.
_PLAIN = const(0)
_DAILY = const(1)
_REAL = const(2)
_OTHERS = const(3)
_TITLES = const(("Wordle, no hints", "Daily, streak in days", "Real games (solver)"))


def show_statistics(scene: Scene) -> None:
    """The part that counts the game in hand comes first."""
    from ..stats import daily_tally, other_kinds, real_tally, tally

    state = scene.player.state
    puzzle, hinted = state.puzzle, tally(state.counts, hinted=True)
    others = [("with hints", hinted.played, hinted.won)] + other_kinds(state.counts)
    wins = [pair(scene, title_of(name), f"{won} of {of}") for name, of, won in others if of]
    tallies = tally(state.counts), daily_tally(state), real_tally(state)
    if puzzle.solving:
        first = _REAL
    elif puzzle.rules is DAILY:
        first = _DAILY
    else:
        first = _OTHERS if state.game.hinted or not puzzle.rules.classic else _PLAIN
    is_counted = puzzle.is_won_in_time() and puzzle.rules.classic and puzzle.rules is not SECRET

    def blocks() -> Iterator[list[Line]]:
        for part in [first] + [part for part in range(_OTHERS + 1) if part != first]:
            if part == _OTHERS:
                yield paragraph(scene, "Games won" * bool(wins)) + wins
            elif part in (first, _PLAIN) or tallies[part].played:
                latest = len(puzzle.guesses) if is_counted and part == first else 0
                yield from _tally_blocks(scene, _TITLES[part], tallies[part], latest)

    Page(scene, "Statistics", blocks).open()


def show_progress(scene: Scene, found: Progress) -> None:
    count, layout = len(found.skills), scene.layout
    half, chart = count // 2, []
    if count:
        chart = [pair(scene, "Skill, oldest first", "")]
        chart.append((layout.height // 4 + 4, _draw_skills, found.skills))
    if found.trend:
        trend = f"Your skill is {found.trend}: {found.recent} in the last {count - half} games, "
        trend += f"{found.earlier} in the {half} before."
    else:
        from ..actions.marks import FEWEST_GAMES

        trend = f"A trend takes {FEWEST_GAMES} games of Wordle with no hints. You have {count}."
    stopped = "Stopped before the end. " * scene.player.pulse.hurried
    slip = paragraph(scene, "No slip keeps coming back." * bool(found.trend))
    if found.slip:
        text = f"Commonest slip: {found.slip}, in {found.slipped} of {count} games."
        slip = paragraph(scene, text) + [(layout.row_height + 2, _draw_button, "Start its drill")]
    blocks = [chart, paragraph(scene, stopped + trend), slip]
    page = Page(scene, "Progress", lambda: blocks)
    if found.drill:
        page.offer = "starting.start", "new_game", "drill", None, True, found.drill
    page.open()


def _draw_skills(scene: Scene, y: int, skills: list[int]) -> None:
    room, style = scene.layout.height // 4, BAR if scene.layout.mono else GREEN
    pitch = (scene.layout.width - 4) // max(10, len(skills))
    for i, skill in enumerate(skills):
        height = 3 + (room - 3) * skill // 99
        scene.canvas.box((3 + i * pitch, y + 2 + room - height, pitch - 1, height), style, "")


def _draw_button(scene: Scene, y: int, label: str) -> None:
    layout = scene.layout
    style = KEY if layout.touch else SELECTED
    scene.canvas.box((0, y + 2, layout.width, layout.row_height), style, label, FIRST_ITEM)


def _tally_blocks(scene: Scene, title: str, games: Tally, latest: int) -> list[list[Line]]:
    """`latest` is the bar to pick out: the guesses of the game just won."""
    layout = scene.layout
    figures = (
        ("Played", games.played),
        ("Won %", 100 * games.won // max(1, games.played)),
        ("Streak", games.streak),
        ("Best", games.best_streak),
    )
    if layout.width >= _ROOMY:
        top: list[Line] = [(35, _draw_figures, figures)]
    else:
        top = [pair(scene, name, str(value)) for name, value in figures]
    pitch = 9 if layout.mono else 12 if layout.height < 200 else layout.height // 12
    most = max(1, *games.distribution)
    bars: list[Line] = [
        (pitch, _draw_bar, (pitch, str(i + 1), games.distribution[i], most, i + 1 == latest))
        for i in range(MAX_TURNS)
    ]
    return [paragraph(scene, title) + top, bars if games.won else []]


def _draw_figures(scene: Scene, y: int, figures: tuple[tuple[str, int], ...]) -> None:
    pitch = scene.layout.width // len(figures)
    values = [str(value) for _, value in figures]
    scene.canvas.row((0, y, pitch, 20), pitch, [TEXT | LARGE] * len(figures), values)
    names = [name for name, _ in figures]
    scene.canvas.row((0, y + 20, pitch, 15), pitch, [DIM] * len(figures), names)


def _draw_bar(scene: Scene, y: int, bar: tuple[int, str, int, int, bool]) -> None:
    pitch, name, count, most, is_latest = bar
    canvas = scene.canvas
    margin = canvas.font.line_height
    height = pitch - 1 - 2 * (pitch > 15)
    length = 2 + (scene.layout.width - 3 * margin - 8) * count // most
    canvas.box((0, y, margin, height), DIM, name)
    canvas.box((margin, y, length, height), GREEN if is_latest else BAR, "")
    canvas.box((margin + length, y, 2 * margin + 4, height), TEXT | LEFT, str(count))

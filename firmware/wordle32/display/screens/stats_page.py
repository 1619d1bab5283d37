"""The page of statistics."""

from __future__ import annotations

from ...compat import const
from ...rules import GREEN, MAX_TURNS
from ...stats import OTHER_KINDS
from ..styles import BAR, DIM, LARGE, LEFT, TEXT
from .page import Page, pair
from .parts import title_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...stats import Tally
    from ..ui import Ui
    from .page import Line

_ROOMY = const(200)  # pixels of width in which figures fit side by side


def show_stats(ui: Ui) -> None:
    stats, game = ui.session.stats, ui.session.game
    latest = len(game.guesses) if game.state == "won" and game.kind not in OTHER_KINDS else 0
    blocks = _tally_blocks(ui, stats.plain, 0 if game.hinted else latest)
    others = [("With hints", stats.hinted.played, stats.hinted.won)]
    for kind, (played, won) in zip(OTHER_KINDS, stats.others):
        others.append((title_of(kind), played, won))
    lines = [pair(ui, name, f"{won} of {played}") for name, played, won in others if played]
    if lines:
        blocks.append(lines)
    ui.screen = Page(ui, "Statistics", blocks)


def _tally_blocks(ui: Ui, tally: Tally, latest: int) -> list[list[Line]]:
    """`latest` is the bar to pick out: the guesses of the game just won."""
    layout = ui.layout
    figures = (
        ("Played", tally.played),
        ("Won %", 100 * tally.won // max(1, tally.played)),
        ("Streak", tally.streak),
        ("Best", tally.best_streak),
    )
    if layout.width >= _ROOMY:
        top: list[Line] = [(35, _draw_figures, figures)]
    else:
        top = [pair(ui, name, str(value)) for name, value in figures]
    pitch = 9 if layout.mono else 12 if layout.height < 200 else layout.height // 12
    most = max(1, *tally.distribution)
    bars: list[Line] = [
        (pitch, _draw_bar, (pitch, str(i + 1), tally.distribution[i], most, i + 1 == latest))
        for i in range(MAX_TURNS)
    ]
    return [top, bars]


def _draw_figures(ui: Ui, y: int, figures: tuple[tuple[str, int], ...]) -> None:
    pitch = ui.layout.width // len(figures)
    values = [str(value) for _, value in figures]
    ui.canvas.row((0, y, pitch, 20), pitch, [TEXT | LARGE] * len(figures), values)
    names = [name for name, _ in figures]
    ui.canvas.row((0, y + 20, pitch, 15), pitch, [DIM] * len(figures), names)


def _draw_bar(ui: Ui, y: int, bar: tuple[int, str, int, int, bool]) -> None:
    pitch, name, count, most, is_latest = bar
    canvas = ui.canvas
    margin = canvas.font.line_height
    height = pitch - 1 - 2 * (pitch > 15)
    length = 2 + (ui.layout.width - 3 * margin - 8) * count // most
    canvas.box((0, y, margin, height), DIM, name)
    canvas.box((margin, y, length, height), GREEN if is_latest else BAR, "")
    canvas.box((margin + length, y, 2 * margin + 4, height), TEXT | LEFT, str(count))

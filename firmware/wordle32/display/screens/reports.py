"""The pages of statistics, of a game's review, of the words left and of all the rows."""

from __future__ import annotations

from ...compat import const
from ...rules import GREEN, MAX_TURNS, WORD_LENGTH, feedback_of
from ...stats import OTHER_KINDS
from ..styles import BAR, DIM, LARGE, LEFT, RIGHT, TEXT
from .grid_view import letters_of, marks_of, spelled, tile_flags
from .page import Page, paragraph
from .play_view import title_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...session import Reply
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
    lines = [_pair(ui, name, f"{won} of {played}") for name, played, won in others if played]
    if lines:
        blocks.append(lines)
    ui.screen = Page(ui, "Statistics", blocks)


def show_reply(ui: Ui, reply: Reply) -> None:
    """For the replies that need a screen of their own: to /daily, /review and /list."""
    if "question" in reply:
        from .date_menu import ask_date

        ask_date(ui, reply["offer"])
    elif "moves" in reply:
        ui.screen = Page(ui, "Review", [_move_lines(ui, move) for move in reply["moves"]])
    else:
        words = list(reply["words"])
        more = reply["left"] - len(words)
        text = " ".join(words) + (f"\nand {more} more" if more else "")
        ui.screen = Page(ui, f"{reply['left']} left", [paragraph(ui, text)])


def show_rows(ui: Ui) -> None:
    play = ui.follow()
    blocks = [[_tiles(ui, *row) for row in play.mode.boards[board]] for board in play.boards()]
    ui.screen = Page(ui, "All rows", blocks)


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
        top = [_pair(ui, name, str(value)) for name, value in figures]
    pitch = 9 if layout.mono else 12 if layout.height < 200 else layout.height // 12
    most = max(1, *tally.distribution)
    bars: list[Line] = [
        (pitch, _draw_bar, (pitch, str(i + 1), tally.distribution[i], most, i + 1 == latest))
        for i in range(MAX_TURNS)
    ]
    return [top, bars]


def _move_lines(ui: Ui, move: Reply) -> list[Line]:
    play, encode = ui.follow(), ui.session.pack.alphabet.encode
    feedback = feedback_of("-=+".index(mark) for mark in move["feedback"])
    lines = [
        _tiles(ui, encode(move["guess"]), feedback),
        _pair(ui, "Words", f"{move['before']} > {move['after']}"),
        _pair(ui, f"Skill {move['skill']}", f"Luck {move['luck']}"),
        _pair(ui, "Expected", f"{move['expected']:.2f}"),
        _pair(ui, "With " + spelled(play, encode(move["best"])), f"{move['best_expected']:.2f}"),
    ]
    return lines + paragraph(ui, move["remark"])


def _pair(ui: Ui, name: str, value: str) -> Line:
    return ui.canvas.font.line_height, _draw_pair, (name, value)


def _tiles(ui: Ui, word: int, feedback: int) -> Line:
    size = min(ui.layout.tile, 24)
    return size + 3 * (not ui.layout.mono), _draw_tiles, (size, word, feedback)


def _draw_pair(ui: Ui, y: int, pair: tuple[str, str]) -> None:
    height, width = ui.canvas.font.line_height, ui.layout.width
    left = width * 5 // 9
    ui.canvas.box((0, y, left, height), DIM | LEFT, pair[0])
    ui.canvas.box((left, y, width - left, height), TEXT | RIGHT, pair[1])


def _draw_tiles(ui: Ui, y: int, row: tuple[int, int, int]) -> None:
    size, word, feedback = row
    pitch = size + min(2, ui.layout.gap)
    x = (ui.layout.width - pitch * WORD_LENGTH) // 2 + 1
    styles = marks_of(feedback, tile_flags(size, size))
    ui.canvas.row((x, y, size, size), pitch, styles, letters_of(ui.follow(), word))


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

"""The pages that report: a game's review, the words left, all the rows, and the statistics."""

from __future__ import annotations

from ..compat import const
from ..rules import GREEN, MAX_TURNS, WORD_LENGTH, YELLOW, marks_of
from .pages import Page, pair, paragraph
from .styles import BAR, DIM, LARGE, LEFT, PAST, RIGHT, TEXT, tile_flags, title_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..coach.review import Move, Review
    from ..stats import Tally
    from .pages import Line
    from .scene import Scene

_ROOMY = const(200)  # pixels of width in which figures fit side by side
_SMALL_TILE = const(15)


def review_page(scene: Scene, board: int | None, review: Review) -> Page:
    """The marks for the whole game, and then for each move."""
    whole = paragraph(scene, "Stopped before the end." * scene.player.pulse.hurried)
    if review.moves:
        whole += [pair(scene, "Overall, out of 99", "")] + _scores(scene, review)
    whole += paragraph(scene, review.remark)

    def blocks() -> Iterator[list[Line]]:
        yield whole
        for move in review.moves:
            figures, text = _figures(scene, move), paragraph(scene, _text(scene, move))
            room = scene.layout.height - scene.layout.title_height
            fits = sum(line[0] for line in figures + text) <= room
            yield from (figures + text,) if fits else (figures, text)

    return Page(scene, "Review" if board is None else f"Board {board + 1}", blocks)


def words_page(scene: Scene, left: int, first: list[tuple[int, bool]]) -> Page:
    words = [scene.player.state.pack.alphabet.decode(word) + "~" * past for word, past in first]
    more = left - len(words)
    text = " ".join(words) + (f"\nand {more} more" if more else "")
    legend = [pair(scene, "", PAST)] if "~" in text else []
    return Page(scene, f"{left} left", lambda: [legend + paragraph(scene, text)])


def rows_page(scene: Scene) -> Page:
    play = scene.current_play()
    blocks = [[_tiles(scene, *row) for row in play.puzzle.boards[board]] for board in play.boards()]
    return Page(scene, "All rows", lambda: blocks)


def stats_page(scene: Scene) -> Page:
    from ..stats import other_kinds, tally  # here, to leave a review more room

    counts, game = scene.player.state.counts, scene.player.state.game
    just_won = game.state == "won" and game.rules.classic and not game.hinted
    blocks = _tally_blocks(scene, tally(counts, hinted=False), len(game.guesses) if just_won else 0)
    hinted = tally(counts, hinted=True)
    others = [("With hints", hinted.played, hinted.won)] + other_kinds(counts)
    lines = [
        pair(scene, title_of(name), f"{won} of {played}") for name, played, won in others if played
    ]
    if lines:
        blocks.append(lines)
    return Page(scene, "Statistics", lambda: blocks)


def _figures(scene: Scene, move: Move) -> list[Line]:
    lines = [_tiles(scene, move.guess, move.feedback)]
    if len(move.feedbacks) > 1:
        pitch = min(scene.layout.tile, _SMALL_TILE) + 2 * (not scene.layout.mono)
        in_play = len(move.feedbacks) - move.feedbacks.count(None)
        lines = [(pitch * in_play, _draw_boards, (pitch, move))]
    lines += _scores(scene, move) + [
        pair(scene, "Words", f"{move.before} > {move.after}"),
        pair(scene, "Expected", f"{move.expected / 100:.2f}"),
    ]
    if move.best != move.guess:
        best = "".join(_labels(scene, move.best))
        lines.append(pair(scene, "With " + best, f"{move.best_expected / 100:.2f}"))
    return lines


def _text(scene: Scene, move: Move) -> str:
    text: str = move.remark
    if move.words:
        decode, rarer = scene.player.state.pack.alphabet.decode, move.after - len(move.words)
        text += "\nLeft: " + " ".join([decode(word) for word in move.words])
        text += f", and {rarer} less likely." if rarer else ""
    return text


def _labels(scene: Scene, word: int) -> list[str]:
    """Not the Play's, whose code would leave a review no room."""
    letters = scene.player.state.pack.alphabet.decode(word)
    return [scene.canvas.font.capital(letter) for letter in letters]


def _scores(scene: Scene, marks: Move | Review) -> list[Line]:
    if scene.layout.mono:
        return [pair(scene, f"Skill {marks.skill}", f"Luck {marks.luck}")]
    return [
        (15, _draw_score, ("Skill", marks.skill, GREEN)),
        (15, _draw_score, ("Luck", marks.luck, YELLOW)),
    ]


def _draw_boards(scene: Scene, y: int, boards: tuple[int, Move]) -> None:
    """A row for each board that the move was played on. They are one line, which saves heap."""
    pitch, move = boards
    size, labels = min(scene.layout.tile, _SMALL_TILE), _labels(scene, move.guess)
    across = pitch + scene.layout.mono
    x = scene.layout.width - across * WORD_LENGTH
    for board, feedback in enumerate(move.feedbacks, 1):
        if feedback is not None:
            scene.canvas.box((0, y, x, size), DIM | LEFT, f"Board {board}")
            scene.canvas.row((x, y, size, size), across, marks_of(feedback), labels)
            y += pitch


def _draw_score(scene: Scene, y: int, score: tuple[str, int, int]) -> None:
    name, points, style = score
    room = scene.layout.width - 66
    scene.canvas.box((0, y, 40, 15), DIM | LEFT, name)
    scene.canvas.box((42, y + 3, 3 + (room - 3) * points // 99, 10), style, "")
    scene.canvas.box((42 + room, y, 24, 15), TEXT | RIGHT, str(points))


def _tiles(scene: Scene, word: int, feedback: int) -> Line:
    size = min(scene.layout.tile, 24)
    return size + 3 * (not scene.layout.mono), _draw_tiles, (size, word, feedback)


def _draw_tiles(scene: Scene, y: int, row: tuple[int, int, int]) -> None:
    size, word, feedback = row
    pitch = size + min(2, scene.layout.gap)
    x = (scene.layout.width - pitch * WORD_LENGTH) // 2 + 1
    styles = [mark | tile_flags(size, size) for mark in marks_of(feedback)]
    scene.canvas.row((x, y, size, size), pitch, styles, _labels(scene, word))


def _tally_blocks(scene: Scene, games: Tally, latest: int) -> list[list[Line]]:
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
    return [top, bars]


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

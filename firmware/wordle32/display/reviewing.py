"""The review of the game in hand, or of one from the history."""

from __future__ import annotations

from ..compat import const
from ..rules import GREEN, WORD_LENGTH, YELLOW, marks_of
from .pages import Page, pair, paragraph
from .reports import capitals, tiles
from .styles import DIM, LEFT, RIGHT, TEXT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..coach.review import Move, Review
    from ..pack import Pack
    from .pages import Line
    from .scene import Scene

_SMALL_TILE = const(15)


def show_review(
    scene: Scene, review: Review, board: int | None, pack: Pack, heading: str = "", *after: object
) -> None:
    """The marks for the whole game, and then for each move. `after` is a step."""
    whole = paragraph(scene, heading + "\nStopped before the end." * scene.player.pulse.hurried)
    if review.moves:
        whole += [pair(scene, "Overall, out of 99", "")] + _scores(scene, review)
    whole += paragraph(scene, review.remark)

    def blocks() -> Iterator[list[Line]]:
        yield whole
        for move in review.moves:
            figures, text = _figures(scene, pack, move), paragraph(scene, _text(pack, move))
            room = scene.layout.height - scene.layout.title_height
            fits = sum(line[0] for line in figures + text) <= room
            yield from (figures + text,) if fits else (figures, text)

    Page(scene, "Review" if board is None else f"Board {board + 1}", blocks).open(*after)


def _figures(scene: Scene, pack: Pack, move: Move) -> list[Line]:
    labels = capitals(scene, pack, move.guess)
    lines = [tiles(scene, labels, move.feedback)]
    if len(move.feedbacks) > 1:
        pitch = min(scene.layout.tile, _SMALL_TILE) + 2 * (not scene.layout.mono)
        in_play = len(move.feedbacks) - move.feedbacks.count(None)
        lines = [(pitch * in_play, _draw_boards, (pitch, labels, move))]
    lines += _scores(scene, move) + [
        pair(scene, "Words", f"{move.before} > {move.after}"),
        pair(scene, "Guesses to win", f"{move.expected / 100:.2f}"),
    ]
    if move.best != move.guess:
        best = "".join(capitals(scene, pack, move.best))
        lines.append(pair(scene, "  with " + best, f"{move.best_expected / 100:.2f}"))
    return lines


def _text(pack: Pack, move: Move) -> str:
    text: str = move.remark
    if move.words:
        decode, rarer = pack.alphabet.decode, move.after - len(move.words)
        text += "\nLeft: " + " ".join([decode(word) for word in move.words])
        text += f", and {rarer} less likely." if rarer else ""
    return text


def _scores(scene: Scene, marks: Move | Review) -> list[Line]:
    if scene.layout.mono:
        return [pair(scene, f"Skill {marks.skill}", f"Luck {marks.luck}")]
    return [
        (15, _draw_score, ("Skill", marks.skill, GREEN)),
        (15, _draw_score, ("Luck", marks.luck, YELLOW)),
    ]


def _draw_boards(scene: Scene, y: int, boards: tuple[int, list[str], Move]) -> None:
    """A row for each board that the move was played on. They are one line, which saves heap."""
    pitch, labels, move = boards
    size = min(scene.layout.tile, _SMALL_TILE)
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

"""Describes a game or a solver round: header, grids, known letters or advice, and the wheel."""

from __future__ import annotations

from ..compat import const
from ..game import Round
from ..rules import GREEN, GREY, MAX_TURNS, WORD_LENGTH, marks_of
from .devices import DELETE, ENTER, FIRST_ITEM, FIRST_TILE, MENU
from .styles import (
    CURSOR,
    DIM,
    EMPTY,
    FOCUS,
    KEY,
    LARGE,
    LEFT,
    OPEN_MENU,
    PAST,
    PLAY_IT,
    RIGHT,
    RUB_OUT,
    SELECTED,
    SPENT,
    TEXT,
    TURN_PAGE,
    TYPED,
    tile_flags,
    title_of,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    from ..solver import Advice
    from .play import Play
    from .scene import Scene

    Row: TypeAlias = tuple[bytes, Sequence[str]]  # styles and labels

_MARK_NAMES = const(("absent", "elsewhere", "right place"))

_BOARD_GAP = const(5)
_EMPTY_TILES = bytes([EMPTY] * WORD_LENGTH)
_NO_TILES = bytes([TEXT] * WORD_LENGTH)
_NO_LETTERS = ("",) * WORD_LENGTH

_QWERTY = const("qwertyuiop asdfghjkl zxcvbnm")
_NATIONAL = {"fr": "azertyuiop qsdfghjklm wxcvbn", "de": "qwertzuiopü asdfghjklöä yxcvbnm"}
_WIDE_KEYS = const(3)  # the room that Enter and Delete take together, in keys
_OLED_COLUMNS = const(9)
_TALLEST_KEY = const(26)  # unless it is for touching


def draw_play(scene: Scene, play: Play) -> None:
    version = play.position, play.page, play.fixing, play.marks and play.letters, scene.note
    scene.canvas.backdrop(version, lambda: _draw_position(scene, play))
    if play.over:
        _draw_actions(scene, play)
        return
    _draw_rows(scene, play, (play.turn,))
    if not (scene.layout.touch or play.awaits_advice()):
        _draw_wheel(scene, play)


def _draw_position(scene: Scene, play: Play) -> None:
    """All that stays as it is while a word is spelled or coloured."""
    layout = scene.layout
    current = -1 if play.over else play.turn
    _draw_rows(scene, play, [turn for turn in play.visible_rows(layout.mono) if turn != current])
    if scene.note:
        scene.canvas.lines(layout.note, TEXT, scene.note)
    if layout.touch:
        scene.canvas.box(layout.corner, KEY, OPEN_MENU, MENU)
    if not (scene.note and layout.touch):
        _draw_header(scene, play)
    if layout.touch or not scene.note:
        if play.over:
            _draw_result(scene, play)
            return
        if layout.touch or not play.puzzle.solving:
            _draw_keys(scene, play)
        if play.fixing:
            _draw_fixing(scene, play)
        elif isinstance(play.puzzle, Round) and play.advice:
            _draw_advice(scene, play, play.puzzle, play.advice)


def _draw_header(scene: Scene, play: Play) -> None:
    x, y, width, height = scene.layout.header
    puzzle = play.puzzle
    turn = str(play.turn + (not play.over))
    if puzzle.rules.origin != "dodge":
        turn += f"/{puzzle.turn_limit}"
    if scene.player.state.in_hard_mode():
        turn += "*"
    turn_width = scene.canvas.font.width(turn) + scene.canvas.font.line_height // 4
    width -= turn_width
    scene.canvas.box((x + width, y, turn_width, height), DIM | RIGHT, turn)
    if play.pages == 1:
        title = "Solver" if puzzle.solving else title_of(puzzle.kind)
        if scene.layout.touch and play.marks:
            title = "Tap tiles to colour them"
        scene.canvas.box((x, y, width, height), TEXT | LEFT, title)
        return
    # A numbered chip for each board.
    size = min(height, width // 5)
    solved = TEXT if scene.layout.mono else GREEN
    styles = [
        SELECTED if board in play.boards() else KEY if board in play.open_boards else solved
        for board in range(len(puzzle.boards))
    ]
    labels = [str(i + 1) if i in play.open_boards else "✓" for i in range(len(puzzle.boards))]
    scene.canvas.row((x + 2, y, size, height - scene.layout.mono), size + 1, styles, labels)


def _draw_result(scene: Scene, play: Play) -> None:
    x, y, width, height = scene.layout.keys
    height = min(height, scene.layout.wheel[1] - y)
    puzzle = play.puzzle
    missed = [board for board in play.boards() if board in play.open_boards]
    if missed:
        words = " ".join(play.spelled(scene.player.state.game.answers[board]) for board in missed)
        lines = [(DIM, "It was"), (TEXT | LARGE if len(missed) == 1 else TEXT, words)]
    else:
        turns = max(len(puzzle.boards[board]) for board in play.boards())
        if puzzle.state == "won":
            turns = len(puzzle.guesses)
        headline = "YOU WON" if puzzle.state == "won" and not puzzle.solving else "SOLVED"
        lines = [(TEXT | LARGE, headline), (DIM, f"in {turns} guess{'es' * (turns > 1)}")]
    step = 14 if scene.layout.mono else min(height // 2, 26)
    y += height // 2 - step
    for style, text in lines:
        scene.canvas.box((x, y, width, step), style, text)
        y += step


def _draw_fixing(scene: Scene, play: Play) -> None:
    x, y, width, _ = scene.layout.advice
    height, touch = scene.layout.row_height, scene.layout.touch
    scene.canvas.box((x, y + 2, width, height), TEXT, f"Fix row {play.fixing}")
    rect = x, y + height + 5, width, height
    scene.canvas.box(rect, KEY if touch else DIM, "Cancel" + ": menu" * (not touch), FIRST_ITEM)


def _draw_advice(scene: Scene, play: Play, round_: Round, advice: Advice) -> None:
    """The words left on the board in view, then the suggestions."""
    left, likely = round_.counts[play.page]
    x, y, width, height = scene.layout.advice
    canvas, touch = scene.canvas, scene.layout.touch
    line_height = canvas.font.line_height
    counts = [f"{left} left"] + [f"{likely} likely"] * (likely < left)
    if canvas.font.width(", ".join(counts)) < width - 8:
        counts = [", ".join(counts)]
    elif height < 5 * line_height:
        del counts[1:]
    top = len(counts) * line_height
    canvas.lines((x, y, width, top), TEXT, counts)
    pitch = 29 if touch else min(line_height + 5, max(line_height, (height - top) // 3))
    columns = max(1, width // 60)
    words = advice.suggest[: (height - top) // pitch * columns]
    if past := [i for i, word in enumerate(words) if word in round_.past]:
        # None is shown without a line to explain its mark.
        height -= line_height
        words = words[: max(past[0], (height - top) // pitch * columns)]
        if past[0] < len(words):
            legend = "~ old answer" if scene.layout.mono else PAST
            canvas.box((x, y + height, width, line_height), DIM, legend)
    chosen = play.word() if play.marks else None
    plain, picked = (KEY, SELECTED) if touch else (DIM, TEXT)
    gap = 3 * touch
    width //= columns
    for i, word in enumerate(words):
        rect = x + i % columns * width, y + top + i // columns * pitch + gap, width, pitch - gap
        canvas.box(rect, picked if word == chosen else plain, play.suggestion(word), FIRST_ITEM + i)


def _draw_wheel(scene: Scene, play: Play) -> None:
    x, y, width, height = scene.layout.wheel
    if play.marks:
        label = "0/1/2: " * scene.layout.has_letter_keys + _MARK_NAMES[play.marks[play.cursor]]
        scene.canvas.box(scene.layout.wheel, SELECTED, label)
        return
    if not play.wheel:
        scene.canvas.box(scene.layout.wheel, DIM, "Space: more" if play.pages > 1 else "Tab: menu")
        return
    # The highlight moves along a page of choices, which is easier to follow than a scrolling row.
    count = width // (height - 1 if height > 11 else 11)
    pitch = width // count
    first = play.at - play.at % count
    styles, labels = [], []
    for i, choice in enumerate(play.wheel[first : first + count], first):
        if isinstance(choice, int):
            useful = i < play.continuing and play.known[choice] != GREY
            styles.append(TEXT if useful else DIM)
            labels.append(play.capitals[choice])
        else:
            styles.append(TEXT)
            labels.append(choice)
    styles[play.at - first] = SELECTED
    if height > 24:
        styles = [style | LARGE for style in styles]
    spare = count - len(labels)
    x += (width - pitch * count) // 2
    scene.canvas.row((x, y, pitch, height), pitch, styles + [TEXT] * spare, labels + [""] * spare)


def _draw_actions(scene: Scene, play: Play) -> None:
    """The wheel after a game, whose choices are words: all of them if they fit, or else one."""
    x, y, width, height = scene.layout.wheel
    labels = [str(choice) for choice in play.wheel]
    sizes = [scene.canvas.font.width(label) for label in labels]
    padding = (width - sum(sizes)) // len(labels)
    if padding < 6:
        label = "Board" if labels[play.at] == TURN_PAGE else labels[play.at]
        scene.canvas.box(scene.layout.wheel, SELECTED, f"{label} {play.at + 1}/{len(labels)}")
        return
    touch = scene.layout.touch
    for i, label in enumerate(labels):
        style = SELECTED if i == play.at else KEY if touch else TEXT
        rect = x + 2 * touch, y, sizes[i] + padding - 4 * touch, height
        scene.canvas.box(rect, style, label, FIRST_ITEM + i)
        x += sizes[i] + padding


# The grids.


def _draw_rows(scene: Scene, play: Play, turns: Sequence[int]) -> None:
    """Those rows of each grid on the page."""
    layout = scene.layout
    x, y, width, height = layout.grid
    if layout.touch and play.puzzle.solving and not play.over:
        width = layout.advice[0]
    rows, boards = play.visible_rows(scene.layout.mono), play.per_page
    gap = layout.gap if len(rows) == MAX_TURNS else 1
    board_width = (width + _BOARD_GAP) // boards - _BOARD_GAP
    pitch = min(layout.tile + gap, (board_width + gap) // WORD_LENGTH)
    row_gap = 0 if layout.mono else gap  # a monochrome tile includes its gap
    row_pitch = min(layout.tile + row_gap, (height + row_gap) // len(rows))
    board_width = pitch * WORD_LENGTH - gap
    between = min(pitch, (width - board_width * boards) // max(1, boards - 1))
    stride = board_width + between
    x += (width + between - stride * boards) // 2
    flags = tile_flags(pitch - gap, row_pitch - row_gap)
    for turn in turns:
        top = y + (turn - rows.start) * row_pitch
        colouring = play.marks and turn == play.turn
        taps = range(FIRST_TILE, FIRST_TILE + WORD_LENGTH) if colouring else ()
        # The boards share one list of letters, which saves Quordle some kilobytes.
        guessed = play.labels(play.puzzle.guesses[turn]) if turn < len(play.puzzle.guesses) else []
        for i, board in enumerate(play.boards()):
            played = play.puzzle.boards[board]
            if turn < len(played) and turn != play.turn:
                row: Row = bytes([mark | flags for mark in marks_of(played[turn][1])]), guessed
            else:
                row = _unplayed_row(scene, play, board, turn, flags)
            first = x + i * stride, top, pitch - gap, row_pitch - row_gap
            scene.canvas.row(first, pitch, row[0], row[1], taps)


def _unplayed_row(scene: Scene, play: Play, board: int, turn: int, flags: int) -> Row:
    if play.over or board not in play.open_boards or turn != play.turn:
        done = len(play.puzzle.boards) > 1 and board not in play.open_boards
        return _NO_TILES if done else _EMPTY_TILES, _NO_LETTERS
    labels = [play.capitals[letter] for letter in play.letters]
    if play.marks:
        start = play.cursor - play.cursor % WORD_LENGTH
        styles = play.marks[start : start + WORD_LENGTH]
        if scene.layout.touch:
            flags |= FOCUS
        else:
            styles[play.cursor - start] |= FOCUS
    else:
        typed = TYPED if flags else KEY  # a small tile has no room for an edge
        styles = ([typed] * len(labels) + [CURSOR] + [EMPTY] * WORD_LENGTH)[:WORD_LENGTH]
        choice = play.wheel[play.at] if play.wheel else None
        if isinstance(choice, int):
            labels.append(play.capitals[choice])
        labels += [""] * (WORD_LENGTH - len(labels))
    return bytes([style | flags for style in styles]), labels


# The letters known so far, as a keyboard. On a touch screen it is one.


def arrange_keys(letters: str, language: str, mono: bool) -> list[bytes]:
    """The letters' numbers in rows: as on the language's keyboard, or else in their own order."""
    usual = _NATIONAL.get(language[:2], _QWERTY).split()
    rows = [[letters.index(key) for key in row if key in letters] for row in usual]
    others = [i for i in range(len(letters)) if not any(i in row for row in rows)]
    if mono or 2 * len(others) > len(letters):
        columns = _OLED_COLUMNS if mono else (len(letters) + _WIDE_KEYS + 2) // 3
        numbers = bytes(range(len(letters)))
        return [numbers[i : i + columns] for i in range(0, len(letters), columns)]
    for letter in others:
        loads = [len(rows[0]), len(rows[1]), len(rows[2]) + _WIDE_KEYS]
        rows[loads.index(min(loads))].append(letter)
    return [bytes(row) for row in rows if row]


def _draw_keys(scene: Scene, play: Play) -> None:
    x, y, width, height = scene.layout.keys
    if not play.key_rows:
        pack = play.pack
        play.key_rows = arrange_keys(pack.alphabet.letters, pack.language, scene.layout.mono)
    touch, rows = scene.layout.touch, play.key_rows
    columns = max(10 - scene.layout.mono, len(rows[-1]) + _WIDE_KEYS * touch, *map(len, rows))
    pitch = width // columns
    row_pitch = height // len(rows) if touch else min(height // len(rows), 2 * pitch, _TALLEST_KEY)
    if scene.layout.mono:
        gap, key_height = 0, 9
    else:
        gap = 2 if pitch > 16 else 1
        key_height = row_pitch - gap
    y += (height - row_pitch * len(rows) + row_pitch - key_height) // 2
    for row in rows:
        left = x + (width - pitch * (columns if scene.layout.mono else len(row)) + gap) // 2
        styles = [SPENT if play.known[letter] == GREY else play.known[letter] for letter in row]
        scene.canvas.row(
            (left, y, pitch - gap, key_height),
            pitch,
            styles,
            [play.capitals[letter] for letter in row],
            [play.pack.alphabet.letters[letter] for letter in row] if touch else (),
        )
        y += row_pitch
    if touch:
        y -= row_pitch
        wide = left - x - gap - 1
        scene.canvas.box((x + 1, y, wide, key_height), KEY | LARGE, PLAY_IT, ENTER)
        rect = x + width - wide - 1, y, wide, key_height
        scene.canvas.box(rect, KEY | LARGE, RUB_OUT, DELETE)

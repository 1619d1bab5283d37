"""Turning records back into objects. ValueError or IndexError means a damaged record.

A checksum only shows that a file is as it was written. Words and feedback are checked as well,
because they go on to kernels that check no bounds.
"""

from __future__ import annotations

import struct

from ..compat import const
from ..game import Game
from ..puzzle import Puzzle
from ..round import Round
from ..rules import SOLVED, WORD_LENGTH, WORD_MASK, letter_at
from ..solver import STRATEGIES
from ..stats import Stats
from . import layout

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Session


class _Reader:
    def __init__(self, record: bytes) -> None:
        self.rest = record

    def take(self, form: str) -> tuple[int, ...]:
        size = struct.calcsize(form)
        _check(len(self.rest) >= size)
        part, self.rest = self.rest[:size], self.rest[size:]
        return struct.unpack(form, part)


def load_settings(session: Session, record: bytes) -> None:
    reader = _Reader(record)
    solving, hard, contrast, colour, last_daily = reader.take(layout.SETTINGS_HEAD)
    _check(last_daily // 100 % 100 <= 12)  # its month
    strategy, pack_name, default_then = reader.rest.decode().split("\n")
    session.colour, session.last_daily = layout.COLOURS[colour], last_daily
    session.solving, session.hard, session.contrast = bool(solving), bool(hard), bool(contrast)
    if strategy in STRATEGIES:
        session.strategy = strategy
    # A deploy that changes the default pack overrules an earlier /lang.
    if pack_name in session.pack_names and default_then == session.pack_names[0]:
        session.pack_name = pack_name


def load_stats(session: Session, record: bytes) -> None:
    """Each language's game has a copy. Counts only grow, so the largest is the newest."""
    counts = list(_Reader(record).take(layout.STATS))
    if Stats(counts).games > session.stats.games:
        session.counts = counts


def load_game(session: Session, record: bytes) -> None:
    reader = _Reader(record)
    reader.take(layout.STATS)
    kind, flags, hint_step, number = reader.take(layout.GAME_HEAD)
    game = Game(layout.KINDS[kind], [], number)
    game.answers = [_word(session, reader.take("<I")[0]) for _ in game.boards]
    while reader.rest:
        _check(game.state == "playing")
        game.guess(_word(session, reader.take("<I")[0]))
    game.hinted, game.given_up, game.hint_step = bool(flags & 1), bool(flags & 2), hint_step
    session.game = game


def load_round(session: Session, record: bytes) -> None:
    reader = _Reader(record)
    opener, kind, pending, hint_step, grid_rows, pasted = reader.take(layout.ROUND_HEAD)
    session.opener = None if opener == layout.NO_WORD else _word(session, opener)
    if kind == layout.NO_ROUND:
        return
    grid = _feedbacks(reader, pasted)
    steps, replay = [], Puzzle(layout.KINDS[kind])
    while reader.rest:
        (entry,) = reader.take("<I")
        word, feedbacks = _word(session, entry & WORD_MASK), _feedbacks(reader, entry >> 25)
        if feedbacks:
            _check(len(feedbacks) == len(replay.open_boards()))
            replay.add(word, feedbacks)
        steps.append((word, feedbacks))
    round_ = Round(replay.kind, steps)
    round_.pending = None if pending == layout.NO_WORD else _word(session, pending)
    round_.grid, round_.grid_rows, round_.grid_hard = grid, grid_rows & 127, grid_rows >= 128
    round_.hint_step = hint_step
    session.round = round_


def _word(session: Session, word: int) -> int:
    highest_letter = max(letter_at(word, i) for i in range(WORD_LENGTH))
    _check(word <= WORD_MASK and highest_letter < len(session.pack.alphabet.letters))
    return word


def _feedbacks(reader: _Reader, count: int) -> list[int]:
    feedbacks = [reader.take("B")[0] for _ in range(count)]
    _check(all(feedback <= SOLVED for feedback in feedbacks))
    return feedbacks


def _check(condition: bool) -> None:
    if not condition:
        raise ValueError

"""Turning the session into records, and writing those that have changed.

The statistics are in the game's record, so a game's last move and its count are saved as one.
"""

from __future__ import annotations

import struct

from ..compat import const
from . import layout
from .files import SETTINGS, record_names, write_file

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..session import Session


def save(session: Session) -> None:
    # The settings come last: they say which of the other two is in play.
    game_name, round_name = record_names(session.pack)
    for name, record in (
        (game_name, _encode_stats(session) + _encode_game(session)),
        (round_name, _encode_round(session)),
        (SETTINGS, _encode_settings(session)),
    ):
        # Until the first line nothing has happened, so nothing needs writing.
        if session.revision and session.records.get(name) != record:
            session.unwritten += [] if name in session.unwritten else [name]
        session.records[name] = record
    for name in list(session.unwritten):
        if session.state_dir is not None and name not in session.left_alone:
            try:
                write_file(session.state_dir, name, session.records[name])
            except OSError as error:
                cause = "the storage is full" if error.errno == 28 else f"error {error.errno}"
                session.warn(f"Cannot save ({cause}). Play goes on, but may not be remembered.")
                return
        session.unwritten.remove(name)


def _encode_settings(session: Session) -> bytes:
    switches = session.solving, session.hard, session.contrast, layout.COLOURS.index(session.colour)
    names = "\n".join((session.strategy, session.pack_name, session.pack_names[0]))
    return struct.pack(layout.SETTINGS_HEAD, *(switches + (session.last_daily,))) + names.encode()


def _encode_stats(session: Session) -> bytes:
    return struct.pack(layout.STATS, *[min(count, 0xFFFF) for count in session.counts])


def _encode_game(session: Session) -> bytes:
    """Feedback is not saved: scoring the guesses again gives it."""
    game = session.game
    kind, flags = layout.KINDS.index(game.kind), game.hinted + 2 * game.given_up
    head = struct.pack(layout.GAME_HEAD, kind, flags, game.hint_step, game.number)
    return head + b"".join(struct.pack("<I", word) for word in game.answers + game.guesses)


def _encode_round(session: Session) -> bytes:
    round_, opener = session.round, _word_or_none(session.opener)
    if round_ is None:
        return struct.pack(layout.ROUND_HEAD, opener, layout.NO_ROUND, layout.NO_WORD, 0, 0, 0)
    head = struct.pack(
        layout.ROUND_HEAD,
        opener,
        layout.KINDS.index(round_.kind),
        _word_or_none(round_.pending),
        round_.hint_step,
        round_.grid_rows + 128 * round_.grid_hard,
        len(round_.grid),
    ) + bytes(round_.grid)
    steps = [
        struct.pack("<I", len(feedbacks) << 25 | word) + bytes(feedbacks)
        for word, feedbacks in round_.steps
    ]
    # The rows always fit. If the refused words do not, the oldest are left out.
    while len(head) + sum(len(step) for step in steps) > layout.MAX_RECORD_BYTES:
        steps.pop([len(step) for step in steps].index(4))
    return head + b"".join(steps)


def _word_or_none(word: int | None) -> int:
    return layout.NO_WORD if word is None else word

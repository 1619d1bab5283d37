"""Reads a State back from the files of storage.py, of this version or of any earlier one."""

from __future__ import annotations

import os
import struct

from .compat import const, copy
from .errors import NewerVersionError
from .game import DAILY, HABITS, KINDS, Game, Puzzle, Round
from .rules import SOLVED, WORD_MASK, letters_of
from .state import COLOURS, VOCABULARIES
from .storage import (
    GAME,
    NO_ROUND,
    NO_WORD,
    ROUND,
    ROUND_ENTRY,
    SETTINGS,
    daily_name,
    language_key,
    open_shelf,
    read_file,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from .pulse import Pulse
    from .state import State
    from .storage import Shelf

_PLAYED_AT = const((0, 9, 18, 20, 22, 24))  # the counts of practice games played
_WITH_HISTORY = const(3)  # the first version to have one


def load_shared(shelf: Shelf, state: State) -> None:
    """Fill in what all languages share."""
    _load(shelf, "settings", _decode_settings, state, shelf.packs)
    try:
        names = [] if shelf.folder is None else os.listdir(shelf.folder)
    except OSError:
        return
    for name in names:
        decode = _COUNTS_IN.get(name.partition("-")[0])
        if decode and "." not in name:
            _load(shelf, name, decode, state)


def load_language(shelf: Shelf, state: State, pulse: Pulse) -> None:
    """Fill in the games, round, opener and past answers that the pack was left with."""
    key = language_key(state.pack)
    _load(shelf, daily_name(state), _decode_daily, state)
    _load(shelf, "game-" + key, _decode_game, state)
    _load(shelf, "round-" + key, _decode_round, state)
    _load(shelf, "seen-" + key, _decode_seen, state, pulse)


def refreshed(shelf: Shelf, state: State, pulse: Pulse) -> State:
    """With what another program has saved of the record. The game and the round stay its own."""
    saved, fresh = copy(state), copy(state)
    files = open_shelf(shelf.folder, shelf.packs, shelf.warn)
    load_shared(files, saved)
    _load(files, daily_name(state), _decode_daily, saved)
    _load(files, "seen-" + language_key(state.pack), _decode_seen, saved, pulse)
    fresh.counts, fresh.serial = saved.counts, saved.serial
    fresh.daily_counts, fresh.real_counts = saved.daily_counts, saved.real_counts
    if saved.seen != state.seen:
        fresh.seen = saved.seen
    if state.daily is not state.game:
        fresh.waiting_daily = saved.waiting_daily
    elif saved.waiting_daily and saved.waiting_daily.__dict__ != state.game.__dict__:
        fresh.game = saved.waiting_daily
    if state.round and state.round.awaits_entry() and saved.serial > state.serial:
        from .history import line_for, lines_newest_first

        # Both may have begun with this round.
        line = line_for(state, state.round, state.serial + 1).encode()
        fresh.round = copy(state.round)
        fresh.round.is_entered = line in list(lines_newest_first(shelf.folder))
    for name in [name for name in shelf.records if name.startswith("daily-")]:
        del shelf.records[name]
    shelf.records.update(files.records)
    return fresh


def _load(
    shelf: Shelf, name: str, decode: Callable[..., None], state: State, *more: object
) -> None:
    """The copy in memory comes first: it is the newer one if the flash is full."""
    path = f"{shelf.folder}/{name}"
    try:
        if name in shelf.records:
            decode(state, _Reader(_WITH_HISTORY, shelf.records[name]), *more)
        elif shelf.folder is not None and (found := read_file(path)):
            decode(state, _Reader(*found), *more)
            if decode is _decode_daily:  # so that `keep` knows that this one is saved
                shelf.records[name] = found[1]
    except NewerVersionError:
        shelf.left_alone.append(name)
        shelf.warn(f"{path} is from a newer wordle32, so it is left alone and not saved to.")
    except (ValueError, IndexError, OSError):
        try:
            if name + ".damaged" in os.listdir(shelf.folder):
                os.remove(path + ".damaged")
            os.rename(path, path + ".damaged")
            shelf.warn(f"{path} was damaged. It is set aside as {name}.damaged.")
        except OSError:
            shelf.warn(f"{path} is damaged, and was ignored.")


# A state from records, where ValueError or IndexError means damage. A checksum only shows that a
# file is as it was written. Words and feedback are checked too: kernels check no bounds.


def _decode_settings(state: State, reader: _Reader, packs: list[str]) -> None:
    solving, hard, contrast, colour, last_daily = reader.take(SETTINGS)
    names = reader.rest.decode().split("\n")
    if reader.version == 1:
        names.append(state.vocabulary)
    strategy, pack_name, default_then, vocabulary = names
    _check(vocabulary in VOCABULARIES)
    state.colour, state.last_daily, state.strategy = COLOURS[colour], _date(last_daily), strategy
    state.vocabulary = vocabulary
    state.solving, state.hard, state.contrast = bool(solving), bool(hard), bool(contrast)
    # A deploy that changes the default pack overrules the player's earlier choice.
    if pack_name in packs and default_then == packs[0]:
        state.pack_name = pack_name


# Each language or pack has a copy of the counts. They only grow, so the largest is the newest.


def _decode_counts(state: State, reader: _Reader) -> None:
    counts = reader.counts(state.counts)
    if sum(counts[at] for at in _PLAYED_AT) > sum(state.counts[at] for at in _PLAYED_AT):
        state.counts = counts
    if reader.version >= _WITH_HISTORY:
        state.serial = max(state.serial, reader.take("<I")[0])


def _decode_daily_counts(state: State, reader: _Reader) -> None:
    state.daily_counts = max(state.daily_counts, reader.counts(state.daily_counts))


def _decode_real_counts(state: State, reader: _Reader) -> None:
    if reader.version >= _WITH_HISTORY:
        state.real_counts = max(state.real_counts, reader.counts(state.real_counts))


_COUNTS_IN = {"game": _decode_counts, "daily": _decode_daily_counts, "round": _decode_real_counts}


def _decode_daily(state: State, reader: _Reader) -> None:
    _decode_daily_counts(state, reader)
    daily = _read_game(state, reader)
    _check(daily.rules is DAILY)
    state.waiting_daily = daily


def _decode_game(state: State, reader: _Reader) -> None:
    """For a daily, the record has only the kind: except an older one, from before it had a file."""
    _decode_counts(state, reader)
    game = None if reader.rest == bytes((KINDS.index(DAILY),)) else _read_game(state, reader)
    if game is None or game.rules is DAILY:
        game, state.waiting_daily = state.waiting_daily or game, None
    state.game = game or state.game


def _read_game(state: State, reader: _Reader) -> Game:
    kind, flags, hint_step, number = reader.take(GAME)
    game = Game(KINDS[kind].name, [], _date(number) if KINDS[kind] is DAILY else number)
    game.answers = [_word(state, reader.take("<I")[0]) for _ in game.boards]
    while reader.rest:
        _check(not game.is_over())
        game.guess(_word(state, reader.take("<I")[0]))
    game.hinted, game.given_up, game.habit = bool(flags & 1), bool(flags & 2), HABITS[flags >> 2]
    game.hint_step = hint_step
    return game


def _decode_round(state: State, reader: _Reader) -> None:
    _decode_real_counts(state, reader)
    opener, kind, pending, hint_step, grid_rows, pasted = reader.take(ROUND)
    state.opener = None if opener == NO_WORD else _word(state, opener)
    if kind == NO_ROUND:
        return
    date, is_entered = reader.take(ROUND_ENTRY) if reader.version >= _WITH_HISTORY else (0, 0)
    grid = reader.feedbacks(pasted)
    steps, replay = [], Puzzle(KINDS[kind].name)
    while reader.rest:
        (entry,) = reader.take("<I")
        word, feedbacks = _word(state, entry & WORD_MASK), reader.feedbacks(entry >> 25)
        if feedbacks:
            _check(len(feedbacks) == len(replay.open_boards()))
            replay.add(word, feedbacks)
        steps.append((word, feedbacks))
    round_ = Round(replay.kind, steps)
    round_.pending = None if pending == NO_WORD else _word(state, pending)
    round_.grid, round_.grid_rows, round_.grid_hard = grid, grid_rows & 127, grid_rows >= 128
    round_.hint_step, round_.date, round_.is_entered = hint_step, _date(date), bool(is_entered)
    state.round = round_


def _decode_seen(state: State, reader: _Reader, pulse: Pulse) -> None:
    from .seen import decode

    state.seen = decode(state.pack, reader.pieces, pulse)


class _Reader:
    """Only past answers have more than one piece."""

    def __init__(self, version: int, pieces: list[bytes]) -> None:
        self.version, self.pieces, self.rest = version, pieces, pieces[0]

    def take(self, form: str) -> tuple[int, ...]:
        size = struct.calcsize(form)
        _check(len(self.rest) >= size)
        part, self.rest = self.rest[:size], self.rest[size:]
        return struct.unpack(form, part)

    def counts(self, like: list[int]) -> list[int]:
        return list(self.take(f"<{len(like)}H"))

    def feedbacks(self, count: int) -> list[int]:
        feedbacks = [self.take("B")[0] for _ in range(count)]
        _check(all(feedback <= SOLVED for feedback in feedbacks))
        return feedbacks


def _word(state: State, word: int) -> int:
    _check(word <= WORD_MASK and max(letters_of(word)) < len(state.pack.alphabet.letters))
    return word


def _date(date: int) -> int:
    _check(date // 100 % 100 <= 12)  # its month
    return date


def _check(condition: bool) -> None:
    if not condition:
        raise ValueError

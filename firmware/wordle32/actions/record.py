"""The player's history: its games, and any of them brought back."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError, NewerVersionError
from ..game import DAILY, Game, Round
from ..history import line_for, lines_newest_first, listed_name, read_entry
from ..pack import open_pack
from ..rules import WORD_LENGTH, read_feedbacks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ..history import Entry
    from ..pack import Pack
    from ..player import Player
    from ..state import State

MOST_GAMES = const(100_000)  # that may be asked for
_RECENT = const(20)
_ENTRY_WORK = const(2000)  # to read one, in the units of `pulse`


def games(
    player: Player, most: int, wanted: Callable[[Entry], object] | None = None
) -> Iterator[Entry]:
    """The newest first, read as they are asked for. A damaged line is passed over."""
    state = player.draft()
    waiting = [line for _, line in player.unwritten(state)]
    if state.round and state.round.awaits_entry():
        waiting.append(line_for(state, state.round, state.serial + 1))
    newest = [line.encode() for line in reversed(waiting)]
    stored = lines_newest_first(player.folder)
    try:
        for lines in (newest, stored):
            for line in lines:
                player.pulse.beat(_ENTRY_WORK)
                try:
                    entry = read_entry(line)
                except (ValueError, NewerVersionError):
                    continue
                # After a power cut, one may be both stored and waiting.
                if (lines is newest or line not in newest) and (not wanted or wanted(entry)):
                    yield entry
                    most -= 1
                    if not most:
                        return
    finally:
        stored.close()


def last_answer(player: Player) -> str | None:
    """Of the game or round in hand if it is over, or else of the last one that has an answer."""
    puzzle, decode = player.draft().puzzle, player.state.pack.alphabet.decode
    if puzzle.is_over():
        return decode(puzzle.answers[0] if isinstance(puzzle, Game) else puzzle.boards[0][-1][0])
    found = list(games(player, 1, lambda entry: entry.answers))
    return found[0].answers.split()[0] if found else None


def find_daily(player: Player, state: State, date: int) -> Game | None:
    """That date's with this pack, if it has been finished."""
    key = DAILY.name, str(date), listed_name(state), state.pack.language
    found = list(games(player, 1, lambda e: (e.kind, e.date, e.pack, e.language) == key))
    return _game(found[0], state.pack) if found else None


def is_recent(player: Player, round_: Round) -> bool:
    """Whether a real game with these rows was finished lately: a grid may be pasted again."""
    rows = read_entry(line_for(player.state, round_, 0).encode()).rows
    return rows in [entry.rows for entry in games(player, _RECENT) if entry.source != "game"]


def recall(player: Player, place: int) -> State:
    """A draft with that game in play, to review. The newest is 1."""
    count, entry = 0, None
    for entry in games(player, place):  # noqa: B007 - only the last is wanted
        count += 1
    if entry is None or count < place:
        raise InputError(f"The history has {count} game{'s' * (count != 1)}.")
    return with_entry(player, entry)


def with_entry(player: Player, entry: Entry) -> State:
    """It is judged with its own pack if that is here, or else with this one of its language."""
    state = player.draft()
    if entry.pack != state.pack_name and entry.pack in player.paths:
        player.make_room("pack_header")
        state.pack, state.pack_name = open_pack(player.paths[entry.pack]), entry.pack
    if state.pack.language != entry.language:
        raise InputError(f"That game needs word list {entry.pack}, which is not installed.")
    # Today's past answers would make its own answer look unlikely.
    state.hard, state.solving, state.seen = "hard" in entry.flags, entry.source != "game", None
    if state.solving:
        steps = [row.split(":") for row in entry.rows.split(",")]
        encode = state.pack.alphabet.encode
        rows = [(encode(w), read_feedbacks(marks, len(marks.split()))) for w, marks in steps]
        state.round = Round(entry.kind, rows)
    else:
        state.game = _game(entry, state.pack)
    return state


def _game(entry: Entry, pack: Pack) -> Game:
    encode = pack.alphabet.encode
    game = Game(entry.kind, [encode(word) for word in entry.answers.split()], int(entry.date))
    for row in entry.rows.split(",") if entry.rows else ():
        game.guess(encode(row[:WORD_LENGTH]))
    game.hinted, game.given_up = "hinted" in entry.flags, not game.is_over()
    return game

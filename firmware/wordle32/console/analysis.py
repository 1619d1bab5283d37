"""The commands that put the solver to work beside the moves: /hint, /list, /suggest and /bench."""

from __future__ import annotations

from ..actions.advice import suggest
from ..actions.coaching import hint, words_left
from ..compat import const
from ..errors import InputError
from ..rules import read_feedbacks, score
from ..state import VOCABULARIES
from .parsing import read_number, split_row
from .position import add_advice
from .replies import PAST_LEGEND

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..pack import Pack
    from ..rules import Row
    from .replies import Connection, Reply

_USUAL_COUNT = const(30)
_WORDS_A_LINE = const(10)
_BENCH_GAMES = const(3)
_CLOCK_MASK = const(0x3FFFFFFF)  # a board's clock wraps


def do_hint(connection: Connection, argument: str) -> Reply:
    given = hint(connection.player)
    reply = {"hint": given.text, "step": given.step}
    if given.letter or given.guess:
        reply["letter" if given.letter else "guess"] = given.letter or given.guess
    if given.step < 3:
        reply["text"] = ["/hint again gives " + ("a letter." if given.step == 1 else "a guess.")]
    return reply


def do_list(connection: Connection, argument: str) -> Reply:
    """They are written as they are found, since there may be more than the heap could hold."""
    count = read_number(argument, 1, 65535) if argument else _USUAL_COUNT
    board, candidates = words_left(connection.player)
    state, left = connection.player.state, candidates.left()

    def spelled() -> Iterator[tuple[str, bool]]:
        for _, (word, is_past) in zip(range(count), candidates.marked_words()):
            yield state.pack.alphabet.decode(word), is_past

    reply: Reply = {"left": left, "words": (word for word, _ in spelled())}
    reply["text"] = _word_lines(spelled(), left, count)
    if candidates.past:
        reply["past"] = (word for word, is_past in spelled() if is_past)
    if len(state.puzzle.boards) > 1:
        reply["board"], reply["message"] = board + 1, f"Board {board + 1}:"
    return reply


def _word_lines(words: Iterator[tuple[str, bool]], left: int, count: int) -> Iterator[str]:
    any_past = False
    for _ in range(0, min(left, count), _WORDS_A_LINE):
        line = " ".join([word + "~" * past for _, (word, past) in zip(range(_WORDS_A_LINE), words)])
        any_past |= "~" in line
        yield line
    if any_past:
        yield f"({PAST_LEGEND})"
    if left > count:
        yield f"...and {left - count} more. /list {left} shows them all."
    elif not left:
        yield "No word in this list fits."


def do_suggest(connection: Connection, argument: str) -> Reply:
    player, parts = connection.player, argument.split()
    alphabet, strategy = player.state.pack.alphabet, player.state.strategy
    if "--strategy" in parts:
        strategy = _take_option(parts, "--strategy")
        player.make_room("solver")
        from ..solver import STRATEGIES

        if strategy not in STRATEGIES:
            raise InputError("--strategy takes a name that /strategy lists.")
    vocabulary = player.state.vocabulary
    if "--vocabulary" in parts:
        vocabulary = _take_option(parts, "--vocabulary")
        if vocabulary not in VOCABULARIES:
            raise InputError("--vocabulary takes familiar or all.")
    # A phone makes one dash of the two.
    entries = [part for part in parts if part.lower() not in ("--hard", "-hard")]
    rows, refused = [], []
    for entry in entries:
        text, marks = split_row(entry)
        if not (text and marks):
            raise InputError(f"'{entry}' is not a word and its feedback, like crane:--=-+.")
        if marks == "0":
            refused.append(alphabet.encode(text))
        else:
            rows.append((alphabet.encode(text), read_feedbacks(marks, 1)[0]))
    round_ = suggest(player, rows, len(entries) < len(parts), refused, strategy, vocabulary)
    return add_advice({}, round_, player)


def _take_option(parts: list[str], name: str) -> str:
    at = parts.index(name)
    value = "".join(parts[at + 1 : at + 2])
    del parts[at : at + 2]
    return value


def do_bench(connection: Connection, argument: str) -> Reply:
    """Times the solver, so that a real board can be held against the estimate."""
    player, clock = connection.player, connection.clock
    if clock is None:
        raise InputError("There is no clock here to time the solver with.")
    solver, times = player.solver_for(player.state), []
    for guess, answer in bench_games(solver.pack):
        rows: list[Row] = []
        while guess != answer and not solver.pulse.must_stop():
            rows.append((guess, score(guess, answer)))
            started = clock()
            guess = solver.advise(rows).suggest[0]
            if not solver.pulse.hurried:
                times.append((clock() - started) & _CLOCK_MASK)
    moves, total, slowest = len(times), sum(times), max(times, default=0)
    return {
        "moves": moves,
        "total_ms": total,
        "slowest_ms": slowest,
        "message": f"The solver made {moves} moves in {total} ms. The slowest took {slowest} ms.",
    }


def bench_games(pack: Pack) -> list[tuple[int, int]]:
    """Openers and answers, evenly spaced among the pack's answers so that any language has them."""
    count = 2 * _BENCH_GAMES
    spaced = [pack.word_at(pack.answer_count * i // count) for i in range(count)]
    return list(zip(spaced[:_BENCH_GAMES], spaced[_BENCH_GAMES:]))

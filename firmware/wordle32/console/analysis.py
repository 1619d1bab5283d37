"""The commands that put the solver to work outside a round: /list, /review, /suggest and /bench."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..rules import read_feedbacks, score
from .parsing import read_number, split_row
from .replies import add_advice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..alphabet import Alphabet
    from ..coach.review import Review
    from ..pack import Pack
    from ..rules import Row
    from .replies import Connection, Reply

_USUAL_COUNT = const(30)
_WORDS_A_LINE = const(10)
_COLUMNS = const("{:<3}{:<7}{:<7}{:>13}  {:>8}  {:<7}{:>8}  {:>5}  {:>4}")
_BENCH_GAMES = const(3)
_CLOCK_MASK = const(0x3FFFFFFF)  # a board's clock wraps


def do_list(connection: Connection, argument: str) -> Reply:
    """They are written as they are found, since there may be more than the heap could hold."""
    count = read_number(argument, 1, 65535) if argument else _USUAL_COUNT
    board, left, fitting = connection.player.words_left()
    state = connection.player.state
    spelled = (state.pack.alphabet.decode(word) for _, word in zip(range(count), fitting))
    reply: Reply = {"left": left, "words": spelled}
    reply["text"] = _word_lines(reply, count)
    if len(state.puzzle.boards) > 1:
        reply["board"], reply["message"] = board + 1, f"Board {board + 1}:"
    return reply


def _word_lines(reply: Reply, count: int) -> Iterator[str]:
    left, spelled = reply["left"], iter(reply["words"])
    for _ in range(0, min(left, count), _WORDS_A_LINE):
        yield " ".join([word for _, word in zip(range(_WORDS_A_LINE), spelled)])
    if left > count:
        yield f"...and {left - count} more. /list {left} shows them all."
    elif not left:
        yield "No word in this list fits."


def do_review(connection: Connection, argument: str) -> Reply:
    """With several boards, the argument picks the one to review as if it had been alone."""
    state = connection.player.state
    boards = len(state.puzzle.boards)
    board = read_number(argument, 1, boards) if argument else 1
    reply = review_reply(connection.player.review(board - 1), state.pack.alphabet)
    if boards > 1:
        reply["board"] = board
        reply["message"] = f"Board {board}, as if it were alone. /review N shows another."
    return reply


def review_reply(marks: Review, alphabet: Alphabet) -> Reply:
    from ..coach.review import spelled

    moves = [spelled(move, alphabet) for move in marks.moves]
    reply: Reply = {"moves": moves, "skill": marks.skill, "luck": marks.luck}
    reply["text"] = list(_review_table(reply)) if moves else ["No move has been marked yet."]
    return reply


def _review_table(reply: Reply) -> Iterator[str]:
    yield _COLUMNS.format(
        "", "guess", "marks", "words left", "expected", "solver", "expected", "skill", "luck"
    )
    for move in reply["moves"]:
        yield _COLUMNS.format(
            move["turn"],
            move["guess"],
            move["feedback"],
            f"{move['before']} > {move['after']}",
            f"{move['expected']:.2f}",
            move["best"],
            f"{move['best_expected']:.2f}",
            move["skill"],
            move["luck"],
        )
        yield "   " + move["remark"]
    yield f"Skill {reply['skill']}, luck {reply['luck']}, out of 99."


def do_suggest(connection: Connection, argument: str) -> Reply:
    player, parts = connection.player, argument.split()
    alphabet, strategy = player.state.pack.alphabet, player.state.strategy
    if "--strategy" in parts:
        at = parts.index("--strategy")
        strategy = "".join(parts[at + 1 : at + 2])
        del parts[at : at + 2]
        player.make_room("solver")
        from ..solver import STRATEGIES

        if strategy not in STRATEGIES:
            raise InputError("--strategy takes a name that /strategy lists.")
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
    advice = player.suggest(rows, len(entries) < len(parts), refused, strategy)
    return add_advice({}, advice, alphabet)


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

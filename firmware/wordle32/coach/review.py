"""Marks each move of a game for skill and luck, with a remark. docs/playing.md defines them."""

from __future__ import annotations

from collections import namedtuple

from ..compat import const
from ..errors import InputError
from ..kernels.guesses import log2
from ..rules import (
    GREEN,
    GREY,
    SOLVED,
    YELLOW,
    format_feedback,
    letter_at,
    letter_marks,
    letters_of,
    mark_at,
)
from ..solver.playout import LOSS, NO_BOUND
from ..solver.search import MAX_PLAYED_OUT, rank

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..alphabet import Alphabet
    from ..rules import Rows
    from ..solver import Solver

_TOP_SCORE = const(99)
_AMPLE_TURNS = const(7)
_GOOD_SKILL = const(90)
_LUCKY = const(80)
_UNLUCKY = const(20)

# `skill` and `luck` are the means of the moves', or None if it was stopped before the first.
Review = namedtuple("Review", ["moves", "skill", "luck"])
# `before` and `after` count the words that fitted. `expected` and `best_expected` are the guesses
# still needed, this one included, after `guess` and after `best`, in hundredths.
Move = namedtuple(
    "Move", "turn guess feedback before after best expected best_expected skill luck remark"
)


def review(solver: Solver, rows: Rows, hard: bool = False, given: int = 0) -> Review:
    """The first `given` rows were not the player's choice. Told to stop, it gives fewer moves."""
    if len(rows) <= given:
        raise InputError("There are no moves to review.")
    if SOLVED in [feedback for _, feedback in rows[:-1]]:
        raise InputError("A row follows the one that solved it.")
    if not solver.select(rows).left():
        raise InputError("The answer is not in this word list, so the moves cannot be judged.")
    moves = []
    for turn in range(given + 1, len(rows) + 1):
        solver.pulse.stage = f"Move {turn} of {len(rows)}"
        move = _mark(solver, rows[:turn], hard)
        if move is None:
            break
        moves.append(move)
    return Review(moves, _mean([m.skill for m in moves]), _mean([m.luck for m in moves]))


def spelled(move: Move, alphabet: Alphabet) -> dict[str, object]:
    """Its fields as they are given out: words and marks as text, and the expected in guesses."""
    return {
        "turn": move.turn,
        "guess": alphabet.decode(move.guess),
        "feedback": format_feedback(move.feedback),
        "before": move.before,
        "after": move.after,
        "best": alphabet.decode(move.best),
        "expected": move.expected / 100,
        "best_expected": move.best_expected / 100,
        "skill": move.skill,
        "luck": move.luck,
        "remark": move.remark,
    }


def _mean(scores: list[int]) -> int | None:
    return (2 * sum(scores) + len(scores)) // (2 * len(scores)) if scores else None


def _mark(solver: Solver, rows: Rows, hard: bool) -> Move | None:
    """The last of `rows`. None if told to stop, since half a search would give unfair marks."""
    earlier, (guess, feedback) = rows[:-1], rows[-1]
    before, _, (best, *_), _ = solver.advise(earlier, hard)
    if solver.pulse.must_stop():
        return None
    solver.load(earlier, hard)
    rank(solver.playout, always_the_pool=True)  # fills the pool that later guesses come from
    best_expected = _expected(solver, best)
    expected = best_expected if guess == best else _expected(solver, guess)
    if solver.pulse.must_stop():
        return None
    # A wasted guess costs one more than the best, which is a hundred hundredths.
    skill = min(max(_TOP_SCORE - (expected - best_expected), 0), _TOP_SCORE)
    luck = _luck(solver, guess, feedback)
    after = solver.select(rows).left()
    figures = len(rows), guess, feedback, before, after, best, expected, best_expected, skill, luck
    remark = _remark(solver.pack.alphabet, earlier, Move(*figures, remark=""))
    return Move(*figures, remark=remark)


def _expected(solver: Solver, guess: int) -> int:
    playout = solver.playout
    if playout.total > MAX_PLAYED_OUT:
        return _estimated(solver, guess)
    playout.gather()
    cost = playout.cost(playout.entry(guess), _AMPLE_TURNS, NO_BOUND)
    guesses = 2 * playout.weight - playout.heaviest + cost % LOSS + cost // LOSS
    return (200 * guesses + playout.weight) // (2 * playout.weight)


def _estimated(solver: Solver, guess: int) -> int:
    """For too many words to play out: a group of n takes about 2 - 1/n + log2(n)/9 guesses."""
    sizes = solver.candidates.group_sizes(solver.playout.tiers, guess)
    sizes[SOLVED] = 0
    # In hundredths, from a logarithm in 1024ths: 1024 * 9 / 100 is 92.
    later = sum(200 * n - 100 + n * log2(n) // 92 for n in sizes if n)
    return 100 + later // solver.playout.total


def _luck(solver: Solver, guess: int, feedback: int) -> int:
    """How often the answer would have left more to do than it did, with ties counting half."""
    candidates = solver.candidates
    weights = candidates.group_sizes(candidates.contenders(), guess, True)
    if not weights[feedback]:  # the answer is a word that the pack gives no chance
        weights = candidates.group_sizes(solver.pack.tiers, guess)
    total, own = sum(weights), weights[feedback]
    if feedback == SOLVED:
        same, worse = own, total - own
    else:
        weights[SOLVED] = 0
        same = sum(weight for weight in weights if weight == own)
        worse = sum(weight for weight in weights if weight > own)
    return (_TOP_SCORE * (2 * worse + same) + total) // (2 * total)


def _remark(alphabet: Alphabet, earlier: Rows, move: Move) -> str:
    """The most useful thing that can be said of a move."""
    best = alphabet.decode(move.best)
    if move.feedback == SOLVED:
        return "The only word left." if move.before == 1 else f"Found it among {move.before} words."
    if move.guess == move.best:
        return "The solver's own choice." + _on_luck(move)
    if move.guess in [word for word, _ in earlier]:
        return "This word had been played already."
    # A good probe may well ignore what is known, so only a move that cost something is faulted.
    if move.expected > move.best_expected:
        slip = _slip(alphabet, move.guess, earlier, move.skill >= _GOOD_SKILL)
        if slip:
            return slip
    if move.skill >= _GOOD_SKILL:
        return f"About as good as {best}." + _on_luck(move)
    if move.before == 1:
        return f"Only {best} was left."
    return f"The words left are better told apart by {best}." + _on_luck(move)


def _slip(alphabet: Alphabet, guess: int, earlier: Rows, is_minor: bool) -> str:
    """How the guess wasted a letter on something already known."""
    letters, known = letters_of(guess), letter_marks(earlier)
    for letter in letters:
        if known.get(letter) == GREY:
            return f"It reused {alphabet.letters[letter]}, which was already grey."
    for word, feedback in earlier:
        for i, letter in enumerate(letters):
            if mark_at(feedback, i) == YELLOW and letter_at(word, i) == letter:
                return f"It put {alphabet.letters[letter]} where it had already been yellow."
    for letter in letters:
        if not is_minor and letters.count(letter) > 1 and known.get(letter) != GREEN:
            return f"Repeating {alphabet.letters[letter]} tests fewer letters."
    return ""


def _on_luck(move: Move) -> str:
    if move.luck >= _LUCKY:
        return " A lucky result."
    return " An unlucky result." if move.luck <= _UNLUCKY else ""

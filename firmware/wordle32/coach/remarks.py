"""What a review says in words, of each move and of the whole game."""

from __future__ import annotations

from ..compat import const
from ..rules import GREEN, GREY, SOLVED, YELLOW, letter_marks, letters_of, marks_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypeAlias

    from ..alphabet import Alphabet
    from ..rules import Rows

    Move: TypeAlias = Any  # the review's, which imports this module

TOP_SCORE = const(99)
_GOOD_SKILL = const(90)
_LUCKY = const(80)
_UNLUCKY = const(20)
_NUMBERS = const(("a", "two", "three", "four", "five"))
# What one tile of each kind of slip is taken to waste, in the order that `_slips` gives them.
_COSTS = const((3, 2, 2, 1, 1))
_HABITS = const(("greens", "yellows", "greys", "yellows", "repeats"))  # that each is a case of


def on_move(alphabet: Alphabet, boards: Sequence[Rows], move: Move) -> str:
    """The most useful thing that can be said. `boards` are those in play, up to this move."""
    best, earlier, several = alphabet.decode(move.best), boards[0][:-1], len(boards) > 1
    if SOLVED in move.feedbacks and several:
        return "It solved a board" + ("." if move.skill >= _GOOD_SKILL else f"; {best} tells more.")
    if SOLVED in move.feedbacks:
        return "The only word left." if move.before == 1 else f"Found it among {move.before} words."
    if move.guess == move.best:
        return "The solver's own choice." + _on_luck(move)
    if move.guess in [word for word, _ in earlier]:
        return "This word had been played already."
    if move.before == 1:
        return f"Only {best} was left."
    if _risks_the_game(move):
        return f"It risked the game more than {best}." if move.skill else "It could not win."
    # A good probe may well ignore what is known, so only a move that cost something is faulted.
    if move.expected > move.best_expected and not several:
        kind, is_shared = _costliest_slip(move, earlier)
        if kind >= 0:
            slip = _named(alphabet, kind, _slips(move.guess, earlier)[kind])
            return f"{slip}; {best} tells more." if is_shared else slip + "."
    if move.skill >= _GOOD_SKILL:
        return f"About as good as {best}." + _on_luck(move)
    if several:
        return f"The boards together were better served by {best}." + _on_luck(move)
    return f"The words left are better told apart by {best}." + _on_luck(move)


def on_game(alphabet: Alphabet, moves: list[Move], unlisted: Sequence[int]) -> str:
    sentences = [
        f"{alphabet.decode(word)} is not in this word list, so it was counted as a likely word."
        for word in unlisted
    ]
    misses = [
        (-m.skill, m.expected - m.best_expected, -m.turn, m)
        for m in moves
        if SOLVED not in m.feedbacks
    ]
    if misses:
        _, cost, _, move = max(misses)
        if move.skill < _GOOD_SKILL:
            word = alphabet.decode(move.guess)
            harm = (
                "it risked the game" if _risks_the_game(move) else f"{cost / 100:.2f} more guesses"
            )
            sentences.append(f"The costliest move was {word}: {harm}.")
    return " ".join(sentences)


def drill_for(move: Move, earlier: Rows) -> str:
    """The one that trains what was wrong with a poor move on one board, if any does."""
    if move.skill >= _GOOD_SKILL or move.feedback == SOLVED:
        return ""
    kind, _ = _costliest_slip(move, earlier)
    return _HABITS[kind] if kind >= 0 else "family" * _risks_the_game(move)


def on_habit(alphabet: Alphabet, habit: str, guess: int, earlier: Rows) -> str:
    """What a guess would do wrong, in a drill of that habit; or nothing."""
    for kind, slipped in enumerate(_slips(guess, earlier)):
        if slipped and _HABITS[kind] == habit:
            return _named(alphabet, kind, slipped) + "."
    return ""


def _risks_the_game(move: Move) -> bool:
    """Whether its skill is less than the guesses that it cost would explain."""
    return bool(move.skill < min(TOP_SCORE - (move.expected - move.best_expected), _GOOD_SKILL))


def _costliest_slip(move: Move, earlier: Rows) -> tuple[int, bool]:
    """Its kind or -1, and whether the solver's choice makes it too: that counts in a poor move."""
    own, solvers = _slips(move.guess, earlier), _slips(move.best, earlier)
    is_poor = move.skill < _GOOD_SKILL
    kinds = range(len(_COSTS) if is_poor else len(_COSTS) - 1)  # a repeated letter is often right
    cost, _, kind = max((_COSTS[k] * (len(own[k]) - len(solvers[k])), -k, k) for k in kinds)
    if cost > 0:
        return kind, False
    cost, _, kind = max((_COSTS[k] * len(own[k]), -k, k) for k in kinds)
    return kind if cost and is_poor else -1, True


def _named(alphabet: Alphabet, kind: int, slipped: list[int]) -> str:
    letters = [alphabet.letters[letter] for letter in slipped]
    distinct = sorted(set(letters), key=letters.index)
    listed = ", ".join(distinct[:-1]) + (" and " if len(distinct) > 1 else "") + distinct[-1]
    number, plural = _NUMBERS[len(letters) - 1], "s" if len(letters) > 1 else ""
    return (
        f"It dropped {number} green{plural}, {listed}",
        f"It left out {number} yellow{plural}, {listed}",
        f"It reused {listed}, which {'were' if len(distinct) > 1 else 'was'} already grey",
        f"It put {listed} where {'they' if len(distinct) > 1 else 'it'} had already been yellow",
        f"Repeating {listed} tests fewer letters",
    )[kind]


def _slips(guess: int, earlier: Rows) -> tuple[list[int], ...]:
    """Its greens dropped, yellows left out, greys reused, yellows unmoved and letters repeated."""
    letters, known = letters_of(guess), letter_marks(earlier)
    greens, unmoved = {}, {}
    for word, feedback in earlier:
        for place, (letter, mark) in enumerate(zip(letters_of(word), marks_of(feedback))):
            if mark == GREEN and letters[place] != letter:
                greens[place] = letter
            elif mark == YELLOW and letters[place] == letter:
                unmoved[place] = letter
    return (
        [greens[place] for place in sorted(greens)],
        [letter for letter in sorted(known) if known[letter] == YELLOW and letter not in letters],
        [letter for letter in letters if known.get(letter) == GREY],
        [unmoved[place] for place in sorted(unmoved)],
        [x for at, x in enumerate(letters) if x in letters[:at] and known.get(x) != GREEN],
    )


def _on_luck(move: Move) -> str:
    if move.luck >= _LUCKY:
        return " A lucky result."
    return " An unlucky result." if move.luck <= _UNLUCKY else ""

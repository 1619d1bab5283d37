"""One plain remark on a move: the most useful thing that can be said of it."""

from __future__ import annotations

from ..compat import const
from ..puzzle import letter_marks
from ..rules import GREEN, GREY, SOLVED, WORD_LENGTH, YELLOW, letter_at, mark_at

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..alphabet import Alphabet
    from ..analysis.review import Move
    from ..rules import Rows

_GOOD_SKILL = const(90)
_LUCKY = const(80)
_UNLUCKY = const(20)


def remark(alphabet: Alphabet, rows: Rows, move: Move) -> str:
    """About the last of `rows`."""
    guess, feedback = rows[-1]
    best = alphabet.decode(move.best)
    if feedback == SOLVED:
        return "The only word left." if move.before == 1 else f"Found it among {move.before} words."
    if guess == move.best:
        return "The solver's own choice." + _on_luck(move)
    if guess in [word for word, _ in rows[:-1]]:
        return "This word had been played already."
    # A good probe may well ignore what is known, so only a move that cost something is faulted.
    if move.expected > move.best_expected:
        slip = _slip(alphabet, guess, rows[:-1], move.skill >= _GOOD_SKILL)
        if slip:
            return slip
    if move.skill >= _GOOD_SKILL:
        return f"About as good as {best}." + _on_luck(move)
    if move.before == 1:
        return f"Only {best} was left."
    return f"The words left are better told apart by {best}." + _on_luck(move)


def _slip(alphabet: Alphabet, guess: int, earlier: Rows, is_minor: bool) -> str:
    """How the guess wasted a letter on something already known."""
    letters = [letter_at(guess, i) for i in range(WORD_LENGTH)]
    known = letter_marks(earlier)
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

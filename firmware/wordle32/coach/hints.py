"""Help in the middle of a game: hints, and a warning of traps. All come from the rows alone."""

from __future__ import annotations

from collections import namedtuple

from ..compat import const
from ..rules import (
    GREEN,
    GREY,
    MAX_TURNS,
    WORD_LENGTH,
    feedback_of,
    is_solved,
    letter_at,
    letter_marks,
    letters_of,
    mark_at,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..rules import Rows
    from ..solver import Solver

_SAMPLE_SIZE = const(100)  # of the likeliest words, to weigh a letter by
_NO_WORD = const("No word in this list fits.")

# Steps 1 to 3 give how many words are left, a useful `letter`, and a good `guess`. Those two are
# strings, and empty in the other steps or if no word fits.
Hint = namedtuple("Hint", ["step", "text", "letter", "guess"])


def count_hint(solver: Solver, boards: Sequence[Rows], refused: Sequence[int]) -> Hint:
    sentences = []
    for number, rows in enumerate(boards, 1):
        if not is_solved(rows):
            candidates = solver.select(rows, refused)
            left, likely = candidates.left(), candidates.likely()
            sentences.append(
                (f"Board {number}: " if len(boards) > 1 else "")
                + (f"{left} words fit" if left != 1 else "1 word fits")
                + (f", {likely} likely." if likely < left else ".")
            )
    return Hint(1, " ".join(sentences), "", "")


def letter_hint(solver: Solver, rows: Rows, refused: Sequence[int]) -> Hint:
    """The untried letter that comes nearest to halving the likeliest words."""
    candidates, names = solver.select(rows, refused), solver.pack.alphabet.letters
    count = min(_SAMPLE_SIZE, candidates.likely() or candidates.left())
    # Spread over the words, because neighbours in a pack share their endings.
    stride = max(1, candidates.likely() // _SAMPLE_SIZE)
    words = [w for i, w in zip(range(count * stride), candidates.words()) if i % stride == 0]
    if not words:
        return Hint(2, _NO_WORD, "", "")
    tried = letter_marks(rows)
    holders: dict[int, int] = {}
    for word in words:
        for letter in set(letters_of(word)):
            if letter not in tried:
                holders[letter] = holders.get(letter, 0) + 1
    if holders:
        best = min((abs(2 * held - len(words)), letter) for letter, held in holders.items())[1]
        return Hint(2, f"Try a word with the letter {names[best]}.", names[best], "")
    # No new letter is left to find, so say where an old one might go.
    unknown = [i for i in range(WORD_LENGTH) if all(mark_at(f, i) != GREEN for _, f in rows)]
    place = unknown[0] if unknown else 0
    name = names[letter_at(words[0], place)]
    return Hint(2, f"You have found every letter. Try {name} in place {place + 1}.", name, "")


def guess_hint(solver: Solver, suggestions: list[int]) -> Hint:
    if not suggestions:
        return Hint(3, _NO_WORD, "", "")
    word = solver.pack.alphabet.decode(suggestions[0])
    return Hint(3, f"A good guess is {word}.", "", word)


def is_trap(solver: Solver, rows: Rows, word: int) -> bool:
    """Whether a hard-mode guess can lock the player into a family of words, such as -ight.

    That is so if four greens could leave more answers than turns, where the solver's move cannot.
    Openers are exempt: nearly any of them meets some family, and very seldom.
    """
    if not 0 < len(rows) < MAX_TURNS - 1 or not _risks_a_family(solver, rows, word):
        return False
    return not _risks_a_family(solver, rows, solver.suggest(rows, True)[0])


def _risks_a_family(solver: Solver, rows: Rows, word: int) -> bool:
    candidates = solver.select(rows)
    sizes = candidates.group_sizes(candidates.answers_stop, word)
    places, turns_after = range(WORD_LENGTH), MAX_TURNS - len(rows) - 1
    near_misses = [feedback_of(GREY if i == gap else GREEN for i in places) for gap in places]
    return any(sizes[feedback] > turns_after for feedback in near_misses)

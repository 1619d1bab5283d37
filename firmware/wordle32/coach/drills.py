"""Drills: games whose first row is given, and leads to a position that trips people up."""

from __future__ import annotations

from collections import namedtuple

from ..chance import draw, draw_answers
from ..compat import const
from ..errors import InputError
from ..rules import (
    GREEN,
    GREY,
    SOLVED,
    WORD_LENGTH,
    WORD_MASK,
    YELLOW,
    letters_of,
    marks_of,
    score,
    word_of,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..solver import Solver

_SAMPLE_SIZE = const(30)
_LARGE_FAMILY = const(6)
_SMALLEST_FAMILY = const(4)
_WORD_WORK = const(100)  # to look at one, in the units of `pulse`
_ENDING = word_of([0] + letters_of(WORD_MASK)[1:])  # masks all of a word but its first letter
# For each habit: a mark, how many of it the first row should have, and what to do.
_HABITS = {
    "greens": (GREEN, 2, "Keep each green in its place."),
    "yellows": (YELLOW, 3, "Use each yellow, in a place where it has not been."),
    "greys": (GREY, 5, "Leave out each letter that is already grey."),
    "repeats": (GREY, 4, "Try five different letters in each guess."),
}

Drill = namedtuple("Drill", ["name", "given", "answer", "text"])


def find_drill(solver: Solver, seed: int, name: str = "") -> Drill:
    """With no `name`: a family for an even seed, a doubled letter for an odd; or else the other."""
    sample = draw_answers(solver.pack, seed, min(_SAMPLE_SIZE, solver.pack.answer_count))
    if name in _HABITS:
        return _habit(name, sample)
    is_doubled = name == "double" if name else seed % 2
    first, second = (_doubled_letter, _family) if is_doubled else (_family, _doubled_letter)
    drill = first(solver, sample, seed) or second(solver, sample, seed)
    if drill is None:
        raise InputError("This word list has no rhyming family or doubled letter to drill.")
    return drill


def _habit(name: str, sample: list[int]) -> Drill:
    """A first row that invites it. The answer has no repeated letter, so it never needs one."""
    mark, count, text = _HABITS[name]
    plain = [word for word in sample if len(set(letters_of(word))) == WORD_LENGTH]
    if len(plain) < 2:
        raise InputError("This word list has too few answers for that drill.")
    misses = [abs(marks_of(score(word, plain[0])).count(mark) - count) for word in plain[1:]]
    given = plain[1 + misses.index(min(misses))]
    return Drill(name, given, plain[0], text + " A guess that does not is held back once.")


def _family(solver: Solver, sample: list[int], seed: int) -> Drill | None:
    """A first row with four greens, and several words to fill the gap."""
    families: dict[int, list[int]] = {word & _ENDING: [] for word in sample}
    for word in _answers(solver):
        if word & _ENDING in families:
            families[word & _ENDING].append(word)
    family: list[int] = []
    for word in sample:
        if len(family) < min(_LARGE_FAMILY, len(families[word & _ENDING])):
            family = families[word & _ENDING]
    if len(family) < _SMALLEST_FAMILY:
        return None
    given = family.pop(draw(seed, -1) % len(family))
    answer = family[draw(seed, -2) % len(family)]
    text = "Many words end like this. Test several first letters in one guess."
    return Drill("family", given, answer, text)


def _doubled_letter(solver: Solver, sample: list[int], seed: int) -> Drill | None:
    """A first row that finds the doubled letter once, and as many of the others as can be."""
    doubled = [word for word in sample if len(set(letters_of(word))) == WORD_LENGTH - 1]
    if not doubled:
        return None
    answer = doubled[draw(seed, -1) % len(doubled)]
    lit = bytes(WORD_LENGTH - marks_of(feedback).count(GREY) for feedback in range(SOLVED + 1))
    given, most_found = None, 1
    for word in _answers(solver):
        found = lit[score(word, answer)]
        if found > most_found and len(set(letters_of(word))) == WORD_LENGTH:
            given, most_found = word, found
            if found == WORD_LENGTH - 1:
                break
    text = "When no new letter seems to fit, an old one may be there twice."
    return None if given is None else Drill("double", given, answer, text)


def _answers(solver: Solver) -> Iterator[int]:
    for tier in solver.pack.tiers:
        for word in solver.pack.words(tier) if tier.answers else ():
            solver.pulse.beat(_WORD_WORK)
            yield word

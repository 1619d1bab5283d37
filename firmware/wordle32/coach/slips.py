"""Mistyped rows: the one-tile changes that would leave a likely word, and how a row is changed."""

from __future__ import annotations

from collections import namedtuple

from ..compat import const
from ..errors import InputError
from ..kernels import clear
from ..kernels.tallies import tally_feedbacks
from ..rules import SOLVED, WORD_MASK, feedback_of, fits, is_solved, marks_of, score_all
from ..solver.buffers import FEEDBACKS, SIZES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import TypeAlias

    from ..rules import Rows
    from ..solver.candidates import Candidates

    Steps: TypeAlias = list[tuple[int, list[int]]]  # a round's

_MOST_OFFERED = const(5)
_MOST_NAMED = const(3)
_SLIP_ODDS = const(32)  # against one given tile being wrong in one given way

# `board`, `row` and `tile` count from 1. With `feedback` for its `guess` in that row, `likely`
# words fit, past answers included, of which `words` are the likeliest. `is_likelier` sets that
# beside the rows as they are. `steps` is the whole round as mended, if there is one.
Slip = namedtuple("Slip", "board row tile guess feedback likely words is_likelier steps")


def find_slips(
    candidates: Candidates, boards: Sequence[Rows], board: int, steps: Steps
) -> list[Slip]:
    """Likeliest first, for the board whose `candidates` these are, if those call for any."""
    rows = list(boards[board])
    if candidates.likely() or candidates.counts[candidates.familiar_stop - 1]:
        return []
    as_typed = sum(n * weight for n, weight in zip(candidates.counts, candidates.weights))
    slips = []
    for lightness, _, at, tile, feedback in sorted(_changes(candidates, rows))[:_MOST_OFFERED]:
        guess = rows[at][0]
        likely, words = _likely_words(candidates, rows[:at] + [(guess, feedback)] + rows[at + 1 :])
        mended = None
        if steps:
            in_play = [(n, other) for n, other in enumerate(boards) if len(other) > at]
            feedbacks = [feedback if n == board else other[at][1] for n, other in in_play]
            mended = with_row_changed(steps, at + 1, guess, feedbacks)
        place = board + 1, at + 1, tile + 1, guess, feedback
        slips.append(Slip(*place + (likely, words, -lightness > _SLIP_ODDS * as_typed, mended)))
    return slips


def with_row_changed(steps: Steps, row: int, word: int | None, feedbacks: list[int]) -> Steps:
    """`row` counts from 1, and passes over refused words. What is not given stays as it is."""
    places = [at for at, (_, marks) in enumerate(steps) if marks]
    if not 0 < row <= len(places):
        raise InputError(f"There is no row {row}.")
    at = places[row - 1]
    old_word, old = steps[at]
    feedbacks = feedbacks or old
    if len(feedbacks) != len(old):
        raise InputError("A row has one feedback for each board that it was played on.")
    if row < len(places) and [f == SOLVED for f in old] != [f == SOLVED for f in feedbacks]:
        raise InputError(f"Later rows depend on whether row {row} solved it. Undo those first.")
    return steps[:at] + [(old_word if word is None else word, feedbacks)] + steps[at + 1 :]


def _changes(candidates: Candidates, rows: list[tuple[int, int]]) -> Iterator[tuple[int, ...]]:
    """Each with the weight that it leaves, in a form that sorts the likeliest first."""
    for at, (guess, typed) in enumerate(rows):
        if typed == SOLVED:
            continue
        weights = _weights(candidates, rows[:at] + rows[at + 1 :], guess)
        for tile, was in enumerate(marks_of(typed)):
            for mark in range(3):
                marks = marks_of(typed)
                marks[tile] = mark
                feedback = feedback_of(marks)
                if mark != was and weights[feedback] and (feedback < SOLVED or at == len(rows) - 1):
                    # Of equals, grey for green is the harder slip to make.
                    yield -weights[feedback], abs(mark - was), at, tile, feedback


def _weights(candidates: Candidates, rows: Rows, guess: int) -> Sequence[int]:
    """By the feedback that they give `guess`, of the likely words that fit `rows`."""
    sizes, block = clear(SIZES), candidates.pack.block
    for count in _likely_runs(candidates, rows):
        score_all(guess, block, 0, count, FEEDBACKS)
        tally_feedbacks(sizes, FEEDBACKS, block, count, candidates.weights)
    return sizes


def _likely_words(candidates: Candidates, rows: Rows) -> tuple[int, list[int]]:
    """How many fit, and the likeliest."""
    total = 0
    first: list[int] = []
    for count in _likely_runs(candidates, rows):
        total += count
        first = sorted(first + list(candidates.pack.block[:count]))[:_MOST_NAMED]
    return total, [entry & WORD_MASK for entry in first]


def _likely_runs(candidates: Candidates, rows: Rows) -> Iterator[int]:
    """Like `Candidates.runs`, for any rows. A solved row's word is likely, listed or not."""
    pack = candidates.pack
    if is_solved(rows):
        pack.block[0] = rows[-1][0]
        if fits(rows[-1][0], rows):
            yield 1
        return
    for tier in pack.tiers:
        for block in tier.blocks if tier.answers else ():
            if count := candidates.sift(block, rows):
                yield count

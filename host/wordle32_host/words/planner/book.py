"""Choose which of a plan's moves are worth their bytes in the pack."""

import heapq
from itertools import count

from wordle32.rules import MAX_TURNS
from wordle32_host.words.planner.kernels import GUESS
from wordle32_host.words.planner.search import UNBOUNDED, Game, Line, Position, Search, Width
from wordle32_host.words.wordlist import BookMove

MAX_BYTES = 3000
"""For each of a pack's two books."""
BYTES_PER_MOVE = 3
BYTES_FOR_REPLIES = 3


def make_book(game: Game, start: Position, line: Line) -> BookMove:
    """Store the opener, then the likeliest positions first, until the book is full."""
    order = count()
    waiting: list[tuple[int, int, Position, Line, int, dict[int, BookMove]]] = []

    def store(position: Position, line: Line) -> BookMove:
        replies: dict[int, BookMove] = {}
        for feedback, outcome in game.outcomes(position, line.guess).items():
            if len(outcome.candidates) < 3 or outcome.turns < 2:
                continue
            reply = line.replies.get(feedback) or _settle(game, outcome)
            if reply and _belongs_in_book(game, outcome, reply):
                entry = -game.weight(outcome), next(order), outcome, reply, feedback, replies
                heapq.heappush(waiting, entry)
        return BookMove(game.lexicon.words[line.guess], replies)

    book = store(start, line)
    size = BYTES_PER_MOVE
    while waiting and size + BYTES_PER_MOVE + BYTES_FOR_REPLIES <= MAX_BYTES:
        *_, position, reply, feedback, siblings = heapq.heappop(waiting)
        size += BYTES_PER_MOVE + (0 if siblings else BYTES_FOR_REPLIES)
        siblings[feedback] = store(position, reply)
    return book


def _settle(game: Game, position: Position) -> Line | None:
    """Find the move that the plan left out: a candidate, at two guesses a word or less."""
    count = len(position.candidates)
    bound = 2 * GUESS * game.weight(position) + 1
    return Search(game, Width(count, count), UNBOUNDED).solve(
        position._replace(pool=position.pool[:0]), bound
    )


def _belongs_in_book(game: Game, position: Position, line: Line) -> bool:
    if line.cost == game.ideal_cost(position):
        return False  # The board finds such a move at once.
    # A plan made on a sample knows the large groups well enough, but not the words in small ones.
    return position.turns == MAX_TURNS - 1 or not game.lexicon.is_sample

"""Choose which of a plan's moves are worth their bytes in the pack."""

import heapq
from itertools import count

from wordle32.rules import MAX_TURNS
from wordle32_host.words.planner.kernels import GUESS
from wordle32_host.words.planner.search import UNBOUNDED, Game, Line, Position, Search, Width
from wordle32_host.words.wordlist import FURTHER_BOOK_BYTES, OWN_BOOK_BYTES, BookMove

BYTES_PER_MOVE = 3
BYTES_FOR_REPLIES = 3


def make_book(game: Game, start: Position, line: Line, is_own: bool) -> BookMove:
    """Store the opener, then the most urgent positions first, until the book is full."""
    room = OWN_BOOK_BYTES if is_own else FURTHER_BOOK_BYTES
    # Past the second guess of normal mode, the board's search is quick and as good as the weights.
    is_short = game.lexicon.is_graded and not (is_own or game.hard)
    fewest_turns = MAX_TURNS - 1 if is_short else 2
    order = count()
    waiting: list[tuple[tuple[bool, int], int, Position, Line, int, dict[int, BookMove]]] = []

    def store(position: Position, line: Line) -> BookMove:
        replies: dict[int, BookMove] = {}
        for feedback, outcome in game.outcomes(position, line.guess).items():
            if len(outcome.candidates) < 3 or outcome.turns < fewest_turns:
                continue
            if outcome.candidates[0] >= game.lexicon.familiar:
                continue  # The board searches before it takes a rare word from a book.
            reply = line.replies.get(feedback) or _settle(game, outcome)
            if reply and _belongs_in_book(game, outcome, reply):
                place = not _is_urgent(game, outcome), -game.weight(outcome)
                heapq.heappush(waiting, (place, next(order), outcome, reply, feedback, replies))
        return BookMove(game.lexicon.words[line.guess], replies)

    book = store(start, line)
    size = BYTES_PER_MOVE
    while waiting and size + BYTES_PER_MOVE + BYTES_FOR_REPLIES <= room:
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


def _is_urgent(game: Game, position: Position) -> bool:
    """Whether a poor move could lose a familiar word, or the board would be slow to find one."""
    familiar = int((position.candidates < game.lexicon.familiar).sum())
    return game.lexicon.is_graded and (familiar > position.turns or position.turns == MAX_TURNS - 1)


def _belongs_in_book(game: Game, position: Position, line: Line) -> bool:
    if line.cost == game.ideal_cost(position):
        return False  # The board finds such a move at once.
    # A plan made on a sample knows the large groups well enough, but not the words in small ones.
    return position.turns == MAX_TURNS - 1 or not game.lexicon.is_sample

"""The kinds of game; a practice game; and a solver round, for a game that is played elsewhere."""

from __future__ import annotations

from collections import namedtuple

from .compat import const, copy
from .errors import RefusedError
from .rules import MAX_TURNS, check_hard_mode, is_solved, score

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    from .alphabet import Alphabet
    from .coach.slips import Slip
    from .pack import Pack
    from .rules import Row
    from .solver import Advice

    # A word and its feedback on each open board. No feedback: the game refused the word.
    Step: TypeAlias = tuple[int, list[int]]

# `origin`    where the answer comes from: a "seed", a "date", a "drill", a "friend", or a
#             "dodge" of each guess
# `given`     the rows that are played for the player
# `classic`   Wordle's own rules: it has a hard mode and, unless a friend set it, a streak
# `has_round` it can be played elsewhere, with the solver's help
Kind = namedtuple("Kind", "name boards turns origin given classic has_round")
# A kind is saved as its index here, so add only at the end. One that is not classic has two counts
# of its own in the saved statistics, so it also takes a new version of storage's game record.
KINDS = (
    Kind("wordle", 1, MAX_TURNS, "seed", 0, True, True),
    Kind("daily", 1, MAX_TURNS, "date", 0, True, False),
    Kind("drill", 1, MAX_TURNS, "drill", 1, False, False),
    Kind("absurdle", 1, 12, "dodge", 0, False, True),
    Kind("dordle", 2, 7, "seed", 0, False, True),
    Kind("quordle", 4, 9, "seed", 0, False, True),
    Kind("secret", 1, MAX_TURNS, "friend", 0, True, False),
)
WORDLE, DAILY, SECRET = KINDS[0], KINDS[1], KINDS[6]
# The habits that a drill can train, by holding back a guess that shows one. Saved as the index.
HABITS = const(("", "greens", "yellows", "greys", "repeats"))


def kind_named(name: str) -> Kind:
    """Any other name than the table's is a game by Wordle's rules."""
    for kind in KINDS:
        if kind.name == name:
            return kind
    return WORDLE


class Puzzle:
    """What a game and a round have in common: boards of rows, and a turn limit."""

    solving = False
    refused: Sequence[int] = ()

    def __init__(self, kind: str) -> None:
        self.kind, self.rules = kind, kind_named(kind)
        self.turn_limit: int = self.rules.turns
        self.guesses: list[int] = []
        self.boards: list[list[Row]] = [[] for _ in range(self.rules.boards)]
        self.hint_step = 0  # hints given since the last guess

    @property
    def state(self) -> str:
        if not self.open_boards():
            return "won"
        return "lost" if self.is_lost() else "playing"

    def is_over(self) -> bool:
        return self.state != "playing"

    def is_lost(self) -> bool:
        return False

    def is_won_in_time(self) -> bool:
        """A round may go on past the last turn."""
        return self.state == "won" and len(self.guesses) <= self.turn_limit

    def open_boards(self) -> list[int]:
        """The indexes of the boards that are not solved yet."""
        return [i for i, rows in enumerate(self.boards) if not is_solved(rows)]

    def add(self, word: int, feedbacks: list[int]) -> None:
        """Record a guess, with one feedback for each open board."""
        for board, feedback in zip(self.open_boards(), feedbacks):
            self.boards[board].append((word, feedback))
        self.guesses.append(word)
        self.hint_step = 0


class Game(Puzzle):
    """A practice game: it holds the answers and scores the guesses."""

    def __init__(self, kind: str, answers: list[int], number: int = 0) -> None:
        super().__init__(kind)
        # Absurdle's answer is any word that fits its rows so far, and changes as it dodges.
        self.answers = answers
        self.number = number  # the seed, or a daily game's date as YYYYMMDD
        self.hinted = False
        self.given_up = False
        self.habit = ""  # that a drill trains

    def check_playing(self) -> None:
        if self.is_over():
            raise RefusedError("This game is over.", "game over")

    def check(self, word: int, pack: Pack, hard: bool, insist: bool) -> None:
        """Refuse a guess that may not be played. To `insist` allows a word that the pack lacks."""
        self.check_playing()
        # The answer is always accepted: the pack may have been replaced since it was drawn.
        if not (insist or word in self.answers or pack.find(word) >= 0):
            text = pack.alphabet.decode(word)
            raise RefusedError(f"{text} is not in the word list.", "unknown word", text)
        if hard:
            check_hard_mode(word, self.boards[0], pack.alphabet.letters)

    def guess(self, word: int) -> None:
        self.add(word, [score(word, self.answers[board]) for board in self.open_boards()])

    def copy(self) -> Game:
        game = copy(self)
        game.guesses, game.boards = list(self.guesses), [list(rows) for rows in self.boards]
        return game

    def has_begun(self) -> bool:
        return bool(len(self.guesses) > self.rules.given)

    def is_lost(self) -> bool:
        return self.given_up or len(self.guesses) >= self.turn_limit

    def outcome(self, alphabet: Alphabet) -> str:
        """How it ended, for a game that is over."""
        missed = [alphabet.decode(self.answers[board]) for board in self.open_boards()]
        if not missed:
            return f"You won in {len(self.guesses)}!"
        return ("The words were " if len(missed) > 1 else "The word was ") + ", ".join(missed) + "."


class Round(Puzzle):
    """A solver round: the player reports the rows. Each change gives a new round."""

    solving = True

    def __init__(self, kind: str, steps: list[Step]) -> None:
        super().__init__(kind)
        self.steps = steps
        for word, feedbacks in steps:
            if feedbacks:
                self.add(word, feedbacks)
        self.refused = [word for word, _ in steps if word not in self.guesses]
        self.pending: int | None = None  # a word that waits for its feedback
        # These six take a search, and are not saved.
        self.advice: Advice | None = None
        self.hurried = False  # so another search might advise otherwise
        self.counts: list[tuple[int, int]] = []  # the words left and likely, on each board
        self.past: list[int] = []  # those of the possible words that have been answers
        self.is_rare = False  # the first suggestion, which is offered to save the game
        self.slips: list[Slip] = []  # if no likely word fits
        # A pasted share grid: its feedback so far, how many rows it has, and its hard-mode star.
        self.grid: list[int] = []
        self.grid_rows = 0
        self.grid_hard = False
        self.date = 0  # of its last row, if that was known
        self.replaced: Round | None = None  # the unfinished one before it, until this has a row
        self.is_entered = False  # in the history, which no later change to it alters

    def with_steps(self, steps: list[Step]) -> Round:
        other = Round(self.kind, steps)
        other.grid, other.grid_rows, other.grid_hard = self.grid, self.grid_rows, self.grid_hard
        other.date, other.is_entered = self.date, self.is_entered
        return other

    def answer(self) -> int | None:
        """Of a solved round by Wordle's own rules. Other games have other past answers."""
        return self.guesses[-1] if self.rules.classic and self.is_over() else None

    def awaits_entry(self) -> bool:
        """It is finished, but its rows can still be mended, so the history does not have it yet."""
        return not self.is_entered and (self.is_over() or len(self.guesses) >= self.turn_limit)

    def awaits_grid_rows(self) -> bool:
        return not self.guesses and len(self.grid) < self.grid_rows

"""The move that the player is putting together: its letters and, for the solver, its colours."""

from __future__ import annotations

from ..compat import const
from ..game import Round
from ..rules import (
    GREEN,
    GREY,
    MAX_TURNS,
    WORD_LENGTH,
    feedback_of,
    letter_at,
    letter_marks,
    letters_of,
    mark_at,
    word_of,
)
from .devices import BACK, CHOOSE, DELETE, ENTER, FIRST_ITEM, FIRST_TILE, MENU, NEXT, PREVIOUS
from .styles import KEY, NEW, OPEN_MENU, PLAY_IT, REVIEW, RUB_OUT, STATS, TURN_PAGE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from ..coach.slips import Slip
    from ..game import Game
    from ..rules import Row
    from ..solver import Advice
    from ..state import State
    from .devices import Event
    from .speller import Speller

_MARK_KEYS = const("012")  # as on the serial line


class Play:
    puzzle: Game | Round
    advice: Advice | None

    def __init__(
        self, state: State, capitals: list[str], most_boards: int, has_letter_keys: bool
    ) -> None:
        """`capitals` show the pack's letters. `most_boards` fit on the screen together."""
        self.pack, self.capitals = state.pack, capitals
        self._most_boards, self._has_letter_keys = most_boards, has_letter_keys
        self.key_rows: list[bytes] = []  # kept for play_view
        self._speller: Speller | None = None  # only a wheel needs one
        self.position: tuple[object, ...] = ()  # all that the state has to show
        self.letters = b""
        self.marks: list[int] = []  # five for each open board, once a solver's word is whole
        self.cursor = 0  # in `marks`
        self.wheel: list[int | str] = []
        self.at = 0  # in `wheel`
        self.continuing = 0  # how many at the wheel's start lead to a word
        self.page = 0
        self.known = bytearray()  # each letter's best mark on this page, or the style KEY
        self.fixing = 0  # the played row that is being changed, from 1
        # While one is: the draft from before, and its word and marks if a conflict refused them.
        self.aside: tuple[Any, ...] = ()
        self.conflict: list[Slip] | None = None  # the ways out, once one has refused this row
        self._offered = False
        self.follow(state)

    def follow(self, state: State) -> bool:
        """Start afresh if the game or the round has moved on, and say whether it has."""
        puzzle = state.puzzle
        if isinstance(puzzle, Round):
            which, advice, pending = None, puzzle.advice, puzzle.pending
        else:
            which, advice, pending = (puzzle.kind, puzzle.number), None, None
        settings = state.pack_name, state.hard, state.contrast, state.vocabulary, state.seen
        position = which, puzzle.boards, puzzle.state, advice, pending, settings
        if position == self.position:
            return False
        if which is None or (which,) != self.position[:1]:
            self.page = 0
        self.puzzle, self.advice, self.aside = puzzle, advice, ()
        suggested = advice.suggest[0] if advice and advice.suggest else None
        self.begin_row(0, suggested if pending is None else pending)
        self.position = position  # last, so that a failure is made good next time
        return True

    def begin_row(self, fixing: int, word: int | None) -> None:
        self.fixing, self.conflict = fixing, None
        self._share_out_boards()
        self.offer(word)

    def draft(self) -> tuple[Any, ...]:
        """What the player has put in, as plain values for `take_up`."""
        move = self.letters, self._offered, self.marks, self.cursor, self.page
        mending = self.fixing, self.aside, self.conflict
        return self.position, move, (self.wheel, self.at, self.continuing), mending

    def take_up(self, draft: tuple[Any, ...]) -> bool:
        """False if the game or the round has moved on since."""
        if draft[0] != self.position:
            return False
        self.fixing, self.aside, self.conflict = draft[3]
        self._share_out_boards()
        self.letters, self._offered, self.marks, self.cursor, self.page = draft[1]
        self.wheel, self.at, self.continuing = draft[2]
        self._learn_letters()
        return True

    def awaits_advice(self) -> bool:
        """A start never searches, so a round that was saved waits for the first press."""
        return self.puzzle.solving and not (self.advice or self.over or self.fixing)

    def boards(self) -> range:
        """Those on the page."""
        return range(self.page * self.per_page, (self.page + 1) * self.per_page)

    def visible_rows(self, mono: bool) -> range:
        """The rows that are drawn. Where not all fit, the early ones scroll away."""
        puzzle = self.puzzle
        count = puzzle.turn_limit if self.per_page > 1 else MAX_TURNS
        needed = self.turn + 1
        if self.over:
            needed = max(len(puzzle.boards[board]) for board in self.boards())
        elif puzzle.solving and mono:
            needed += 1  # room for the line under the tile whose colour is being set
        first = max(0, needed - count)
        return range(first, first + count)

    def word(self) -> int:
        return word_of(self.letters)

    def feedbacks(self) -> list[int]:
        starts = range(0, len(self.marks), WORD_LENGTH)
        return [feedback_of(self.marks[start : start + WORD_LENGTH]) for start in starts]

    def labels(self, word: int) -> list[str]:
        return [self.capitals[letter] for letter in letters_of(word)]

    def spelled(self, word: int) -> str:
        return "".join(self.labels(word))

    def suggestion(self, word: int) -> str:
        """A star marks one that could be the answer, unless it has been one already."""
        if isinstance(self.puzzle, Round) and word in self.puzzle.past:
            return self.spelled(word) + "~"
        return self.spelled(word) + ("*" if self.advice and word in self.advice.possible else "")

    def offer(self, word: int | None) -> None:
        """Fill in a word, which the first letter typed replaces."""
        self._spell(b"" if word is None else bytes(letters_of(word)))
        self._offered = word is not None

    def handle(self, event: Event) -> str | None:
        """Returns the choice that was made, if it is one for the caller to carry out."""
        if event == MENU:
            return OPEN_MENU
        if isinstance(event, int) and event >= FIRST_TILE:
            return self._touch(event)
        if self.marks:
            return self._handle_colours(event)
        if isinstance(event, str):
            self._type(event)
        elif event in (NEXT, PREVIOUS):
            if self.wheel:
                self.at = (self.at + (1 if event == NEXT else -1)) % len(self.wheel)
            else:
                self._spell(self.letters, with_wheel=True)
        elif event == BACK and self.at:
            self.at = 0  # one button cannot turn the wheel backwards
        elif event == BACK and not self.letters:
            return OPEN_MENU
        elif event in (BACK, DELETE):
            self._choose(RUB_OUT)
        elif self.wheel:
            return self._choose(self.wheel[self.at])
        elif event == ENTER:
            return PLAY_IT
        return None

    def think_ahead(self) -> None:
        """Use an idle moment to get ready the wheel that choosing would bring."""
        choice = self.wheel[self.at] if self.wheel else None
        if self._speller and isinstance(choice, int) and len(self.letters) < WORD_LENGTH - 1:
            self._speller.prepare(self.letters + bytes((choice,)))

    def _share_out_boards(self) -> None:
        """Into pages, and turn to one that has an unsolved board."""
        puzzle = self.puzzle
        self.turn = self.fixing - 1 if self.fixing else len(puzzle.guesses)  # the row in hand
        self.over = puzzle.is_over() and not self.fixing
        had_row = [board for board, rows in enumerate(puzzle.boards) if len(rows) > self.turn]
        self.open_boards = had_row or puzzle.open_boards()
        self.per_page = 1 if puzzle.solving else min(len(puzzle.boards), self._most_boards)
        self.pages = len(puzzle.boards) // self.per_page
        if self.open_boards and not any(board in self.open_boards for board in self.boards()):
            self.page = self.open_boards[0] // self.per_page
        self._learn_letters()

    def _spell(self, letters: bytes, with_wheel: bool = False) -> None:
        self.letters, self._offered = letters, False
        self.marks, self.cursor, self.wheel, self.at = [], 0, [], 0
        if self.over:
            self.wheel.extend((NEW, STATS, REVIEW) + (TURN_PAGE,) * (self.pages > 1))
        elif len(letters) == WORD_LENGTH and self.puzzle.solving:
            for board in self.open_boards:
                self.marks += [self._mark_so_far(board, i) for i in range(WORD_LENGTH)]
            self._move_cursor(0)
        elif with_wheel or not self._has_letter_keys:
            self.wheel = self._choices()

    def _choose(self, choice: int | str) -> str | None:
        if isinstance(choice, int):
            if len(self.letters) < WORD_LENGTH or self._offered:
                self._spell((b"" if self._offered else self.letters) + bytes((choice,)))
        elif choice == RUB_OUT:
            self._spell(self.letters[:-1])
        elif choice == TURN_PAGE:
            self._turn_page()
        else:
            return choice
        return None

    def _touch(self, event: int) -> str | None:
        if event < FIRST_ITEM:
            self._change_mark(event - FIRST_TILE, 1)
        elif self.over:
            return self._choose(self.wheel[event - FIRST_ITEM])
        elif self.fixing:
            self.take_up(self.aside[0])
        elif self.advice:
            self.offer(self.advice.suggest[event - FIRST_ITEM])
        return None

    def _type(self, character: str) -> None:
        letter = self.pack.alphabet.letters.find(character)
        if letter >= 0 and not self.over:
            self._choose(letter)
        elif character == " ":
            self._turn_page()

    def _turn_page(self) -> None:
        self.page = (self.page + 1) % self.pages
        self._learn_letters()
        if self.wheel and not self.over:
            self._spell(self.letters, with_wheel=True)

    def _handle_colours(self, event: Event) -> str | None:
        position = self.cursor % WORD_LENGTH
        if event in (NEXT, PREVIOUS, " "):
            self._change_mark(position, -1 if event == PREVIOUS else 1)
        elif isinstance(event, str):
            if event in _MARK_KEYS:
                self.marks[self.cursor] = _MARK_KEYS.index(event)
                self._move_cursor(self.cursor + (position < WORD_LENGTH - 1))
            else:
                self._type(event)
        elif event in (CHOOSE, ENTER):
            after = self.cursor + (1 if event == CHOOSE else WORD_LENGTH - position)
            self._move_cursor(after % len(self.marks))  # to the start, in case the row is refused
            if after == len(self.marks):
                return PLAY_IT
        elif self.cursor:
            self._move_cursor(self.cursor - 1)
        else:
            return self._choose(RUB_OUT if event == DELETE else OPEN_MENU)
        return None

    def _change_mark(self, position: int, step: int) -> None:
        """Recolour a tile of the board whose colours are being set."""
        index = self.cursor - self.cursor % WORD_LENGTH + position
        self.marks[index] = (self.marks[index] + step) % 3

    def _move_cursor(self, cursor: int) -> None:
        self.cursor, board = cursor, self.open_boards[cursor // WORD_LENGTH]
        if board != self.page:
            self.page = board
            self._learn_letters()

    def _choices(self) -> list[int | str]:
        """Letters that lead to a word come first. The others are for a word the pack lacks."""
        position = len(self.letters)
        if position == WORD_LENGTH:
            return [PLAY_IT, RUB_OUT, OPEN_MENU]
        if self._speller is None:
            from .speller import Speller

            self._speller = Speller(self.pack)
        rows = self._open_rows()
        wheel: list[int | str] = list(self._speller.best_first(self.letters, rows, self.known))
        self.continuing = len(wheel)
        others = [letter for letter in range(len(self.capitals)) if letter not in wheel]
        if position:
            wheel.append(RUB_OUT)
        elif self.pages > 1 and not self.puzzle.solving:
            wheel.insert(0, TURN_PAGE)
            self.continuing += 1
        wheel.extend(others)
        return wheel

    def _open_rows(self) -> list[Row]:
        """Those of the unsolved boards on the page."""
        boards = [board for board in self.boards() if board in self.open_boards]
        return [row for board in boards for row in self.puzzle.boards[board]]

    def _mark_so_far(self, board: int, position: int) -> int:
        """A letter that was green in this place before starts out green."""
        if self.fixing:
            return mark_at(self.puzzle.boards[board][self.turn][1], position)
        for word, feedback in self.puzzle.boards[board]:
            if letter_at(word, position) == self.letters[position]:
                return GREEN if mark_at(feedback, position) == GREEN else GREY
        return GREY

    def _learn_letters(self) -> None:
        marks = letter_marks(self._open_rows())
        self.known = bytearray(marks.get(letter, KEY) for letter in range(len(self.capitals)))

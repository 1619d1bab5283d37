"""The row that the player is putting together for the solver: a word, and then its colours."""

from __future__ import annotations

from ..compat import const
from ..rules import GREEN, GREY, WORD_LENGTH, YELLOW, feedback_of, letters_of, mark_at
from .devices import CHOOSE, DELETE, ENTER, FIRST_ITEM, FIRST_ROW, FIRST_TILE, NEXT, PREVIOUS
from .play import Play
from .styles import OPEN_MENU, PLAY_IT, RUB_OUT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..game import Round
    from .devices import Event

_MARK_KEYS = const("012")  # as on the serial line


class RoundPlay(Play):
    puzzle: Round
    drafted = Play.drafted + " marks cursor typed fixing aside conflict _before _is_meant"

    def begin_row(self, fixing: int = 0) -> None:
        """With the solver's suggestion, or else with the played row that is to be fixed."""
        round_, advice = self.puzzle, self.advice
        self.fixing, self.conflict, self.marks = fixing, None, []
        self.typed = 0  # colours of the board in hand, by their keys, one after another
        self._before: tuple[bytes, list[int]] = b"", []  # the last whole word, and its colours
        self._is_meant = bool(fixing)  # the colours are the player's, and not just the first guess
        super().begin_row()
        if fixing:
            self.offer(round_.guesses[fixing - 1])
        elif round_.pending is not None:
            self.offer(round_.pending)
        elif advice and advice.suggest:
            self.offer(advice.suggest[0])

    def fix_row(self, row: int) -> None:
        self.aside = self.draft(), (self.word(), self.marks) if self._has_colours() else None
        self.begin_row(row)

    def bring_back(self, word: int, marks: list[int]) -> bool:
        """A row that was undone or set aside. False if it no longer has a place."""
        if self.over or len(marks) not in (0, WORD_LENGTH * len(self.open_boards)):
            return False
        self.offer(word)
        if marks:
            self.marks = marks
            self._mean_it()
        return True

    def mark_solved(self) -> bool:
        """The board in hand. True if it was the last, so that the row is ready."""
        start = self.cursor - self.cursor % WORD_LENGTH
        self.marks[start : start + WORD_LENGTH] = [GREEN] * WORD_LENGTH
        return self._advance(start + WORD_LENGTH) is not None

    def feedbacks(self) -> list[int]:
        starts = range(0, len(self.marks), WORD_LENGTH)
        return [feedback_of(self.marks[start : start + WORD_LENGTH]) for start in starts]

    def board_in_hand(self) -> int:
        return self.open_boards[self.cursor // WORD_LENGTH]

    def suggestion(self, word: int) -> str:
        """A star marks one that could be the answer, unless it has been one already."""
        if word in self.puzzle.past:
            return self.spelled(word) + "~"
        return self.spelled(word) + ("*" if self.advice and word in self.advice.possible else "")

    def turn_to(self, board: int) -> None:
        super().turn_to(board)
        if self.marks and board in self.open_boards:
            self.cursor, self.typed = WORD_LENGTH * self.open_boards.index(board), 0

    def _has_colours(self) -> bool:
        return bool(self.marks) and self._is_meant

    def _spell(self, letters: bytes, with_wheel: bool = False) -> None:
        if self._has_colours():
            self._before = self.letters, self.marks
        self.marks, self.cursor = [], 0
        super()._spell(letters, with_wheel)
        if len(letters) == WORD_LENGTH and not self.over:
            self.wheel, self._is_meant = [], bool(self.fixing) or letters == self._before[0]
            self.marks = [self._first_guess(i) for i in range(WORD_LENGTH * len(self.open_boards))]
            self.turn_to(self.open_boards[0])

    def _first_guess(self, index: int) -> int:
        """At a tile's colour: what the player has given it before, or what earlier rows imply."""
        board, place = divmod(index, WORD_LENGTH)
        rows = self.puzzle.boards[self.open_boards[board]]
        letter, (letters, marks) = self.letters[place], self._before
        if marks and letters[place] == letter:
            return marks[index]
        if self.fixing:
            return mark_at(rows[self.turn][1], place)
        mark = GREY
        for word, feedback in rows:
            for i, other in enumerate(letters_of(word)):
                if other == letter and mark_at(feedback, i) != GREY:
                    if i == place and mark_at(feedback, i) == GREEN:
                        return GREEN
                    mark = YELLOW
        return mark if list(self.letters).count(letter) == 1 else GREY

    def _touch(self, event: int) -> str | None:
        if event < FIRST_ROW:
            self._change_mark(event - FIRST_TILE, 1)
        elif event < FIRST_ITEM:
            board = self.page
            self.fix_row(self.visible_rows(False)[event - FIRST_ROW] + 1)
            self.turn_to(board)
        elif self.over:
            return super()._touch(event)
        elif self.fixing:
            self.take_up(self.aside[0])
        elif self.advice:
            self.offer(self.advice.suggest[event - FIRST_ITEM])
        return None

    def _press(self, event: Event) -> str | None:
        if not self.marks:
            is_colour = isinstance(event, str) and event in _MARK_KEYS and not self.over
            return PLAY_IT if is_colour else super()._press(event)  # and so "too few letters"
        place = self.cursor % WORD_LENGTH
        if self.page != self.board_in_hand():  # a solved one is being looked at
            self.turn_to(self.board_in_hand())
        elif event in (NEXT, PREVIOUS, " "):
            self._change_mark(place, -1 if event == PREVIOUS else 1)
        elif isinstance(event, str):
            return self._type_over(event)
        elif event == ENTER:
            return self._query() or self._advance(self.cursor - place + WORD_LENGTH)
        elif event == CHOOSE:
            return self._advance(self.cursor + 1)
        elif self.typed == WORD_LENGTH:  # the cursor has not left the tile that was typed last
            self.typed -= 1
        elif place or (self.cursor and event == DELETE and not self._is_touch):
            self._move_cursor(self.cursor - 1, max(0, self.typed - 1))
        else:
            return self._choose(RUB_OUT if event == DELETE else OPEN_MENU)
        return None

    def _type_over(self, key: str) -> str | None:
        """A colour's key, or the first letter of another word."""
        if key not in _MARK_KEYS:
            if key not in self.pack.alphabet.letters:
                return "Type 0 for grey, 1 for yellow, 2 for green."
            return super()._press(key) if self._offered else "To change this word, rub it out: ⌫"
        if self.typed == WORD_LENGTH:
            if self.cursor == len(self.marks) - 1:
                return "That is a sixth colour. Check the row."
            self._advance(self.cursor + 1)
        self.marks[self.cursor], place = _MARK_KEYS.index(key), self.cursor % WORD_LENGTH
        if place == WORD_LENGTH - 1:
            self.typed = WORD_LENGTH
        else:
            self._move_cursor(self.cursor + 1, place + 1 if self.typed == place else 0)
        self._mean_it()
        return None

    def _query(self) -> str:
        """Once, for colours that a lost key or a doubled one may have left unfinished."""
        again = (PLAY_IT if self._is_touch else "Enter") + " again if that is right."
        typed, is_meant, self.typed, self._is_meant = self.typed, self._is_meant, 0, True
        if 0 < typed < WORD_LENGTH:
            return f"Only {typed} of 5 colours typed. {again}"
        return "" if is_meant else "No colour was changed.\n" + again

    def _advance(self, cursor: int) -> str | None:
        self._move_cursor(cursor % len(self.marks), 0)  # to the start, in case the row is refused
        self._mean_it()
        return PLAY_IT if cursor == len(self.marks) else None

    def _change_mark(self, place: int, step: int) -> None:
        index = self.cursor - self.cursor % WORD_LENGTH + place
        self.marks[index], self.typed = (self.marks[index] + step) % 3, 0
        self._mean_it()

    def _mean_it(self) -> None:
        """From now on a letter begins another word; but on a touch screen it may be a stray one."""
        self.is_begun = self._is_meant = True
        self._offered = not self._is_touch

    def _move_cursor(self, cursor: int, typed: int) -> None:
        board = self.open_boards[cursor // WORD_LENGTH]
        if board != self.page:
            self.turn_to(board)
        self.cursor, self.typed = cursor, typed

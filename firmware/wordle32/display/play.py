"""The move that the player is putting together: its letters and, for the solver, its colours."""

from __future__ import annotations

from ..compat import const
from ..puzzle import letter_marks
from ..rules import GREEN, GREY, WORD_LENGTH, letter_at, mark_at
from .events import BACK, CHOOSE, DELETE, ENTER, MENU, NEXT, PREVIOUS
from .styles import KEY

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..game import Game
    from ..round import Round
    from ..rules import Row
    from ..solver import Advice
    from .events import Event
    from .speller import Speller
    from .ui import Ui

# What the wheel may offer besides letters, which are numbers.
PLAY_IT = "✓"
RUB_OUT = "⌫"
OPEN_MENU = "≡"
TURN_PAGE = ">"
_AFTER_THE_GAME = ("New", "Stats", "Review")
_MARK_KEYS = "012"  # as on the serial line


def word_of(letters: bytes) -> int:
    word = 0
    for letter in letters:
        word = word << 5 | letter
    return word


def starting_line(kind: str, solving: bool) -> str:
    if kind == "wordle":
        return "/solve" if solving else "/play"
    return ("/solve " if solving else "/") + kind


class Play:
    mode: Game | Round

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self.pack = ui.session.pack
        self.capitals = [ui.canvas.font.capital(letter) for letter in self.pack.alphabet.letters]
        self.key_rows: list[bytes] = []  # kept for keys_view
        self._speller: Speller | None = None  # only a wheel needs one
        self.position: tuple[object, ...] = ()  # all that the session has to show
        self.letters = b""
        self.marks: list[int] = []  # five for each open board, once a solver's word is whole
        self.cursor = 0  # in `marks`
        self.wheel: list[int | str] = []
        self.at = 0  # in `wheel`
        self.continuing = 0  # how many at the wheel's start lead to a word
        self.page = 0
        self.known = bytearray()  # each letter's best mark on this page, or the style KEY
        self._offered = False
        self.follow()

    def follow(self) -> bool:
        """Start afresh if the session has moved on, and say whether it has."""
        session = self._ui.session
        mode = session.mode
        round_ = session.round if mode.solving else None
        advice, pending = (round_.advice, round_.pending) if round_ else (None, None)
        settings = session.hard, session.contrast
        position = mode, len(mode.guesses), mode.state, advice, pending, settings
        if position == self.position:
            return False
        if not self.position or mode is not self.mode:
            self.page = 0
        self.position, self.mode = position, mode
        self.over = mode.state != "playing"
        self._share_out_boards()
        suggested = advice.suggest[0] if advice and advice.suggest else None
        self.offer(suggested if pending is None else pending)
        return True

    def _share_out_boards(self) -> None:
        """Into pages, and turn to one that has an unsolved board."""
        mode = self.mode
        self._counts: dict[int, tuple[int, int]] = {}
        self.open_boards = mode.open_boards()
        self.per_page = 1 if mode.solving else min(len(mode.boards), self._ui.layout.boards)
        self.pages = len(mode.boards) // self.per_page
        if self.open_boards and not any(board in self.open_boards for board in self.boards()):
            self.page = self.open_boards[0] // self.per_page
        self._learn_letters()

    def boards(self) -> range:
        """Those on the page."""
        return range(self.page * self.per_page, (self.page + 1) * self.per_page)

    def word(self) -> int:
        return word_of(self.letters)

    def text(self) -> str:
        return self.pack.alphabet.decode(self.word())

    def words_left(self, advice: Advice) -> tuple[int, int]:
        """How many words fit the board on the page, and how many of those are likely."""
        round_ = self._ui.session.round
        if self.pages == 1 or not round_:
            return advice.left, advice.likely
        if self.page not in self._counts:
            words = self._ui.session.solver.select(round_.boards[self.page], round_.refused)
            self._counts[self.page] = words.left(), words.likely()
        return self._counts[self.page]

    def offer(self, word: int | None) -> None:
        """Fill in a word, which the first letter typed replaces."""
        whole = word is not None
        self.spell(bytes(letter_at(word or 0, i) for i in range(WORD_LENGTH * whole)))
        self._offered = whole

    def spell(self, letters: bytes, with_wheel: bool = False) -> None:
        self.letters, self._offered = letters, False
        self.marks, self.cursor, self.wheel, self.at = [], 0, [], 0
        if self.over:
            self.wheel.extend(_AFTER_THE_GAME + (TURN_PAGE,) * (self.pages > 1))
        elif len(letters) == WORD_LENGTH and self.mode.solving:
            for board in self.open_boards:
                self.marks += [self._mark_so_far(board, i) for i in range(WORD_LENGTH)]
            self._move_cursor(0)
        elif with_wheel or not self._ui.has_letter_keys:
            self.wheel = self._choices()

    def handle(self, event: Event) -> None:
        if event == MENU:
            self._ui.open_menu()
        elif self.marks:
            self._handle_colours(event)
        elif isinstance(event, str):
            self._type(event)
        elif event in (NEXT, PREVIOUS):
            if self.wheel:
                self.at = (self.at + (1 if event == NEXT else -1)) % len(self.wheel)
            else:
                self.spell(self.letters, with_wheel=True)
        elif event == BACK and self.at:
            self.at = 0  # one button cannot turn the wheel backwards
        elif event == BACK and not self.letters:
            self._ui.open_menu()
        elif event in (BACK, DELETE):
            self.choose(RUB_OUT)
        elif self.wheel:
            self.choose(self.wheel[self.at])
        elif event == ENTER:
            self.choose(PLAY_IT)

    def choose(self, choice: int | str) -> None:
        if isinstance(choice, int):
            if len(self.letters) < WORD_LENGTH or self._offered:
                self.spell((b"" if self._offered else self.letters) + bytes((choice,)))
        elif choice == PLAY_IT:
            self._send()
        elif choice == RUB_OUT:
            self.spell(self.letters[:-1])
        elif choice == TURN_PAGE:
            self.turn_page()
        elif choice == OPEN_MENU:
            self._ui.open_menu()
        elif choice == "New":
            kind = self.mode.kind
            self._ui.send(starting_line("wordle" if kind == "daily" else kind, self.mode.solving))
        else:
            self._ui.send("/stats" if choice == "Stats" else f"/review {self.boards()[0] + 1}")

    def turn_page(self) -> None:
        self.page = (self.page + 1) % self.pages
        self._learn_letters()
        if self.wheel and not self.over:
            self.spell(self.letters, with_wheel=True)

    def change_mark(self, position: int, step: int = 1) -> None:
        """Recolour a tile of the board whose colours are being set."""
        index = self.cursor - self.cursor % WORD_LENGTH + position
        self.marks[index] = (self.marks[index] + step) % 3

    def think_ahead(self) -> None:
        """Use an idle moment to get ready the wheel that choosing would bring."""
        choice = self.wheel[self.at] if self.wheel else None
        if self._speller and isinstance(choice, int) and len(self.letters) < WORD_LENGTH - 1:
            self._speller.prepare(self.letters + bytes((choice,)))

    def _type(self, character: str) -> None:
        letter = self.pack.alphabet.letters.find(character)
        if letter >= 0 and not self.over:
            self.choose(letter)
        elif character == " ":
            self.turn_page()

    def _handle_colours(self, event: Event) -> None:
        position = self.cursor % WORD_LENGTH
        if event in (NEXT, PREVIOUS, " "):
            self.change_mark(position, -1 if event == PREVIOUS else 1)
        elif isinstance(event, str):
            if event in _MARK_KEYS:
                self.marks[self.cursor] = _MARK_KEYS.index(event)
                self._move_cursor(self.cursor + (position < WORD_LENGTH - 1))
            else:
                self._type(event)
        elif event in (CHOOSE, ENTER):
            after = self.cursor + (1 if event == CHOOSE else WORD_LENGTH - position)
            if after < len(self.marks):
                self._move_cursor(after)
            else:
                self._send()
        elif self.cursor:
            self._move_cursor(self.cursor - 1)
        else:
            self.choose(RUB_OUT if event == DELETE else OPEN_MENU)

    def _move_cursor(self, cursor: int) -> None:
        self.cursor, board = cursor, self.open_boards[cursor // WORD_LENGTH]
        if board != self.page:
            self.page = board
            self._learn_letters()

    def _send(self) -> None:
        if len(self.letters) < WORD_LENGTH:
            self._ui.tell("Too few letters.")
            return
        line = self.text()
        for i, mark in enumerate(self.marks):
            line += ("" if i % WORD_LENGTH else " ") + "-=+"[mark]
        if self.marks:
            self._move_cursor(0)  # in case the row is refused
        self._ui.send(line)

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
        elif self.pages > 1 and not self.mode.solving:
            wheel.insert(0, TURN_PAGE)
            self.continuing += 1
        wheel.extend(others)
        return wheel

    def _open_rows(self) -> list[Row]:
        """Those of the unsolved boards on the page."""
        boards = [board for board in self.boards() if board in self.open_boards]
        return [row for board in boards for row in self.mode.boards[board]]

    def _mark_so_far(self, board: int, position: int) -> int:
        """A letter that was green in this place before starts out green."""
        for word, feedback in self.mode.boards[board]:
            if letter_at(word, position) == self.letters[position]:
                return GREEN if mark_at(feedback, position) == GREEN else GREY
        return GREY

    def _learn_letters(self) -> None:
        marks = letter_marks(self._open_rows())
        self.known = bytearray(marks.get(letter, KEY) for letter in range(len(self.capitals)))

"""A Wordle page in a browser: reads its rows and plays words on it.

Every wait is a loop that looks at the page and acts on what it sees. So a dialog may open at any
moment, and a key that the page missed is simply sent again.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from wordle32.rules import MAX_TURNS, WORD_LENGTH, feedback_of, format_feedback
from wordle32_host.errors import CommandError

from .site import Site

Row = tuple[str, str]  # a word and its feedback, as in ("crane", "--=-+")

TILE_COUNT = MAX_TURNS * WORD_LENGTH
SECONDS_BETWEEN_LOOKS = 0.03
_NO_MARK = -1
_ENTER = Keys.RETURN  # Keys.ENTER is the keypad's, which react-wordle ignores.
_LOOK = Path(__file__).with_name("look.js")
_MISSED_CLICK = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)


class PageError(CommandError):
    """The page did not do what its site profile leads us to expect."""


@dataclass(frozen=True)
class View:
    """The page at one instant, as look.js reports it."""

    letters: list[str]
    marks: list[int]
    revealing: bool
    shows_refusal: bool
    saw_refusal: bool
    dialog_button: WebElement | None

    @property
    def is_still(self) -> bool:
        return len(self.letters) == TILE_COUNT and not self.revealing

    @property
    def rows(self) -> list[Row]:
        """The rows whose tiles all have their colour."""
        rows = []
        for turn in range(len(self.letters) // WORD_LENGTH):
            word, marks = self.word(turn), self.marks[_tiles_of(turn)]
            if _NO_MARK in marks or len(word) != WORD_LENGTH or not word.isalpha():
                break
            rows.append((word, format_feedback(feedback_of(marks))))
        return rows

    def word(self, turn: int) -> str:
        return "".join(self.letters[_tiles_of(turn)])

    def has_colour(self, turn: int) -> bool:
        return any(mark != _NO_MARK for mark in self.marks[_tiles_of(turn)])


class Page:
    def __init__(self, browser: WebDriver, site: Site, timeout: float) -> None:
        self._browser = browser
        self._site = site
        self._timeout = timeout
        self._script = _LOOK.read_text(encoding="utf-8")

    def open(self, url: str) -> list[Row]:
        """Load the page and get past its dialogs. Return the rows that it already has."""
        self._browser.set_page_load_timeout(self._timeout)
        self._browser.get(url)
        failure = f"no grid of {TILE_COUNT} tiles appeared ({self._site.tiles})"
        return next(view for view in self._watch(failure) if self._is_ready(view)).rows

    def play(self, word: str, turn: int) -> str | None:
        """Play a word in a row, counted from 0. Return its feedback, or None if it is refused."""
        self._type(word, turn)
        self._look(forget_refusal=True)
        self._press(_ENTER)
        interrupted = False
        for view in self._watch(f"{word} was neither coloured nor refused"):
            if view.is_still and len(view.rows) > turn:
                return view.rows[turn][1]
            if view.revealing or view.has_colour(turn):
                continue
            if view.saw_refusal:
                return None
            if self._close_dialog(view):
                interrupted = True
            elif interrupted:  # The dialog may have swallowed Enter.
                interrupted = False
                self._press(_ENTER)
        raise AssertionError("watching ends only by an error")

    def _type(self, word: str, turn: int) -> None:
        """Make the row spell the word, erasing whatever else is there."""
        for view in self._watch(f"typing {word} did not fill row {turn + 1}"):
            # An earlier word's refusal must be gone, or it would be taken for this word's.
            if not self._is_ready(view) or view.shows_refusal:
                continue
            typed = view.word(turn)
            if typed == word:
                return
            self._press(
                word[len(typed) :] if word.startswith(typed) else Keys.BACKSPACE * len(typed)
            )

    def _is_ready(self, view: View) -> bool:
        return not self._close_dialog(view) and view.is_still

    def _close_dialog(self, view: View) -> bool:
        if view.dialog_button:
            with suppress(*_MISSED_CLICK):  # It is moving or going: the next look will tell.
                view.dialog_button.click()
        return view.dialog_button is not None

    def _press(self, keys: str) -> None:
        # A button that kept the focus after a dialog would be pressed by Enter.
        self._browser.execute_script("document.activeElement?.blur()")
        ActionChains(self._browser).send_keys(keys).perform()

    def _watch(self, failure: str) -> Iterator[View]:
        """Look again and again, until the caller has seen enough or the time is up."""
        deadline = time.monotonic() + self._timeout
        while time.monotonic() < deadline:
            yield self._look()
            time.sleep(SECONDS_BETWEEN_LOOKS)
        raise PageError(f"After {self._timeout:g} s, {failure}.")

    def _look(self, forget_refusal: bool = False) -> View:
        seen = self._browser.execute_script(self._script, asdict(self._site), forget_refusal)
        return View(**seen)


def _tiles_of(turn: int) -> slice:
    return slice(turn * WORD_LENGTH, (turn + 1) * WORD_LENGTH)

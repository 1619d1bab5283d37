"""Passes each event to the screen that is up, hands back any errand, and has the screen drawn.

The screens are imported where they are used, so that a short heap can drop them.
"""

from __future__ import annotations

from ..compat import const
from ..errors import ConflictError, InputError, RefusedError
from ..game import WORDLE
from ..rules import WORD_LENGTH
from .canvas import Canvas
from .devices import MENU
from .scene import Layout
from .styles import NEW, OPEN_MENU, PLAY_IT, REVIEW, STATS, TEXT, WORDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..actions.practice import Opening
    from ..coach.hints import Hint
    from ..coach.review import Move
    from ..coach.slips import Slip
    from ..game import Kind, Round
    from ..player import Player
    from .canvas import Painter
    from .devices import Event
    from .play import Play
    from .scene import Errand, Screen, Then

_WORDS_SHOWN = const(36)


class Ui:
    def __init__(
        self, player: Player, painter: Painter, size: tuple[int, int], touch: bool, keys: bool
    ) -> None:
        self.player, self.canvas = player, Canvas(painter)
        self.layout = Layout(size[0], size[1], touch, touch or keys)
        self.note: list[str] = []  # shown until the next press
        self.screen: Screen | None = None  # a menu or a page, over the game
        self.show_move: Callable[[Move], None] | None = None  # in mid-review, when this may be gone
        self._play: Play | None = None
        self._draft: tuple[Any, ...] = ()  # of a Play that was let go of
        self._requested: tuple[Callable[..., object], tuple[object, ...]] | None = None
        self._errand: Errand | None = None
        self._message = ""  # to become the note, or a page if it is too long for that
        self._warnings_told = 0
        self._warned_of: list[int] = []  # a game's guesses and a trap, to be played if sent again

    def begin(self, help_: str, kept: tuple[Any, ...] | None) -> None:
        """With a word of help, or else from what `forget` has `kept`."""
        if kept:
            self.note, self._draft, self._warnings_told, self._warned_of = kept
            return
        if not self.player.state.problem and self.current_play().awaits_advice():
            help_ = ("Tap" if self.layout.touch else "Press") + " for the suggestions."
        self.note = self.canvas.wrap(help_, self.layout.note[2])

    def handle(self, given: Event | tuple[int, int]) -> Errand | None:
        """If the event calls for one of the player's actions, that is left to the caller."""
        if self.player.state.problem:
            return None
        self.note, self._errand = [], None
        self._route(self.canvas.event_at(*given) if isinstance(given, tuple) else given)
        if self._requested:
            (step, arguments), self._requested, self.screen = self._requested, None, None
            try:
                self.player.attempt(step, *arguments)
            except InputError as error:
                self._message = str(error)
        return self._errand

    def finish(self, errand: Errand, result: object) -> None:
        """Show what an action gave, or the error that refused it."""
        _, arguments, then = errand
        if isinstance(result, InputError):
            self._message = str(result)
            if isinstance(result, RefusedError) and result.reason == "trap":
                self._warned_of = self.player.state.game.guesses + [arguments[0]]
            elif isinstance(result, ConflictError):
                self.current_play().conflict = result.slips
                self.offer_slips(result.slips)
        elif then:
            getattr(self, then[0])(result, *then[1:])

    def draw(self) -> None:
        canvas, layout, problem = self.canvas, self.layout, self.player.state.problem
        if problem:
            canvas.backdrop(None, None)
            lines = canvas.wrap(problem, layout.width)[: layout.height // canvas.font.line_height]
            canvas.lines((0, 0, layout.width, layout.height), TEXT, lines)
        else:
            self._catch_up()
            self._place_message()
            if self.screen:
                canvas.backdrop(None, None)
                self.screen.draw()
            else:
                play = self.current_play()
                self.player.make_room("display.play_view")
                from .play_view import draw_play

                draw_play(self, play)
        canvas.show()

    def idle(self) -> None:
        if self._play and not self.screen:
            self._play.think_ahead()

    def forget(self) -> tuple[Any, ...]:
        """For a heap that is short: keep only what the player has put in."""
        self._draft = self._play.draft() if self._play else self._draft
        self.screen = self._play = None
        self.canvas.forget()
        return self.note, self._draft, self._warnings_told, self._warned_of

    def recover(self, note: str) -> None:
        """After a failure, so it needs next to no memory."""
        self.screen, self._message, self.note = None, "", [note]

    # What the screens may ask for.

    def current_play(self) -> Play:
        """The move in hand, once it has caught up with the player, whom any view may change."""
        state, layout = self.player.state, self.layout
        if self._play is None or self._play.pack is not state.pack:
            self.player.make_room("display.play")
            from .play import Play

            capitals = [self.canvas.font.capital(letter) for letter in state.pack.alphabet.letters]
            self._play = Play(state, capitals, layout.boards, layout.has_letter_keys)
            if self._draft and not self._play.take_up(self._draft):
                self.note = []
            self.screen, self._draft = None, ()
        elif self._play.follow(state):
            self.screen, self.note = None, []
        return self._play

    def request(self, step: Callable[..., object], *arguments: object) -> None:
        """It is run once the screen that asked has closed, and can give up its memory."""
        self._requested = step, arguments

    def ask(self, action: str, *arguments: Any, then: Then = ()) -> None:
        """For an action of the player's. This Ui may be let go of to make room for its search."""
        self._errand = action, arguments, then

    def play_move(self, word: int, feedbacks: list[int], insist: bool) -> None:
        player, fixing = self.player, self.current_play().fixing
        if fixing:
            self.send_row("rounds.fix", fixing, word, feedbacks)
        elif feedbacks:
            self.send_row("rounds.report", word, feedbacks)
        else:
            warned = player.state.game.guesses + [word] == self._warned_of
            self._warned_of = []
            self.ask("practice.guess", word, insist, warned)

    def send_row(self, action: str, *arguments: object) -> None:
        self.ask(action, *arguments, then=("_show_round",) + self.current_play().aside[1:])

    def offer_slips(self, slips: list[Slip]) -> None:
        if slips:
            self.player.make_room("display.mending")
            from .mending import offer_slips

            offer_slips(self, slips)
            self._message = ""

    def start(self, kind: Kind, solving: bool) -> None:
        player = self.player
        if kind.origin != "date":
            action = "rounds.new_round" if solving else "practice.new_game"
            self.ask(action, kind.name, then=("_show_opening",))
        elif player.state.today:
            self.play_daily(player.state.today)
        else:
            from .menus import ask_date

            ask_date(self)

    def play_daily(self, date: int) -> None:
        self.ask("practice.play_daily", date, then=("_show_opening",))

    def switch(self, setter: str, value: object, name: str) -> None:
        """Change a setting and stay in the menu, which then shows it."""
        self.ask(setter, value, then=("_open_menu", name))

    def hint(self) -> None:
        self.ask("coaching.hint", then=("_show_hint",))

    def review(self, board: int | None) -> None:
        self.player.save()  # or the state before is held too, and the review needs its room
        self.ask("coaching.review", board, self.show_move, then=("_show_page", REVIEW, board))

    def open_page(self, choice: str) -> None:
        if choice == WORDS:
            self.ask("coaching.first_words_left", _WORDS_SHOWN, then=("_show_page", WORDS))
        else:
            self._show_page(None, choice)

    # What `then` may name.

    def _show_opening(self, opening: Opening | None) -> None:
        if opening and self.player.state.game.rules.origin in ("drill", "dodge"):
            self._message = opening.text  # the grid alone does not explain it
        # It may look just like the one before, whose typed letters must go all the same.
        self.current_play().position = ()

    def _show_round(self, round_: Round, refused: tuple[int, list[int]] | None = None) -> None:
        """A row that was `refused` for a conflict comes back once an earlier one is fixed."""
        if self.current_play().fixing:  # a fix that changed nothing is over too
            self.current_play().position = ()
        play = self.current_play()
        if refused and not play.over and len(refused[1]) == WORD_LENGTH * len(play.open_boards):
            play.offer(refused[0])
            play.marks = refused[1]
        else:
            self.offer_slips(round_.slips)

    def _show_hint(self, hint: Hint) -> None:
        self._message = hint.text

    def _show_page(self, result: Any, choice: str, board: int | None = None) -> None:
        if self._play:
            self.current_play()  # first, since catching up closes whatever is open
        self.player.make_room("display.reports")
        from .reports import review_page, rows_page, stats_page, words_page

        if choice == REVIEW:
            self.screen = review_page(self, board, result)
        elif choice == WORDS:
            self.screen = words_page(self, *result)
        else:
            self.screen = stats_page(self) if choice == STATS else rows_page(self)

    def _open_menu(self, _: object = None, at: str = "") -> None:
        self.player.save()  # later, making room for it could close the menu
        self.player.make_room("display.menus")
        from .menus import open_main_menu

        open_main_menu(self, at)

    def _catch_up(self) -> None:
        """With the player. A page that is still true does without the Play, and its heap."""
        if not (self.screen and self.screen.state is self.player.state):
            self.current_play()

    def _route(self, event: Event | None) -> None:
        self._catch_up()
        if self.screen:
            if event:
                self.screen.handle(event)
            return
        play = self.current_play()
        if play.awaits_advice() and event != MENU:
            self.ask("advice.advise")
        elif event:
            self._take_choice(play, play.handle(event))

    def _take_choice(self, play: Play, choice: str | None) -> None:
        kind = play.puzzle.rules
        if choice == PLAY_IT and len(play.letters) < WORD_LENGTH:
            self._message = "Too few letters."
        elif choice == PLAY_IT:
            self.request(self.play_move, play.word(), play.feedbacks(), False)
        elif choice == OPEN_MENU:
            self.request(self._open_menu)
        elif choice == NEW:
            self.request(self.start, WORDLE if kind.origin == "date" else kind, play.puzzle.solving)
        elif choice == REVIEW:
            self.request(self.review, None)
        elif choice:
            self.request(self.open_page, choice)

    def _place_message(self) -> None:
        """In the game's own place for one or, if it is too long, on a page."""
        warnings = self.player.warnings
        text = " ".join(warnings[self._warnings_told :] + [self._message]).strip()
        if not text:
            return
        _, _, width, height = self.layout.note
        lines = self.canvas.wrap(text, width - 2)
        if len(lines) * self.canvas.font.line_height <= height:
            self.note = lines
        else:
            from .pages import Page, paragraph

            self.screen = Page(self, "", lambda: [paragraph(self, text)])
        self._message, self._warnings_told = "", len(warnings)

"""The player's state, and every action on it. The console and the display are views of this.

An action works on a copy of the state, and puts that in place as its last step. So one that fails,
runs out of memory or is interrupted changes nothing.

The solver, the coach and the storage are imported where they are used, so that a start does not
wait for code that it does not need, and a short heap can drop it again.
"""

from __future__ import annotations

from collections import namedtuple

from .chance import draw_answers
from .compat import const, copy
from .errors import ConflictError, InputError, PackError, RefusedError
from .game import DAILY, WORDLE, Game, Round, kind_named
from .pack import open_pack
from .pulse import Pulse
from .rules import check_hard_mode
from .state import COLOURS, VOCABULARIES, Seen, State

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    from .coach.hints import Hint
    from .coach.review import Move, Review
    from .coach.slips import Slip
    from .game import Puzzle, Step
    from .rules import Rows
    from .solver import Advice, Solver
    from .solver.candidates import Candidates

    T = TypeVar("T")

_SEEDS = const(1_000_000)  # so that a game's number is short enough to tell a friend
_LAST_HINT = const(3)
_DRAW_LOTS = const(("random", "distinct"))

# How a game began: what to tell the player, and which drill it is, if it is one.
Opening = namedtuple("Opening", ["text", "drill"])


class Player:
    def __init__(
        self, packs: list[tuple[str, str]], random: Callable[[], int], state_dir: str | None = None
    ) -> None:
        """`packs` are names and paths, the default first. `random` gives 30 bits.

        This never searches, so a round that was saved has no advice until `advise` is called.
        """
        self.pack_names = [name for name, _ in packs]
        self.pulse = Pulse()
        # Told which modules a step will import. A board drops other code there, if it must.
        self.make_room: Callable[..., None] = lambda *modules: None
        self.warnings: list[str] = []
        self._paths, self._random = dict(packs), random
        self._solver: Solver | None = None
        self.state = self._restore(state_dir)
        self._saved: State | None = self.state
        self._saved_seen = self.state.seen

    # Practice games.

    def new_game(self, kind: str = WORDLE.name, seed: int | None = None) -> Opening:
        """Of any kind but the daily. The game before is lost if it had begun."""
        state, rules = self._draft(), kind_named(kind)
        if rules.name != kind or rules is DAILY:
            raise InputError(f"There is no new game of {kind}.")
        if rules.origin == "dodge":
            text = "Absurdle: the word keeps changing to dodge you. Corner it."
            return self._open(state, Game(kind, [state.pack.word_at(0)]), text)
        if seed is None:
            seed = self._new_seed()
        if rules.origin == "drill":
            solver = self.solver_for(state, "coach.drills")
            from .coach.drills import find_drill

            drill = find_drill(solver, seed)
            game = Game(kind, [drill.answer], seed)
            game.guess(drill.given)
            return self._open(state, game, f"Drill {seed}. {drill.text}", drill.name)
        game = Game(kind, draw_answers(state.pack, seed, rules.boards), seed)
        return self._open(state, game, f"New game, number {seed}.")

    def play_daily(self, date: int) -> Opening:
        """That date's game, which goes on if it is the one in hand."""
        state = self._draft()
        from .daily import daily_answer, format_date

        state.last_daily, game = date, state.game
        if (game.rules, game.number) != (DAILY, date):
            game = Game(DAILY.name, [daily_answer(state.pack, date)], date)
        return self._open(state, game, f"The word for {format_date(date)}.")

    def guess(self, word: int, insist: bool = False, warned: bool = False) -> bool:
        """Returns whether it risked a trap, which it does only for a player who was `warned`."""
        state = self._draft()
        state.solving = False
        game = state.game = state.game.copy()
        rows, hard = game.boards[0], state.in_hard_mode()
        game.check(word, state.pack, hard, insist)
        trap = False
        if hard and rows:
            solver = self.solver_for(state, "coach.hints")
            from .coach.hints import is_trap

            trap = is_trap(solver, rows, word)
        if trap and not warned:
            text = "Careful: that may leave more look-alikes than turns. Send it again to play it."
            raise RefusedError(text, "trap")
        if game.rules.origin == "dodge":
            solver = self.solver_for(state, "coach.variants")
            from .coach.variants import dodging_answer

            game.answers = [dodging_answer(solver, rows, word, game.answers[0])]
        game.guess(word)
        if game.is_over():
            _count(state)
        self.state = state
        return trap

    def give_up(self) -> None:
        state = self._draft()
        if state.solving or state.game.is_over():
            raise RefusedError("No practice game is being played.", "no game")
        _give_up(state)
        self.state = state

    # Solver rounds.

    def new_round(self, kind: str = WORDLE.name) -> None:
        state, rules = self._draft(), kind_named(kind)
        if rules.name != kind or not rules.has_round:
            raise InputError(f"There is no solver round of {kind}.")
        state.solving, state.seed = True, self._new_seed()
        self._commit_round(state, Round(kind, []))

    def new_grid(self, rows: int, hard: bool, feedbacks: list[int]) -> Round:
        """A round for a share grid of so many `rows`, which gives each word its feedback."""
        state, round_ = self._draft(), Round(WORDLE.name, [])
        state.solving, round_.grid_rows, round_.grid_hard = True, rows, hard
        return self._commit_round(state, round_.with_grid_rows(feedbacks))

    def add_grid_rows(self, feedbacks: list[int]) -> Round:
        return self._commit_round(self._draft(), self.open_round().with_grid_rows(feedbacks))

    def report(self, word: int, feedbacks: list[int]) -> Round:
        """A row, with a feedback for each unsolved board.

        With none, it comes from the share grid; or else the word is pending until it is reported.
        """
        state, before = self._draft(), self.open_round()
        if state.in_hard_mode():
            check_hard_mode(word, before.boards[0], state.pack.alphabet.letters)
        turn = len(before.guesses)
        feedbacks = feedbacks or before.grid[turn : turn + 1]
        if not feedbacks:
            state.round = before.with_pending(word)
            self.state = state
            return state.round
        return self._commit_rows(state, before.with_row(word, feedbacks), before.open_boards())

    def fix(self, row: int, word: int | None, feedbacks: list[int]) -> Round:
        """Change the word or the feedback of one row, from 1, and keep the others.

        Hard mode has no say: these rows have been played.
        """
        state, round_ = self._draft(), self._round()
        self.solver_for(state, "coach.slips", puzzle=round_)
        from .coach.slips import with_row_changed

        return self._mend(state, with_row_changed(round_.steps, row, word, feedbacks))

    def take_slip(self, slip: Slip) -> Round:
        """One of the round's, or of the ConflictError that refused its next row, which is added."""
        return self._mend(self._draft(), slip.steps)

    def refuse(self, word: int) -> Round:
        """Leave out a word that the game played elsewhere does not accept."""
        return self._commit_round(self._draft(), self.open_round().without_word(word))

    def undo(self) -> int:
        """Take back a pending word, or else the last row or refusal. Returns its word."""
        state, round_ = self._draft(), self._round()
        if round_.pending is not None:
            word, earlier = round_.pending, round_.with_pending(None)
        elif round_.steps:
            word, earlier = round_.steps[-1][0], round_.with_steps(round_.steps[:-1])
        else:
            raise InputError("There is nothing to undo.")
        self._commit_rows(state, earlier, ())
        return word

    def advise(self) -> None:
        """Make sure that a round in play has its advice. Only a start leaves one without."""
        state = self._draft()
        if state.solving and state.round and not state.round.advice:
            self._commit(state)

    def resume(self, solving: bool) -> None:
        """Turn to the round, or to the game. Neither ends the other."""
        state = self._draft()
        if solving and not state.round:
            raise RefusedError("There is no solver round to go back to.", "no round")
        state.solving = solving
        self._commit(state)

    def open_round(self) -> Round:
        """The round in play, if it can take another row."""
        round_ = self.state.puzzle
        if not isinstance(round_, Round):
            raise RefusedError("No solver round is being played.", "no round")
        if round_.is_over():
            raise RefusedError("This round is solved.", "solved")
        return round_

    def meant_word(self) -> int:
        """The word that feedback with no word is about: the pending one, or the suggestion."""
        round_ = self.open_round()
        if round_.pending is not None:
            return round_.pending
        # After a reset the search is made again. Cut short, or by lot, it may find another word.
        advice = round_.advice
        if not advice and self.state.strategy not in _DRAW_LOTS:
            advice = self._advised(self.state, round_).advice
        if not (advice and advice.suggest) or self.pulse.hurried:
            raise InputError("No word was suggested. Type the word you played, then its feedback.")
        return int(advice.suggest[0])

    # The coach.

    def hint(self) -> Hint:
        """A little more each time. A practice game is then counted apart."""
        state = self._draft()
        puzzle = copy(state.puzzle)
        if puzzle.is_over():
            raise RefusedError("This game is over.", "no hint")
        puzzle.hint_step = min(puzzle.hint_step + 1, _LAST_HINT)
        # The search comes first, since making room for it may drop the hints' code.
        is_last = puzzle.hint_step == _LAST_HINT
        best = self._advice(state, puzzle, "best")[0].suggest if is_last else []
        solver = self.solver_for(state, "coach.hints", puzzle=puzzle)
        from .coach import hints

        if puzzle.hint_step == 1:
            hint = hints.count_hint(solver, puzzle.boards, puzzle.refused)
        elif puzzle.hint_step == 2:
            hint = hints.letter_hint(solver, puzzle.boards[puzzle.open_boards()[0]], puzzle.refused)
        else:
            hint = hints.guess_hint(solver, best)
        if isinstance(puzzle, Round):
            state.round = puzzle
        else:
            state.game, puzzle.hinted = puzzle, True
        self.state = state
        return hint

    def words_left(self) -> tuple[int, Candidates]:
        """The first unsolved board, and the words that fit it.

        Read them before the next action. In a game that is being played, this counts as a hint.
        """
        state = self._draft()
        puzzle = state.puzzle
        board = (puzzle.open_boards() or [0])[0]
        solver = self.solver_for(state, puzzle=puzzle)
        found = board, solver.select(puzzle.boards[board], puzzle.refused)
        if not (state.solving or puzzle.is_over()):
            state.game = copy(state.game)
            state.game.hinted = True
            self.state = state
        return found

    def first_words_left(self, most: int) -> tuple[int, list[tuple[int, bool]]]:
        """How many fit, and the likeliest, each with whether it is a past answer."""
        _, candidates = self.words_left()
        return candidates.left(), [word for _, word in zip(range(most), candidates.marked_words())]

    def review(
        self, board: int | None = None, show: Callable[[Move], object] | None = None
    ) -> Review:
        """Of all boards together, or of one as if it had been alone."""
        state = self._draft()
        puzzle = state.puzzle
        if not (state.solving or puzzle.is_over()):
            raise RefusedError("A review would spoil this game.", "spoiler")
        first, last = (0, len(puzzle.boards)) if board is None else (board, board + 1)
        answers = () if state.solving else state.game.answers[first:last]
        solver = self.solver_for(state, "coach.review", puzzle=puzzle)
        from .coach.review import review

        hard, given = state.in_hard_mode(), puzzle.rules.given
        return review(solver, puzzle.boards[first:last], hard, given, answers, show)

    def suggest(
        self, rows: Rows, hard: bool, refused: Sequence[int], strategy: str, vocabulary: str
    ) -> Round:
        """For any rows: a round with its advice, which has no steps and is not kept."""
        state = self._draft()
        state.round = round_ = Round(WORDLE.name, [])
        round_.boards, round_.guesses = [list(rows)], [word for word, _ in rows]
        round_.refused = refused
        state.solving, state.hard, state.opener = True, hard, None
        state.strategy, state.vocabulary = strategy, vocabulary
        self._check(state, round_, 0)
        return self._advised(state, round_)

    # Settings.

    def set_hard(self, hard: bool) -> None:
        state = self._draft()
        state.hard = hard
        self._commit_with_new_advice(state)

    def set_strategy(self, strategy: str) -> None:
        state = self._draft()
        state.strategy = strategy
        self.solver_for(state).check_strategy(strategy)
        self._commit_with_new_advice(state)

    def set_vocabulary(self, vocabulary: str) -> None:
        state = self._draft()
        if vocabulary not in VOCABULARIES:
            raise InputError(f"The vocabulary cannot be {vocabulary}.")
        state.vocabulary = vocabulary
        self._commit_with_new_advice(state)

    def set_seen(
        self, on: bool | None = None, add: Sequence[int] = (), forget: Sequence[int] | None = ()
    ) -> None:
        """Change the past answers. To `forget` None is to forget them all."""
        state = self._draft()
        self.make_room("seen")
        from .seen import changed

        state.seen = changed(state.pack, state.seen, on, add, forget, self.pulse)
        self._commit_with_new_advice(state)

    def set_opener(self, word: int | None) -> None:
        state = self._draft()
        state.opener = word
        self._commit_with_new_advice(state)

    def set_contrast(self, contrast: bool) -> None:
        state = self._draft()
        state.contrast = contrast
        self.state = state

    def set_colour(self, colour: str) -> None:
        state = self._draft()
        if colour not in COLOURS:
            raise InputError(f"Colour cannot be {colour}.")
        state.colour = colour
        self.state = state

    def set_today(self, date: int) -> None:
        state = copy(self.state)
        state.today = date
        self.state = state

    def use_pack(self, name: str) -> None:
        """Each language keeps its own game, round and opener.

        The old pack's file closes when it is collected, since `go_back` may yet want it.
        """
        if name not in self._paths:
            raise InputError(f"There is no word list {name} here.")
        self.save()
        state = copy(self.state)
        self._load_pack(state, name)
        self._saved_seen = state.seen  # first, since nothing may fail after the commit
        self._commit(state)
        self._saved = None  # or it would keep the old pack in memory

    # For the views and the board's loop.

    def attempt(self, work: Callable[..., T], *arguments: object) -> T:
        """Run a view's work, which may call an action. If it fails, the state is as it was.

        That makes it safe to try once more, with more room, if it was memory that ran out.
        """
        before = self.state
        try:
            try:
                self.make_room()
                return work(*arguments)
            except MemoryError:
                self.state = before
            self.make_room("everything")
            return work(*arguments)
        except BaseException:
            self.state = before
            raise

    def go_back(self, state: State) -> None:
        """To the state before an action, for a view that has failed to show the result."""
        self.state = state

    def solver_for(self, state: State, *helpers: str, puzzle: Puzzle | None = None) -> Solver:
        """`helpers` are the modules that will be imported to work with it.

        It minds past answers only if the `puzzle` is a round by Wordle's own rules.
        """
        self.make_room("solver", *helpers)
        if self._solver is None:
            from .solver import Solver

            self._solver = Solver(state.pack, self.pulse)
        elif self._solver.pack is not state.pack:
            self._solver.use(state.pack)
        self._solver.seed, self._solver.familiar = state.seed, state.vocabulary != "all"
        seen = None
        if isinstance(puzzle, Round) and puzzle.rules.classic:
            seen = _seen_before(state, puzzle)
        self._solver.candidates.assume(seen.bits if seen and seen.on else None)
        return self._solver

    def forget_solver(self) -> None:
        """For a heap that is short. The next action to need one makes another."""
        self._solver = None

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def save(self, in_a_search: bool = False) -> None:
        """Write whatever has changed. Trouble with the files becomes one of `warnings`."""
        state = self.state
        # Past answers are read from the pack, which a search must have to itself.
        has_new_seen = state.seen is not self._saved_seen and not in_a_search
        if not state.problem and (
            state is not self._saved or has_new_seen or self._shelf.unwritten
        ):
            from . import storage

            storage.keep(self._shelf, state)
            if has_new_seen:
                storage.keep_seen(self._shelf, state)
                self._saved_seen = state.seen
            storage.flush(self._shelf)
            self._saved = state

    def close(self) -> None:
        self.save()
        if not self.state.problem:
            self.state.pack.close()

    def _restore(self, state_dir: str | None) -> State:
        from . import storage

        self._shelf = storage.open_shelf(state_dir, self.pack_names, self.warn)
        state = State(self.pack_names[0] if self.pack_names else "")
        if not self.pack_names:
            state.problem = "No word list is installed. Run `wordle32 flash` to install one."
            return state
        storage.load_shared(self._shelf, state)
        try:
            self._load_pack(state, state.pack_name)
        except PackError as error:
            state.problem = f"Word list {state.pack_name}: {error}"
        else:
            storage.keep(self._shelf, state, is_new=False)
        return state

    def _load_pack(self, state: State, name: str) -> None:
        self.make_room("pack_header")
        state.pack, state.pack_name, state.problem = open_pack(self._paths[name]), name, ""
        self.make_room("storage")
        from .storage import load_language

        seed = self._new_seed()
        state.game = Game(WORDLE.name, draw_answers(state.pack, seed, 1), seed)
        state.round = state.opener = state.seen = None
        load_language(self._shelf, state, self.pulse)
        state.solving = state.solving and state.round is not None

    def _draft(self) -> State:
        if self.state.problem:
            raise PackError(self.state.problem)
        return copy(self.state)

    def _round(self) -> Round:
        round_ = self.state.puzzle
        if not isinstance(round_, Round):
            raise RefusedError("A guess in a practice game stands.", "not a round")
        return round_

    def _new_seed(self) -> int:
        return self._random() % _SEEDS

    def _open(self, state: State, game: Game, text: str, drill: str = "") -> Opening:
        if game is not state.game and state.game.has_begun() and not state.game.is_over():
            _give_up(state)
            text = f"Last game given up. {state.game.outcome(state.pack.alphabet)} {text}"
        state.game, state.solving = game, False
        opening = Opening(text, drill)  # first, since nothing may fail after the commit
        self.state = state
        return opening

    def _commit_with_new_advice(self, state: State) -> None:
        old = state.round
        if old:
            state.round = old.with_steps(old.steps).with_pending(old.pending)
        self._commit(state)

    def _commit(self, state: State) -> None:
        if state.solving and state.round:
            self._commit_round(state, state.round)
        else:
            self.state = state

    def _mend(self, state: State, steps: list[Step]) -> Round:
        before = self._round()
        after = before.with_steps(steps)
        if len(steps) == len(before.steps) and not after.is_over():
            after.pending = before.pending
        return self._commit_rows(state, after, range(len(after.boards)))

    def _commit_rows(self, state: State, round_: Round, to_check: Sequence[int]) -> Round:
        """For the round in play with other rows, which may solve it, or make it unsolved."""
        state.seen = _seen_before(state, self._round())
        for board in to_check:
            self._check(state, round_, board)
        state.round = self._advised(state, round_)
        if state.seen and (answer := round_.answer()) is not None:
            from .seen import with_answer

            state.seen = with_answer(state.pack, state.seen, answer, self.pulse)
        self.state = state
        return state.round

    def _check(self, state: State, round_: Round, board: int) -> None:
        try:
            self.solver_for(state, puzzle=round_).check(round_.boards[board], round_.refused)
        except ConflictError as error:
            error.slips = self._slips(state, round_, board)
            if len(round_.boards) == 1:
                raise
            raise error.reworded(f"Board {board + 1}: {error}", board + 1) from None

    def _slips(self, state: State, round_: Round, board: int) -> list[Slip]:
        if round_.grid_rows:  # its marks were not typed
            return []
        solver = self.solver_for(state, "coach.slips", puzzle=round_)
        from .coach.slips import find_slips

        candidates = solver.select(round_.boards[board], round_.refused)
        return find_slips(candidates, round_.boards, board, round_.steps)

    def _commit_round(self, state: State, round_: Round) -> Round:
        """The round gets its advice first, since feedback with no word refers to that."""
        state.round = round_
        if not round_.advice:
            state.round = self._advised(state, round_)
        self.state = state
        return state.round

    def _advised(self, state: State, round_: Round) -> Round:
        advised = copy(round_)
        advised.advice, advised.counts = self._advice(state, round_, state.strategy)
        advised.hurried = self.pulse.hurried
        if state.opener is not None and not (round_.guesses or state.opener in round_.refused):
            solver = self.solver_for(state, puzzle=round_)
            advised.advice = solver.led_by(state.opener, advised.advice)
        if state.seen:
            advised.past = self.solver_for(state, puzzle=round_).past_among(advised.advice.possible)
        for board in round_.open_boards():
            if not (advised.counts[board][1] or advised.slips):
                advised.slips = self._slips(state, round_, board)
        return advised

    def _advice(
        self, state: State, puzzle: Puzzle, strategy: str
    ) -> tuple[Advice, list[tuple[int, int]]]:
        """With the words left and likely on each board."""
        rows, refused = puzzle.boards[0], puzzle.refused
        if len(puzzle.boards) == 1 and puzzle.rules.origin != "dodge":
            solver = self.solver_for(state, *_modules_of(strategy), puzzle=puzzle)
            advice = solver.advise(rows, state.in_hard_mode(), refused, strategy)
            return advice, [(advice.left, advice.likely)]
        solver = self.solver_for(state, "coach.variants")
        from .coach.variants import advise_against_dodging, advise_boards

        if len(puzzle.boards) > 1:
            return advise_boards(solver, puzzle.boards, refused)
        advice = advise_against_dodging(solver, rows, refused)
        return advice, [(advice.left, advice.likely)]


def _modules_of(strategy: str) -> tuple[str, ...]:
    return () if strategy == "best" else ("solver.strategies",)


def _seen_before(state: State, round_: Round) -> Seen | None:
    """The past answers without the round's own, if it was the round that added it."""
    answer, seen = round_.answer(), state.seen
    if answer is None or not seen or seen.latest != answer:
        return seen
    from .seen import without

    return without(state.pack, seen, answer)


def _give_up(state: State) -> None:
    state.game = game = copy(state.game)
    game.given_up = True
    if game.has_begun():
        _count(state)


def _count(state: State) -> None:
    from .stats import with_game

    state.counts = with_game(state.counts, state.game)

"""The one game state, which the console and the display both show and both send lines to.

This module holds the state. The code that changes it is in `commands`, and the code that saves
it in `state`. Both are imported when used, and dropped again when the heap is short.
"""

from __future__ import annotations

from .compat import const
from .errors import InputError, PackError
from .memory import make_room, with_most_room

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    from .game import Game
    from .pack import Pack
    from .round import Round
    from .solver import Solver
    from .stats import Stats

    # The JSON object of docs/protocol.md, and two keys that only the text console reads: "text",
    # further lines, and "guide", which asks for instructions.
    Reply: TypeAlias = dict[str, Any]


class Session:
    """`state.opening` gives these their first values, since code that runs once need not stay."""

    pack_names: list[str]
    pack_paths: list[str]
    on_busy: Callable[[bool], object]  # the board raises its clock
    clock: Callable[[], int] | None  # milliseconds, for /bench
    problem: str
    # Set once a pack is open, which is whenever `problem` is empty.
    pack: Pack
    solver: Solver
    game: Game
    # Saved.
    pack_name: str
    round: Round | None
    solving: bool
    hard: bool
    contrast: bool
    colour: str
    strategy: str
    opener: int | None
    last_daily: int
    counts: list[int]
    # Forgotten at a reset.
    json: bool
    terminal_has_colour: bool
    asked_date: bool
    today: int
    revision: int
    held_guess: int | None  # warned of as a trap, and played if sent again
    message: str
    warnings: list[str]
    # The files of the saved state: their newest content, and which are yet to be written.
    state_dir: str | None
    records: dict[str, bytes]
    unwritten: list[str]
    left_alone: list[str]  # a newer version's files
    unsaved: bool

    def __init__(
        self, packs: list[tuple[str, str]], random: Callable[[], int], state_dir: str | None = None
    ) -> None:
        """`packs` are names and paths, the default first. `random` gives 30 bits."""
        from .state.opening import begin

        self._random, self.state_dir = random, state_dir
        begin(self, packs)
        del begin  # or else it would stay through the search
        self.handle("/show")  # a round gets its advice

    @property
    def stats(self) -> Stats:
        from .stats import Stats

        return Stats(self.counts)

    @property
    def mode(self) -> Game | Round:
        return self.round if self.solving and self.round else self.game

    def in_hard_mode(self) -> bool:
        """Hard mode is Wordle's own rule; the variants do not have it."""
        if self.solving and self.round and self.round.grid_rows:
            return self.round.grid_hard
        return self.hard and self.mode.kind in ("wordle", "daily")

    def handle(self, line: str) -> Reply:
        """Carry out a move or a command. If the reply is not "ok", nothing has changed."""
        self.revision += 1
        self.unsaved = True
        before = self.round, self.solving, self.strategy, self.hard, self.opener
        try:
            self.on_busy(True)
            reply = self._dispatch(line)
            self.complete(reply)
        except (InputError, PackError) as error:
            reply = {"ok": False, "error": str(error)}
        except MemoryError:
            self.round, self.solving, self.strategy, self.hard, self.opener = before
            reply = {"ok": False, "error": "This board has too little free memory for that."}
        finally:
            __import__("wordle32.spare")  # in case there was no room for it straight after a search
            self.on_busy(False)
        reply.setdefault("ok", True)
        self.message = reply.get("error") or reply.get("hint") or reply.get("message", "")
        return reply

    def complete(self, reply: Reply) -> None:
        """Do the parts of a command that need most memory, now that its own code can go."""
        make_room(reply.values())
        if "open" in reply:
            from .state.opening import switch_pack

            switch_pack(self, reply.pop("open"))
            make_room()
        if "position" in reply and self.solving and self.round and not self.round.advice:
            self._ask_for_search(reply, self.round)
        if "search" in reply:
            usual = reply["search"][-1] == "best"
            reply["advice"] = with_most_room(self.solver.advise, reply.pop("search"), usual)
            make_room()
        if "position" in reply or "advice" in reply:
            from .position import complete

            complete(self, reply)

    def save(self) -> None:
        """Write whatever has changed. A failure becomes one of `warnings`."""
        if self.unsaved and not self.problem:
            make_room()
            try:
                from .state.save import save

                save(self)
                self.unsaved = False
            except MemoryError:
                self.warn("Cannot save: too little free memory.")

    def new_seed(self) -> int:
        """A game's number, short enough to tell a friend."""
        return self._random() % 1_000_000

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def close(self) -> None:
        if not self.problem:
            self.save()
            self.pack.close()

    def _ask_for_search(self, reply: Reply, old: Round) -> None:
        if old.kind == "wordle":
            # The round was made among the command's code. A copy lands in the lowest gaps, and so
            # leaves that code's room in one piece for the search.
            self.round = new = old.with_steps([(word, list(marks)) for word, marks in old.steps])
            new.pending, new.hint_step = old.pending, old.hint_step
            reply["search"] = new.boards[0], self.in_hard_mode(), new.refused, self.strategy

    def _dispatch(self, line: str) -> Reply:
        make_room()
        from .commands import dispatch

        return dispatch(self, line)

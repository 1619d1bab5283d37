"""A player and the console's language, with no port: a line in, a plain reply out."""

from __future__ import annotations

from .compat import const, copy
from .console.lines import answer
from .console.replies import NO_MEMORY, Connection
from .player import Player

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .console.replies import Reply


class Session:
    """The fields of the player's state, such as `pack` and `game`, can be read here, not set."""

    def __init__(
        self, packs: list[tuple[str, str]], random: Callable[[], int], state_dir: str | None = None
    ) -> None:
        """`packs` are names and paths, the default first. `random` gives 30 bits."""
        self.player = Player(packs, random, state_dir)
        self.clock: Callable[[], int] | None = None  # milliseconds, for /bench
        self._connection = Connection(self.player)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.player.state, name)

    def handle(self, line: str) -> Reply:
        """Carry out a move or a command. If the reply is not "ok", nothing has changed."""
        before = self.player.state
        try:
            connection = copy(self._connection)
            connection.clock = self.clock
            with self.player.pulse:
                reply = answer(connection, line)
                # /list and /history make their items as they are read.
                for key in ("words", "past", "games", "text"):
                    if not isinstance(reply.get(key, 0), int):  # /info's words are a count
                        reply[key] = list(reply[key])
        except MemoryError:
            self.player.go_back(before)
            return {"ok": False, "error": NO_MEMORY}
        self._connection = connection
        return reply

    def save(self) -> None:
        self.player.save()

    def close(self) -> None:
        self.player.close()

"""The serial console, a view of the Player: bytes in, replies out, as text or as JSON.

    editor       bytes become a line
    commands     the table of commands, with their help
    practice, rounds, mending, grids, analysis, review, seen, settings, terminal, reports, record,
    progress, meanings
                 moves and commands: each calls one of the player's actions, and makes a reply
    parsing      the forms in which people type words and marks
    offers       the changes that would mend a mistyped row
    replies      the player's position, as a reply
    text         the wording: of errors, and of a reply as it is written out

All but `replies` are imported when a line needs them, so that a short heap can drop them.
docs/programming.md has the protocol.
"""

from __future__ import annotations

from ..compat import const, copy
from ..errors import ConflictError, InputError, PackError, RefusedError
from ..rules import MARK_SPELLINGS, MAX_TURNS, WORD_LENGTH
from .replies import NO_MEMORY, Connection, position

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from ..player import Player
    from ..state import State
    from .editor import LineEditor
    from .replies import Function, Reply

PROMPT = const("> ")
HOW_TO_STOP = const(". Ctrl-X stops it.")
WIPE = "\r" + " " * 48 + "\r"  # takes the progress off its line
# The bytes that a search listens for. At any other time they are ignored.
HURRY = const(b"\x18")  # Ctrl-X
ASK_IF_BUSY = const(b"\x14")  # Ctrl-T

_LF = const(10)
_CR = const(13)
# Ready made, since there may be no room to make them when they are needed.
_NO_MEMORY_TEXT = NO_MEMORY + "\n"
_NO_MEMORY_JSON = '{"ok": false, "error": "' + NO_MEMORY + '"}\n'
_CUT_SHORT_JSON = "], " + _NO_MEMORY_JSON[1:]


def answer(connection: Connection, line: str) -> Reply:
    """Carry out a line. If the reply is not "ok", or this raises, the player has not changed."""
    player = connection.player
    try:
        return player.attempt(_carry_out, connection, line)
    except (InputError, PackError) as error:
        connection.to_confirm = None
        if isinstance(error, RefusedError) and error.reason == "give up":
            connection.to_confirm = line, player.state.game
        if isinstance(error, ConflictError) and player.state.round:
            connection.refused_with = player.state.round.steps, error.slips
        return player.attempt(_refusal, player, error)


def _carry_out(connection: Connection, line: str) -> Reply:
    # A person is asked before a game is lost. A program is not, and it has no `say`.
    connection.may_ask = connection.say is not None
    if connection.to_confirm and connection.to_confirm[1] is connection.player.state.game:
        if line.lower() in ("y", "yes", connection.to_confirm[0].lower()):
            line, connection.may_ask = connection.to_confirm[0], False
        elif line.lower() in ("n", "no"):
            line = "/show"
    function, argument = _find_function(connection, line)
    before = connection.player.state
    reply = function(connection, argument)
    if reply.get("state") in ("won", "lost") and not (before.problem or before.puzzle.is_over()):
        connection.player.make_room("console.meanings")
        from .meanings import add_meaning

        add_meaning(connection.player, reply)
    if connection.player.pulse.hurried:
        reply["hurried"] = True
    if "mode" in reply:
        connection.refused_with = None
    reply["ok"], connection.asked_date = True, "question" in reply
    connection.to_confirm = None
    return reply


def _find_function(connection: Connection, line: str) -> tuple[Function, str]:
    """The one for this line, and what to pass it."""
    if len(line.encode()) != len(line):
        from .grids import to_ascii

        line = to_ascii(line)
    line, state = line.strip(), connection.player.state
    word, _, argument = ("/help" if line.lower() in ("help", "?") else line).partition(" ")
    if word.startswith("/"):
        connection.player.make_room("console.commands")
        from .commands import find_command

        return find_command(connection.player, word, argument.strip()), argument.strip()
    if state.problem:
        raise PackError(state.problem)
    is_date = connection.asked_date and (line[:1].isdigit() or line.lower() in ("y", "yes"))
    if f"/{MAX_TURNS}" in line and not is_date:
        from .grids import take_heading

        return take_heading, line
    if word.isalpha() and len(word) != WORD_LENGTH and word.lower().strip(MARK_SPELLINGS):
        from .commands import point_to_command

        point_to_command(word)  # but stats and share are guesses
    if state.solving and not is_date:
        connection.player.make_room("console.rounds")
        from .rounds import take_row

        return take_row, line
    connection.player.make_room("console.practice")
    from .practice import answer_question, take_guess

    return answer_question if is_date else take_guess, line


def _new_editor() -> LineEditor:
    from .editor import LineEditor

    return LineEditor()


def _refusal(player: Player, error: Exception) -> Reply:
    from .text import refusal

    return refusal(player, error)


class Console:
    def __init__(
        self,
        player: Player,
        write: Callable[[str], object],
        colour: bool = False,
        echo: bool = True,
    ) -> None:
        """`colour` says that the terminal has it; `echo` is off where the terminal echoes."""
        self.connection = Connection(player, colour)
        self._player, self._write, self._echoes = player, write, echo
        self._editor: LineEditor | None = None  # only in mid-line, so that its code can be dropped
        self._previous_byte = self._warnings_told = 0
        self._asked_terminal = self._answering = self._lost_a_byte = False
        self._progress = ""

    def start(self) -> None:
        """Say where the player is, without searching."""
        self._show_position("", True)

    def feed(self, data: bytes | bytearray) -> None:
        for byte in data:
            previous, self._previous_byte = self._previous_byte, byte
            if byte == _CR or (byte == _LF and previous != _CR):
                self._end_line()
            elif byte != _LF and byte != HURRY[0] and byte != ASK_IF_BUSY[0]:
                self._press(byte)

    def idle(self) -> None:
        """Call when input has paused.

        A pause in mid-line means a person at a terminal, which can be asked to identify itself.
        Programs and line-by-line shells never pause there, so never see the question.
        """
        wanted = self._player.state.colour == "auto" and not self.connection.json
        if wanted and self._editor and not self._asked_terminal:
            self._asked_terminal = True
            self._write("\x1b[c")

    def show_change(self, before: State) -> None:
        """Show a move that another view has made, keeping what is half typed here."""
        if not self.connection.json:
            game, old = self._player.state.game, before.game
            self._write("\n")
            is_new = (game.kind, game.number) != (old.kind, old.number) and not game.has_begun()
            self._show_position("New game." if is_new else "", False)

    def show_progress(self, progress: str, asked: bool) -> None:
        """People see it on a line that is later wiped. A program is told only if it has `asked`."""
        if self.connection.json:
            if asked:
                self._write(f'{{"busy": "{progress}"}}\n')
        elif progress and progress != self._progress:
            self._progress = progress
            self._write("\r" + progress + HOW_TO_STOP)

    def end_progress(self) -> None:
        if self._progress:
            self._progress = ""
            self._write(WIPE)
            if not self._answering:  # the search was the display's, and the prompt is now gone
                self._write(self._prompt())

    def _say(self, line: str) -> None:
        self.end_progress()
        self._write(line + "\n")

    def _prompt(self) -> str:
        return PROMPT + (self._editor.shown() if self._editor else "")

    def _press(self, byte: int) -> None:
        try:
            self._editor = self._editor or self._player.attempt(_new_editor)
        except MemoryError:
            self._lost_a_byte = True  # and without its slash, /stats would be a guess
            return
        echo = self._editor.press(byte)
        self.connection.has_colour |= self._editor.terminal_answered
        if self._echoes and not self.connection.json:
            self._write(echo)

    def _end_line(self) -> None:
        """Answer with one whole reply. Unless that says "ok", nothing has changed."""
        before, was_json = self._player.state, self.connection.json
        editor, self._editor = self._editor, None
        out_of_memory = _NO_MEMORY_JSON if was_json else _NO_MEMORY_TEXT
        if self._echoes and not was_json:
            self._write("\n")
        self._answering = True
        try:
            if self._lost_a_byte:
                raise MemoryError
            connection = copy(self.connection)
            connection.say, connection.said = None if was_json else self._say, 0
            with self._player.pulse:
                pieces = self._answer(connection, editor)
            for piece in pieces:
                self._write(piece)
                if was_json:  # only a long list can fail part of the way through
                    out_of_memory = _CUT_SHORT_JSON
            self.connection = connection
        except MemoryError:
            self._player.go_back(before)
            self._write(out_of_memory)
        self._answering = self._lost_a_byte = False
        if not self.connection.json:
            self._write(PROMPT)

    def _answer(self, connection: Connection, editor: LineEditor | None) -> Iterable[str]:
        try:
            line = editor.line() if editor else ""
        except InputError as error:
            reply = {"ok": False, "error": str(error)}
        else:
            if not line and connection.json:
                return ()
            if not line:
                line, self._warnings_told = "/show", 0  # whoever has just connected missed them
            reply = answer(connection, line)
        return self._player.attempt(self._pieces, connection, reply)

    def _show_position(self, message: str, guide: bool) -> None:
        player = self._player
        if player.state.problem:
            reply = _refusal(player, PackError(player.state.problem))
        else:
            reply = position(player, message, guide)
        for piece in player.attempt(self._pieces, self.connection, reply):
            self._write(piece)
        self._write(self._prompt())

    def _pieces(self, connection: Connection, reply: Reply) -> Iterable[str]:
        """All are made before any is written, unless it is a list that the heap may not hold."""
        from .text import json_pieces, text_lines

        is_long = "words" in reply or "games" in reply
        if connection.json or "json" in reply:
            return json_pieces(reply) if is_long else list(json_pieces(reply))
        warnings = self._player.warnings
        lines = text_lines(connection, reply, warnings[self._warnings_told :])
        made = lines if is_long else list(lines)
        self._warnings_told = len(warnings)
        return made

"""Someone at the console, on this computer: bytes go through the real editor and parser."""

import itertools
import json
import re
from array import array

from support.packs import make_graded_bytes, make_pack_bytes
from wordle32.chance import draw_answers
from wordle32.console import Console, commands
from wordle32.pack import Pack
from wordle32.session import Session

FAMILY = "drill frill grill krill prill"
OTHERS = (
    "about alley apple aroma balsa basal cause could crane crate ecole elder error fight llama "
    "light might moist night panda right salet sight slows speed tarse tight fling"
)
WORDS = f"{FAMILY} {OTHERS}".split()
# Each command's name, and the module that the table gives for it.
COMMANDS = {
    found["name"]: found["module"]
    for row in commands.rows()
    if (found := re.match(r"(?P<module>\w*)[^|]*\| +/(?P<name>\w+)", row))
}


def write_pack(folder, words=WORDS, answers=None, name="en", **options):
    path = folder / f"{name}.w32"
    path.write_bytes(make_pack_bytes(words, answers, **options))
    return path


def write_graded_pack(folder, answers, known="", rare="", name="en", **options):
    path = folder / f"{name}.w32"
    path.write_bytes(make_graded_bytes(answers, known, rare, **options))
    return path


def snapshot(player):
    """Everything that an action may change, as plain values."""

    def plain(value):
        if isinstance(value, list | tuple):
            return [plain(item) for item in value]
        if isinstance(value, bytearray | array):  # a copy, or a change in place would not show
            return list(value)
        if isinstance(value, Pack) or not hasattr(value, "__dict__"):
            return value
        return {name: plain(field) for name, field in vars(value).items()}

    return plain(player.state)


class Player:
    """`ask` speaks JSON and `type` reads the screen. State is saved after every line."""

    def __init__(self, *packs, state=None, **console_options):
        self.packs, self.state, self.console_options = packs, state, console_options
        self.seeds = itertools.count(1000)
        self.restart()

    def restart(self):
        """As after a power cut: nothing more is saved."""
        self.output = []
        packs = [(path.stem, str(path)) for path in self.packs]
        self.session = Session(packs, lambda: next(self.seeds), self.state and str(self.state))
        self.console = Console(self.session.player, self.output.append, **self.console_options)
        self.console.start()
        self.greeting = self.read()

    def read(self):
        text = "".join(self.output)
        self.output.clear()
        return text

    def press(self, keys):
        self.console.feed(keys if isinstance(keys, bytes) else keys.encode())
        self.session.save()
        return self.read()

    def type(self, *lines):
        """What the last line brings to the screen."""
        if self.console.connection.json:
            self.press("/json off\r")
        return [self.press(line + "\r") for line in lines][-1]

    def ask(self, *lines):
        """The reply to the last line. Those before it must succeed."""
        if not self.console.connection.json:
            self.press("/json on\r")
        reply = {"ok": True}
        for line in lines:
            assert reply["ok"], reply
            text = self.press((line if isinstance(line, bytes) else line.encode()) + b"\n")
            assert text.count("\n") == 1, text
            reply = json.loads(text)
        return reply

    def refused(self, line):
        """The error for a line, which must have changed nothing."""
        self.ask()
        before = self.snapshot()
        reply = self.ask(line)
        assert reply["ok"] is False, reply
        assert self.snapshot() == before
        return reply["error"]

    def snapshot(self):
        return snapshot(self.session.player)

    def answers(self):
        return [self.session.pack.alphabet.decode(word) for word in self.session.game.answers]

    def play(self, answer):
        """Start a game, by its seed, whose answer is the one given."""
        pack = self.session.pack
        wanted = [pack.alphabet.encode(answer)]
        seed = next(seed for seed in range(10**5) if draw_answers(pack, seed, 1) == wanted)
        return self.ask(f"/play {seed}")

"""Seeded random play of every mode on a virtual board, to show that a heap is large enough.

Each function raises AssertionError at the first thing that the board had no memory for.
"""

import random

from display_player import Player
from support.handheld import local_session, press
from support.oracle import feedback
from support.serial_client import ask, connect, expect
from wordle32.display.devices import BACK, CHOOSE, ENTER, MENU, NEXT
from wordle32.game import KINDS
from wordle32.solver import STRATEGIES
from wordle32_host import resources
from wordle32_host.board import profiles

LOOKS = "/hint|/hint|/hint|/list|/list 700|/show|/stats|/info|/help|/help all|/strategy|undo|cran"
SETTINGS = "/hard on|/hard off|/contrast on|/contrast off|/colour on|/opener auto|/date 2026-12-25"
RECORD = "/history|/history 60|/history review|/history review 3|/progress|/define|/define crane"
ADVICE = "/seen on|/seen off|/seen clear|/vocabulary all|/vocabulary familiar|/vocabulary familiar"


class Typist:
    """Plays games and rounds to their ends, now in JSON and now in text."""

    def __init__(self, board, seed):
        self.port, self.chance = connect(board), random.Random(seed)
        self.is_json = False
        self.set_json(True)
        self.words = {name: common_words(name) for name in resources.shipped_packs()}
        self.language = self.send("/lang")["pack"]

    def set_json(self, wanted):
        self.port.write(b"\x15")
        assert ask(self.port, f"/json {'on' if wanted else 'off'}")["ok"]
        if not wanted:
            expect(self.port, b"> ")
        self.is_json = wanted

    def send(self, line):
        if self.is_json:
            said = reply = ask(self.port, line)
        else:
            self.port.write(line.encode() + b"\r")
            said, reply = expect(self.port, b"\n> "), {}
        assert "too little" not in str(said), (line, said)
        return reply

    def confirm(self, line):
        self.send(line)
        if not self.is_json:
            self.send("y")

    def word(self):
        return self.chance.choice(self.words[self.language])

    def sometimes(self, share, lines):
        while self.chance.random() < share:
            self.send(self.chance.choice(lines.split("|")))

    def set_scene(self):
        chance = self.chance
        self.sometimes(0.5, SETTINGS + f"|/opener {self.word()}")
        past = " ".join(self.word() for _ in range(chance.randint(1, 20)))
        self.sometimes(0.4, ADVICE + f"|/seen {past}" * 3)
        self.send("/strategy " + chance.choice(["best"] * 9 + STRATEGIES))
        if chance.random() < 0.2:
            self.language = chance.choice(list(self.words))
            self.send(f"/lang {self.language}")

    def start_game(self):
        kind = self.chance.choice(KINDS)
        argument = {"date": f"2027-01-{self.chance.randint(1, 28)}", "dodge": ""}
        argument |= {"friend": self.word(), "drill": self.chance.choice(["1", "2", "greys 3"])}
        name = "play" if kind is KINDS[0] else kind.name
        self.confirm(f"/{name} {argument.get(kind.origin, self.chance.randrange(10**6))}")
        return kind

    def start_round(self):
        """Returns the answers of the game that is played elsewhere."""
        kind = self.chance.choice([KINDS[0]] * 3 + [kind for kind in KINDS if kind.has_round])
        self.send("/solve" if kind is KINDS[0] else f"/solve {kind.name}")
        return [self.word() for _ in range(kind.boards)]

    def report_rows(self, answers, count):
        for _ in range(count):
            suggested = self.send("/show").get("suggest")
            guess = suggested[0] if suggested and self.chance.random() < 0.7 else self.word()
            marks = " ".join(feedback(guess, answer) for answer in answers)
            typed = self.mistyped(marks) if self.chance.random() < 0.25 else marks
            reply = self.send(f"{guess} {typed}")
            if reply.get("ok", True):
                answers = [answer for answer in answers if answer != guess]
            if typed != marks:
                self.sometimes(0.6, f"/fix a|/fix b|/fix {reply.get('turn', 1)} {guess} {marks}")
            self.sometimes(0.3, LOOKS + f"|0|/undo|/seen {guess}")

    def mistyped(self, marks):
        at = self.chance.randrange(5)
        return marks[:at] + self.chance.choice("-=+") + marks[at + 1 :]

    def play_one(self):
        chance = self.chance
        self.set_json(chance.random() < 0.6)
        self.set_scene()
        if chance.random() < 0.45:
            for _ in range(chance.randint(1, self.start_game().turns)):
                self.send(self.word())
                self.sometimes(0.4, LOOKS)
            self.confirm("/giveup")
        elif chance.random() < 0.85:
            self.report_rows(self.start_round(), chance.randint(1, 6))
        else:
            guesses = [self.word() for _ in range(3)]
            squares = str.maketrans("-=+", "⬜🟨🟩")
            grid = [feedback(guess, guesses[-1]).translate(squares) for guess in guesses]
            for line in ("Wordle 1,010 3/6", *grid, *guesses):
                self.send(line)
        self.sometimes(0.6, "/review|/review|/review 1|/share|/resume|/bench")
        self.sometimes(0.4, RECORD)
        self.sometimes(0.2, f"/suggest --hard {self.word()}:-----|/suggest --strategy entropy")

    def finish(self):
        self.set_json(True)
        assert self.send("/info")["warnings"] == []
        self.port.close()


def common_words(name):
    pack = local_session([name]).pack
    return [pack.alphabet.decode(word) for word in pack.words(pack.tiers[0])]


def play_over_serial(board, seed, games):
    typist = Typist(board, seed)
    for _ in range(games):
        typist.play_one()
    typist.finish()


class Thumb:
    """Presses without looking, so that no second copy of the game has to keep up."""

    def __init__(self, hardware, name, chance, after_press=lambda: None):
        self.hardware, self.profile, self.chance = hardware, profiles.load(name), chance
        self.after_press = after_press

    def press(self, *gestures):
        for gesture in gestures:
            press(self.hardware, self.profile, gesture)
            self.after_press()

    def play_move(self, word, language):
        """With buttons, the wheel's first letters or a few colours; else `word`."""
        if self.profile["touch"]:
            twin = Player(self.profile, local_session([language]))
            twin.spell(word)
            tiles = [(18 + 30 * self.chance.randrange(5), y) for y in (45, 75, 105)]
            self.press(*twin.gestures, *tiles, *[(15, 300)] * self.chance.randint(1, 4))
        elif self.profile["keyboard"]:
            self.press(
                *word, *self.chance.choices("0012", k=2), *[ENTER] * self.chance.randint(1, 4)
            )
        else:
            self.press(*self.chance.choices([CHOOSE, NEXT], [6, 1], k=12))

    def use_menu(self):
        """Any item, and then any of the menu or page that it opens."""
        chance = self.chance
        if self.profile["touch"]:
            turn = [(170, 15)] * (chance.random() < 0.35)
            self.press((221, 15), *turn, *((120, 45 + 32 * chance.randrange(n)) for n in (9, 6)))
        else:
            self.press(*[MENU] if self.profile["keyboard"] else [BACK] * 2)
            for most in (17, 6):
                self.press(*[NEXT] * chance.randrange(most), CHOOSE)


def play_on_display(board, hardware, name, seed, games):
    """Presses, between lines that set the scene; and now and then a whole game over serial."""
    typist = Typist(board, seed)
    chance, thumb = typist.chance, Thumb(hardware, name, typist.chance)
    for _ in range(games):
        typist.set_scene()
        if chance.random() < 0.5:
            typist.report_rows(typist.start_round(), chance.randrange(3))
        else:
            typist.start_game()
            typist.send(typist.word())
            typist.sometimes(0.4, "/giveup")
        hardware.settle()
        for _ in range(3):
            thumb.play_move(typist.word(), typist.language)
            thumb.use_menu()
        typist.language = typist.send("/lang")["pack"]
        assert typist.send("/info")["warnings"] == []
        if chance.random() < 0.3:
            typist.play_one()
            typist.set_json(True)
    typist.finish()

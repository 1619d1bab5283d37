"""A virtual board with a display, played by its own buttons, keys or touch screen.

A `Player` on this computer starts from the same saved state and decides what to press.
"""

import tempfile
from pathlib import Path

from display_player import Player
from support.deployed import STATE, deployed_board
from support.serial_client import ask, connect
from wordle32.display.devices import BACK, CHOOSE, DELETE, ENTER, MENU, NEXT, PREVIOUS
from wordle32.pack import open_pack
from wordle32.session import Session
from wordle32_host import resources
from wordle32_host.board import profiles
from wordle32_host.virtual_board.board import DEFAULT_HEAP
from wordle32_host.virtual_board.hardware import Hardware

HEAP = DEFAULT_HEAP
TAP, HOLD, LONG_HOLD = 60, 450, 1200
# By the number of buttons: which one gives each event, and how it is pressed.
PRESSES = {
    1: {NEXT: (0, TAP), CHOOSE: (0, HOLD), BACK: (0, LONG_HOLD)},
    2: {NEXT: (0, TAP), PREVIOUS: (0, HOLD), CHOOSE: (1, TAP), BACK: (1, HOLD)},
    3: {PREVIOUS: (0, TAP), BACK: (0, HOLD), CHOOSE: (1, TAP), NEXT: (2, TAP)},
}
KEYS = {
    NEXT: ".",
    PREVIOUS: ";",
    CHOOSE: "/",
    BACK: ",",
    ENTER: "enter",
    DELETE: "backspace",
    MENU: "tab",
    " ": "space",
}


def local_session(packs, state_dir=None):
    paths = [resources.pack_path(str(pack)) for pack in packs]
    return Session([(path.stem, str(path)) for path in paths], lambda: 12345, state_dir)


def letters_of(packs):
    letters = ""
    for name in packs:
        pack = open_pack(str(resources.pack_path(str(name))))
        letters += pack.alphabet.letters
        pack.close()
    return letters


def press(hardware, profile, gesture):
    if isinstance(gesture, tuple):
        hardware.touch(*gesture, ms=TAP)
    elif profile["keyboard"]:
        hardware.key(KEYS.get(gesture, gesture), ms=TAP // 3)
    else:
        buttons = profile["buttons"]
        button, ms = PRESSES[len(buttons)][gesture]
        hardware.press(buttons[button], ms)


class Handheld:
    def __init__(self, virtual_board, folder, name, packs, lines=(), heap=HEAP, boot=None):
        """The board starts with the state that `lines` leave behind, and `boot` as boot.py."""
        self.profile = profiles.load(name)
        state = Path(tempfile.mkdtemp(dir=folder))
        session = local_session(packs, str(state))
        for line in lines:
            reply = session.handle(line)
            assert reply["ok"], (line, reply)
        session.close()
        saved = [path for path in state.rglob("*") if path.is_file()]
        files = {f"{STATE}/{path.relative_to(state)}": path.read_bytes() for path in saved}
        files["/boot.py"] = boot
        self.hardware = Hardware(name)
        self.board = deployed_board(
            virtual_board, folder, map(str, packs), name, files, heap=heap, hardware=self.hardware
        )
        self.hardware.settle()
        session = local_session(packs, str(state))
        self.player = Player(self.profile, session, self.make, letters_of(packs))

    def make(self, gesture):
        press(self.hardware, self.profile, gesture)

    def send(self, *lines):
        """Over serial, to the board and to the player's own session."""
        with connect(self.board) as port:
            for line in ("/json on", *lines, "/json off"):
                reply = ask(port, line)
                assert reply["ok"], (line, reply)
                self.hardware.settle()
                self.player.session.handle(line)
        self.player.ui.draw()

    def screenshot(self):
        return self.hardware.screenshot()

"""What the tests of the screens' logic ask of a `display_player.Player`."""

from pathlib import Path

import pytest

from display_player import Player
from support.handheld import local_session
from wordle32_host.board import profiles

OWN_WIRING = str(Path(__file__).parents[1] / "samples" / "profile-v1.json")
BOARDS = ["oled", "t-display", "cardputer", "cyd", OWN_WIRING]
on_each_board = pytest.mark.parametrize("board", BOARDS, ids=lambda name: Path(name).stem)


def starter(packs, **options):
    """Gives `start(board, *lines)`: someone at that board, once the lines have been sent."""

    def start(board, *lines):
        session = local_session(packs)
        for line in lines:
            assert session.handle(line)["ok"], line
        return Player(profiles.load(board), session, **options)

    return start


def spelled(player):
    return "".join(player.session.pack.alphabet.letters[c] for c in player.play.letters)


def labels(player):
    player.open_menu()
    return [label for label, _ in player.ui.screen.items]


def marks(player):
    return "".join("-=+"[mark] for mark in player.play.marks)


def rows(player):
    return player.session.handle("/show")["rows"]


def assert_labels_fit(player):
    font = player.painter.font
    for (_, _, width, height), (style, label) in player.painter.boxes.items():
        x, _ = font.origin(label, width, height, style)
        assert len(label) < 2 or x + font.width(label) <= width, label


def over_serial(player, line):
    assert player.session.handle(line)["ok"]
    player.ui.draw()


def read_all(player):
    """The text of every screen of the page that is up."""
    screens = [player.text()]
    for _ in range(player.ui.screen.screens - 1):
        player.next_screen()
        assert_labels_fit(player)
        screens.append(player.text())
    return " ".join(screens)

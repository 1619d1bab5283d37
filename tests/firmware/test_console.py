"""Keys, line ends, JSON framing and what the screen shows."""

import importlib
import json
import pkgutil
import re

import pytest

from support.player import COMMANDS, Player, write_pack
from wordle32 import console
from wordle32.console import commands
from wordle32.solver import Solver


@pytest.fixture
def player(tmp_path):
    return Player(write_pack(tmp_path))


@pytest.mark.parametrize("end", ["\r", "\n", "\r\n"])
def test_each_kind_of_enter_ends_one_line(player, end):
    player.play("apple")
    replies = player.press(f"crane{end}moist{end}").splitlines()
    assert [json.loads(reply)["turn"] for reply in replies] == [1, 2]
    player.type("/play")
    assert player.press(f"crane{end}").count("\n> ") == 1


@pytest.mark.parametrize(
    "keys",
    [
        "panxx\b\bda",
        "panxx\x7f\x7fda",
        "\b\bpanda",
        "pa\x1b[A\x1b[1;5D\x1bOP\x1b[3~nda",
        "\x1b[200~panda\x1b[201~",
        "oops\x15panda",
        "pané\bda",
        "pan⬜\ufe0f\b🟩\bda",
        "pan\x00\bda",
        "\tPANDA ",
        "panda" + "x" * 300 + "\b" * 300,
    ],
)
def test_editing_keys(player, keys):
    player.play("apple")
    assert player.ask(keys)["feedback"] == "==---"


def test_typing_is_echoed_a_whole_character_at_a_time(player):
    assert [player.press(bytes([byte])) for byte in "é\b".encode()] == ["", "é", "\b \b"]


def test_echo_can_be_left_to_the_terminal(tmp_path):
    assert Player(write_pack(tmp_path), echo=False).press("cra") == ""


@pytest.mark.parametrize("typed", ["", "cra", "\x1b[", "x" * 300])
def test_ctrl_c_is_never_swallowed(player, typed):
    with pytest.raises(KeyboardInterrupt):
        player.press(typed + "\x03")


@pytest.mark.parametrize(
    "line",
    [
        b"\xff\xfe",
        b"cra\x00ne",
        b"crane\xc3",
        b"\x80crane",
        b"cr\xc1\xa1ne",
        b"\xed\xa0\x80",
        b"\xf4\x90\x80\x80",
        b"/play \xc2\x9b",
    ],
)
def test_noise_is_refused(player, line):
    assert "not text" in player.refused(line)


def test_a_line_may_have_256_bytes(player):
    assert "over 256 bytes" in player.refused("crane".ljust(257))
    assert player.ask("crane".ljust(256))["turn"] == 1


def test_json_mode_has_no_echo_or_prompt_and_ignores_blank_lines(player):
    assert player.press("/json on\r") == '/json on\n{"ok": true, "json": true}\n'
    assert player.press("\r\n  \n\r") == ""
    assert json.loads(player.press("/info\n"))["free"] is None
    assert player.press("/json off\n") == '{"ok": true, "json": false}\n> '


def test_a_move_made_with_buttons_is_shown_to_people_only(player):
    player.play("apple")
    before = player.session.player.state
    player.session.handle("panda")
    player.console.show_change(before)
    assert player.read() == ""
    player.type("/show")
    player.press("moi")
    before = player.session.player.state
    player.session.handle("aroma")
    player.console.show_change(before)
    screen = player.read()
    assert "aroma +----" in screen
    assert screen.endswith("> moi")


def test_a_first_time_player_is_told_what_to_type(player):
    for screen in (player.greeting, player.press("\r")):
        assert "Type a guess" in screen
        assert "+ right place" in screen
        assert "/help" in screen
    assert "crane --=-+" in player.type("/solve")


def test_a_whole_game_reads_from_the_marks_alone(player):
    player.play("apple")
    screen = player.type("alley")
    assert "1/6   alley +=-=-\nKnown: a _ _ _ _   in: a e l   out: y\nUntried: b c d f" in screen
    screen += player.type("apple")
    assert "2/6   apple +++++\nYou won in 2!" in screen
    assert "\x1b" not in screen


def test_colour_adds_to_the_marks_and_can_be_switched(tmp_path):
    player = Player(write_pack(tmp_path), colour=True)
    player.play("apple")
    screen = player.type("alley")
    assert "\x1b[30;42m a \x1b[0m\x1b[30;43m l \x1b[0m\x1b[97;100m l " in screen
    assert "+=-=-" in screen
    assert "48;5;208m a " in player.type("/contrast on", "/show")
    assert "\x1b" not in player.type("/colour off", "/show")
    assert "\x1b" not in player.type("/colour auto", "/terminal plain", "/show")
    assert "\x1b" in player.type("/color on", "/show")


def test_only_a_terminal_with_someone_typing_is_asked_about_colour(player):
    player.type("crane")
    player.console.idle()
    assert player.read() == ""
    player.press("/sh")
    player.console.idle()
    player.console.idle()
    assert player.read() == "\x1b[c"
    assert "\x1b[0m" in player.press("\x1b[?1;2cow\r")


@pytest.mark.parametrize("colour", ["on", "off"])
def test_screens_fit_80_columns(player, colour):
    lines = ["/help all", "/quordle 1", "crane", "/solve quordle", "/solve", "/stats"]
    screen = "".join(player.type(line) for line in [f"/colour {colour}", *lines])
    assert max(map(len, re.sub(r"\x1b\[.*?m", "", screen).splitlines())) <= 80


def test_help_names_every_command_meant_for_people(player):
    helped = {line.split()[0] for line in player.ask("/help")["help"]}
    commands = {f"/{name}" for name in COMMANDS}
    assert commands - helped == {"/color", "/date", "/terminal"}
    assert len(player.ask("/help undo")["help"]) == 1


@pytest.mark.parametrize("spoil", [lambda data: data[:40], lambda data: data[:-1] + b"?", None])
def test_a_bad_pack_says_what_to_do_and_another_can_be_chosen(tmp_path, spoil):
    bad, good = write_pack(tmp_path), write_pack(tmp_path, name="fr", language="fr")
    bad.write_bytes(spoil(bad.read_bytes())) if spoil else bad.unlink()
    player = Player(bad, good)
    assert "deploy again" in player.greeting
    for line in ("crane", "/info", "/solve"):
        assert "deploy again" in player.ask(line)["error"]
    assert player.ask("/lang fr", "crane")["turn"] == 1
    assert "deploy again" in player.refused("/lang en")
    assert player.ask("moist")["turn"] == 2


def test_no_pack_at_all():
    assert "flash" in Player().ask("crane")["error"]


def test_running_out_of_memory_changes_nothing(player, monkeypatch):
    def exhausted(*arguments):
        raise MemoryError

    player.ask("/solve")
    monkeypatch.setattr(Solver, "advise", exhausted)
    for line in ("crane -----", "0", "/hard on", "/strategy entropy", "/opener moist"):
        assert "memory" in player.refused(line)


def test_help_is_short_for_people_unless_they_ask_for_all(player):
    def named(screen):
        return set(re.findall(r"^  /(\w+)", screen, re.MULTILINE))

    short, everything = player.type("/help"), player.type("/help all")
    assert {"play", "solve", "hint", "undo", "help"} <= named(short)
    assert len(named(short)) <= 12
    assert "/help all" in short
    assert named(everything) == set(COMMANDS) - {"color", "date", "terminal"}
    for line in ("/help", "/help all"):
        assert player.ask(line)["help"] == everything.splitlines()[1:-1]


def test_the_table_of_commands_and_their_functions_match():
    names = [found.name for found in pkgutil.iter_modules(console.__path__)]
    functions = {
        attribute.removeprefix("do_"): name
        for name in names
        for attribute in vars(importlib.import_module(f"wordle32.console.{name}"))
        if attribute.startswith("do_")
    }
    assert functions == COMMANDS
    assert sum(row.split("|")[0].strip(" *-?!") != "" for row in commands.rows()) == len(COMMANDS)


@pytest.mark.parametrize("start", ["/play", "/solve"])
class TestWithoutTheSlash:
    @pytest.mark.parametrize("line", ["help", "HELP", "?"])
    def test_help_is_given(self, player, start, line):
        assert player.ask(start, line) == player.ask("/help")

    @pytest.mark.parametrize(
        ("line", "pointer"),
        [("undo", "/undo"), ("hint", "/hint"), ("Hint", "/hint"), ("quit", "close the terminal")],
    )
    def test_the_way_is_pointed_out(self, player, start, line, pointer):
        player.ask(start, "crane" if start == "/play" else "crane -----")
        assert pointer in player.refused(line)

"""The history's files: how they grow, and what damage to them costs."""

from binascii import crc32

import pytest

from support.player import Player, write_pack


@pytest.fixture
def player(tmp_path):
    return Player(write_pack(tmp_path), state=tmp_path / "state")


def play(player, numbers):
    """Games whose one guess spells a number."""
    for number in numbers:
        player.ask("/play", spelled(number) + "!", "/giveup")


def spelled(number):
    return "".join("qrstuvwxyz"[int(digit)] for digit in f"{number:05}")


def listed(player):
    return [game["rows"][0][:5] for game in player.ask("/history 9999")["games"]]


def test_it_is_only_added_to_and_keeps_a_thousand_games_in_bounded_room(player):
    before = {}
    for first in range(0, 1200, 40):
        play(player, range(first, first + 40))
        now = {path.name: path.read_bytes() for path in player.state.glob("history-*")}
        assert all(now[name].startswith(before[name]) for name in now.keys() & before.keys())
        assert min(1000, first + 40) <= b"".join(now.values()).count(b"\n") <= 1050
        before = now
    player.restart()
    assert listed(player)[:1000] == [spelled(number) for number in range(1199, 199, -1)]


def test_the_same_game_twice_is_two_games(player):
    for _ in range(2):
        player.ask("/play 1", "zzzzz!", "/giveup")
        player.restart()
    assert listed(player) == ["zzzzz"] * 2


@pytest.mark.parametrize(
    "spoil",
    [
        lambda line: line[:-9],
        lambda line: line[:20] + b"\xff" + line[21:],
        lambda line: b"\0" * 300,
        lambda line: b"%08x\t2\tnewer\n" % crc32(b"2\tnewer"),
    ],
)
def test_a_spoilt_line_costs_only_its_own_game(player, spoil):
    play(player, [1, 2])
    path = player.state / "history-1"
    first, second = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(first + spoil(second))
    player.restart()
    play(player, [3])
    assert listed(player) == [spelled(3), spelled(1)]


def test_a_round_that_was_entered_just_before_a_power_cut_is_listed_once(player):
    player.ask("/play", "/solve", "light +++++")
    before = {path: path.read_bytes() for path in player.state.iterdir()}
    player.ask("/solve")
    for path, data in before.items():
        path.write_bytes(data)
    player.restart()
    assert listed(player) == ["light"]
    assert player.ask("/solve", "/stats")["real"]["played"] == 1
    assert listed(player) == ["light"]


def test_a_game_whose_language_has_gone_is_listed_and_says_what_it_needs(player, tmp_path):
    french = write_pack(tmp_path, ["ecole"], name="fr", language="fr")
    Player(french, state=player.state).ask("ecole")
    player.restart()
    assert "ecole (fr)" in player.type("/history")
    assert "needs word list fr" in player.refused("/history review 1")

"""Past answers outlast resets and packs, and a save that fails does not cost the list."""

import errno
import io
import random
from itertools import product

import pytest

from support.player import Player, write_pack
from wordle32 import storage
from wordle32.actions.settings import set_seen

WORDS = list(map("".join, product("abcde", repeat=5)))
PAST = random.Random(1).sample(WORDS, 700)  # so that the file is written in several pieces


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def player(tmp_path, state):
    french = write_pack(tmp_path, ["ecole", PAST[0]], name="fr", language="fr")
    player = Player(write_pack(tmp_path, WORDS, WORDS[::50]), french, state=state)
    add(player, PAST)
    player.session.save()
    return player


def add(player, words):
    core = player.session.player
    set_seen(core, add=[core.state.pack.alphabet.encode(word) for word in words])


def past(player):
    """Those that the pack has."""
    return sorted(player.ask("/strategy random", "/solve", "/list 9999").get("past", []))


def seen_file(state):
    (path,) = [path for path in state.glob("seen-*") if not path.suffix]
    return path


def test_they_outlast_a_reset_and_so_do_off_and_clear(player):
    player.restart()
    assert past(player) == sorted(PAST)
    for line, kept in (
        ("/seen off", (700, False)),
        ("/seen clear", (0, False)),
        ("/seen on", (0, True)),
    ):
        player.ask(line)
        player.restart()
        reply = player.ask("/seen")
        assert (reply["seen"], reply["seen_on"]) == kept
        assert player.ask("/info")["warnings"] == []


@pytest.mark.parametrize("is_saved", [True, False], ids=["a folder", "no folder"])
def test_each_language_has_its_own(player, state, is_saved):
    if not is_saved:
        player.state = None
        player.restart()
        add(player, [*PAST, "zzzzz"])
        player.ask("/seen forget zzzzz")
    assert player.ask("/lang fr", "/seen")["seen"] == 0
    player.ask("/seen ecole", "/lang en")
    if is_saved:
        player.restart()
    assert past(player) == sorted(PAST)
    player.ask("/lang fr")
    assert past(player) == ["ecole"]


def test_words_that_leave_a_rebuilt_pack_are_known_when_they_return(player, tmp_path):
    """More leave than could be added from outside the pack."""
    smaller = [*WORDS[::7], "zzzzz"]
    write_pack(tmp_path, smaller, smaller[-9:])
    player.restart()
    assert past(player) == sorted(set(PAST) & set(smaller))
    assert player.ask("/seen zzzzz")["seen"] == len(PAST) + 1
    write_pack(tmp_path, [*WORDS, "zzzzz"], WORDS[::40])
    player.restart()
    assert past(player) == sorted([*PAST, "zzzzz"])


def test_they_wait_while_a_pack_has_another_alphabet(player, tmp_path):
    write_pack(tmp_path, ["abcab"], letters="cba")
    player.restart()
    assert player.ask("/seen abcab")["seen"] == 1
    write_pack(tmp_path, WORDS, WORDS[::50])
    player.restart()
    assert past(player) == sorted(PAST)


def test_other_moves_do_not_write_them_again(player, state):
    seen_file(state).unlink()
    player.ask("/solve", "zzzzz -----", "/undo", "/hard on", "/play", "/seen")
    assert not list(state.glob("seen-*"))


def test_a_newer_versions_list_is_left_alone(player, state):
    path = seen_file(state)
    path.write_bytes(b"W32\x04 anything")
    player.restart()
    assert "newer wordle32" in player.greeting
    assert player.ask("/seen abcde", "/lang fr", "/lang en", "/seen")["seen"] == 1
    assert path.read_bytes() == b"W32\x04 anything"


@pytest.mark.parametrize("record", [b"", b"\0\0", b"\0" * 7, b"\0" * 4 + b"\xff" * 4])
def test_an_unsound_list_under_a_right_checksum_is_set_aside(player, state, record):
    storage.write_file(str(state), seen_file(state).name, [record])
    player.restart()
    assert "set aside" in player.greeting
    assert player.ask("/seen abcde")["seen"] == 1


def failing_after(writes, error):
    left = [writes]

    class File(io.FileIO):
        def write(self, data):
            left[0] -= 1
            if left[0] < 0:
                raise error
            return super().write(data)

    return File


FULL = OSError(errno.ENOSPC, "full")


def test_a_full_flash_loses_none_once_there_is_room(player, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "open", failing_after(0, FULL), raising=False)
        assert player.ask("/seen zzzzz", "/lang fr", "/lang en", "/seen")["seen"] == 701
        assert "storage is full" in player.ask("/info")["warnings"][0]
    player.ask("/info")
    player.restart()
    assert player.ask("/seen")["seen"] == 701


@pytest.mark.parametrize("error", [FULL, KeyboardInterrupt(), MemoryError()], ids=repr)
def test_a_save_that_stops_halfway_leaves_the_list_before(player, monkeypatch, error):
    add(player, [next(word for word in WORDS if word not in PAST)])
    with monkeypatch.context() as patch:
        patch.setattr(storage, "open", failing_after(2, error), raising=False)
        if error is FULL:
            player.session.save()
        else:
            with pytest.raises(type(error)):
                player.session.save()
    player.restart()
    assert player.ask("/info")["warnings"] == []
    assert past(player) == sorted(PAST)


def test_a_save_in_mid_search_spoils_neither_the_search_nor_the_list(player):
    core, looks = player.session.player, []

    class Saver:
        begin = end = staticmethod(lambda: None)

        def look(self):
            looks.append(core.save(in_a_search=True))

    add(player, ["zzzzz"])
    lines = ["/suggest aabbq:=----", "/suggest --hard eeqqq:=----"]
    undisturbed = [player.session.handle(line) for line in lines]
    core.pulse.watcher = Saver()
    assert [player.session.handle(line) for line in lines] == undisturbed
    assert len(looks) > 3
    core.save()
    player.restart()
    assert player.ask("/seen")["seen"] == 701
    assert past(player) == sorted(PAST)

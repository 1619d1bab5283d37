"""The bot in headless Chromium, on local pages built like each site's."""

import dataclasses
import socket
from string import ascii_lowercase

import pytest
from PIL import Image

from support.wordle_site import serving, small_pack
from wordle32.alphabet import Alphabet
from wordle32.rules import hard_mode_breach, score
from wordle32_host.bot import player
from wordle32_host.bot.site import load_site
from wordle32_host.console.adviser import Adviser
from wordle32_host.console.local import open_session
from wordle32_host.errors import CommandError


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.fixture
def play(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def play(name, url, hard=False, timeout=30, **changes):
        site = dataclasses.replace(load_site(name), url=url, **changes)
        with open_session(small_pack(tmp_path), saved=False) as session:
            adviser = Adviser(session.handle)
            return player.play_site(browser, site, adviser, hard=hard, timeout=timeout)

    return play


@pytest.mark.parametrize("name", ["nyt", "react-wordle"])
def test_it_gets_past_the_dialogs_replaces_refused_words_and_wins(play, server, name, capsys):
    server.refusals = (1, 2, 4)
    rows = play(name, server.url(name))
    assert rows == server.rows
    assert rows[-1] == ("shard", "+++++")
    assert len(set(server.entered)) == len(server.entered) == len(rows) + 3
    printed = capsys.readouterr()
    assert printed.out.splitlines() == [" ".join(row) for row in rows]
    assert printed.err.splitlines() == [f"The page refused {server.entered[i]}." for i in (0, 1, 3)]


def test_a_refusal_too_brief_to_be_seen_is_still_noticed(play, server):
    server.refusals = (1,)
    assert player.is_won(play("nyt", server.url("nyt", shakeMs=0)))
    assert server.entered[0] not in dict(server.rows)


@pytest.mark.parametrize("key", ["a", "Enter"])
def test_a_dialog_that_swallows_a_key_costs_nothing(play, server, key):
    rows = play("nyt", server.url("nyt", interruptAt=key, stepMs=0))
    assert player.is_won(rows)
    assert server.entered == [word for word, _ in rows]


def test_it_goes_on_from_the_pages_rows_and_stops_after_the_sixth(play, server):
    server.answer = "watch"
    rows = play("nyt", server.url("nyt", played=["catch"] * 5, stepMs=0))
    assert rows == server.rows
    assert (len(rows), player.is_won(rows)) == (6, False)


def test_hard_mode_keeps_what_is_known(play, server):
    server.answer = "catch"
    rows = play("nyt", server.url("nyt", played=["watch"], stepMs=0), hard=True)
    encode = Alphabet(ascii_lowercase, "").encode
    known = [(encode("watch"), score(encode("watch"), encode("catch")))]
    assert [hard_mode_breach(encode(word), known) for word, _ in rows] == [None] * len(rows)


def test_a_page_that_refuses_everything_is_given_up(play, server, monkeypatch):
    monkeypatch.setattr(player, "MAX_REFUSALS", 3)
    server.refusals = range(100)
    with pytest.raises(CommandError, match=r"refused 3 words.*--pack"):
        play("nyt", server.url("nyt", shakeMs=0))
    assert len(server.entered) == 3


def test_an_answer_that_the_pack_lacks_is_reported(play, server):
    server.answer = "puffy"
    with pytest.raises(CommandError, match=r"(?i)no word"):
        play("nyt", server.url("nyt", stepMs=0))


def test_changed_tiles_give_a_message_and_a_screenshot(play, server, tmp_path):
    with pytest.raises(CommandError, match="no grid of 30 tiles") as failure:
        play("nyt", server.url("nyt", tileKey="data-cell"), timeout=3)
    (screenshot,) = tmp_path.glob("wordle32-bot-*.png")
    assert f"A screenshot is in {screenshot}" in str(failure.value)
    with Image.open(screenshot) as image:
        assert image.width >= 800


def test_changed_colours_are_never_guessed_at(play, server):
    with pytest.raises(CommandError, match="neither coloured nor refused"):
        play("react-wordle", server.url("react-wordle"), timeout=3, grey=".gone")
    assert len(server.entered) == 1


def test_a_selector_that_is_not_css_is_named(play, server):
    with pytest.raises(CommandError, match=r"'>>' is not a valid selector"):
        play("react-wordle", server.url("react-wordle"), tiles=">>")


def test_a_server_that_is_not_running_is_reported(play):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(CommandError, match="ERR_CONNECTION_REFUSED"):
            play("nyt", f"http://127.0.0.1:{not_listening.getsockname()[1]}/")

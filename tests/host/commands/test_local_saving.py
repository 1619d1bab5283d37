"""The console on this computer may be killed at any prompt, have company, or be unable to save."""

import errno
import io
import json
import os
import subprocess
from contextlib import ExitStack, closing

import pytest

from support.command_line import WORDLE32, wordle32
from support.player import write_pack
from wordle32 import storage
from wordle32_host import cli
from wordle32_host.console.local import open_session
from wordle32_host.console.sharing import holding_the_folder
from wordle32_host.resources import HOME_VARIABLE

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
WIN = ["/play 1", "moist"]


class OpenConsole:
    def __init__(self, *arguments):
        self.process = subprocess.Popen([*WORDLE32, *map(str, arguments)], text=True, **PIPES)
        self.send("/json on")

    def send(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def read(self):
        return json.loads(next(line for line in self.process.stdout if line.startswith("{")))

    def ask(self, *lines):
        """The last reply."""
        self.send(*lines)
        replies = [self.read() for _ in lines]
        assert all(reply["ok"] for reply in replies), replies
        return replies[-1]

    def quit(self):
        self.process.communicate("/quit\n", timeout=120)
        assert self.process.returncode == 0

    def close(self):
        with self.process:
            self.process.kill()


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path, ["crane", "moist", "plumb", "fjord"], ["moist"], "my")


@pytest.fixture
def console():
    with ExitStack() as stack:

        def console(*arguments):
            opened = stack.enter_context(closing(OpenConsole(*arguments)))
            assert opened.read()["json"]
            return opened

        yield console


def saved(pack, line):
    with open_session(str(pack), saved=True) as session:
        assert session.player.warnings == []
        return session.handle(line)


def test_a_line_is_saved_before_the_next_is_read(console):
    first = console("--local")
    shown = first.ask("/play 7", "crane", "/show")
    first.close()
    assert shown["turn"] == 1
    assert console("--local").ask("/show") == shown


def test_two_consoles_that_play_at_once_lose_nothing(console, pack):
    both = console("--pack", pack), console("--pack", pack)
    both[0].ask("/seen on")  # so that each round adds its answer
    for one in both:
        one.send(*WIN * 30)
    for one, word in zip(both, ["crane", "plumb"], strict=True):
        assert all(one.read()["ok"] for _ in WIN * 30)
        one.ask("/solve", f"{word} +++++")
    for one in both:  # which is when its round enters the history
        one.quit()
    stats = saved(pack, "/stats")
    assert (stats["won"], stats["streak"], stats["real"]["won"]) == (60, 60, 2)
    assert len(saved(pack, "/history 100")["games"]) == 62
    assert saved(pack, "/seen")["seen"] == 2


def test_a_daily_counts_once_in_two_consoles(console, pack):
    older, newer = console("--pack", pack), console("--pack", pack)
    older.ask("/daily 2031-03-05")
    newer.ask("/daily 2031-03-05", "moist")
    assert older.ask("/show")["state"] == "won"
    assert older.ask("/stats")["daily"]["played"] == 1


def test_past_answers_from_a_list_or_another_pack_reach_an_open_console(console, pack, tmp_path):
    opened = console("--pack", pack)
    opened.ask("/seen crane")
    assert wordle32("seen", "-", "--pack", pack, typed="plumb").returncode == 0
    opened.ask("/seen fjord")
    assert wordle32("seen", "-", "--pack", "en", typed="lemur").returncode == 0
    assert opened.ask("/seen moist")["seen"] == 5
    opened.quit()
    assert saved("en", "/seen")["seen"] == 5


def test_a_console_says_when_it_waits_for_another(console, pack, home):
    opened = console("--pack", pack)
    with holding_the_folder():
        opened.send("/play 1")
        assert str(home) in next(line for line in opened.process.stderr if "Waiting" in line)
    assert opened.read()["ok"]


@pytest.mark.parametrize("first", ["/json on", "/json off"])
@pytest.mark.parametrize("number", [errno.EROFS, errno.EACCES, errno.ENOSPC])
def test_a_failed_save_is_told_at_once_and_on_leaving(monkeypatch, capsys, home, first, number):
    def refuse(path, mode):
        if mode != "rb":
            raise OSError(number, os.strerror(number))
        return io.FileIO(path)

    monkeypatch.setattr(storage, "open", refuse, raising=False)  # Root may write anywhere.
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{first}\ncrane\n/quit\n"))
    assert cli.main(["--local"]) == 0
    assert capsys.readouterr().err.count(f"Not saved: {home / 'state'}: {os.strerror(number)}") == 2


def test_a_home_that_cannot_be_made_is_named_and_play_goes_on(monkeypatch, pack):
    monkeypatch.setenv(HOME_VARIABLE, str(pack / "home"))
    done = wordle32("--pack", pack, typed="moist\n/quit\n")
    assert (done.returncode, "+++++" in done.stdout) == (0, True)
    assert str(pack / "home") in done.stderr.splitlines()[-1]
    assert "Not a directory" in done.stderr.splitlines()[-1]


def test_all_is_saved_on_leaving_if_the_trouble_has_passed(console, pack, home):
    opened, folder = console("--pack", pack), home / "state-of-my"
    folder.rename(home / "aside")
    folder.touch()
    opened.ask(*WIN, *WIN, "/show")
    folder.unlink()
    opened.quit()
    assert saved(pack, "/stats")["won"] == len(saved(pack, "/history")["games"]) == 2

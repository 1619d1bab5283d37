"""The replies of `Session.handle` are plain values, which a program may keep."""

import copy
import json

import pytest

from support.player import COMMANDS, WORDS, Player, write_pack

ARGUMENTS = {
    "terminal": "plain",
    "date": "2026-12-25",
    "fix": "1 --=-+",
    "seen": "light",
    "secret": "light",
}


@pytest.fixture
def session(tmp_path):
    session = Player(write_pack(tmp_path)).session
    session.clock = lambda: 0
    return session


def test_a_list_is_still_its_own_after_the_next_command(session):
    session.handle("/solve")
    everything = session.handle("/list 99")
    session.handle("night -++++")
    few = session.handle("/list 99")
    session.handle("/solve")
    assert sorted(everything["words"]) == sorted(WORDS)
    assert sorted(few["words"]) == ["fight", "light", "might", "right", "sight", "tight"]


def test_every_commands_reply_is_json_and_stays_as_it_was(session):
    replies, succeeded = [], set()
    starts = (["/play 1", "crane"], ["/quordle 1", "crane", "/giveup"], ["/solve", "crane -----"])
    for start in starts:
        for name in COMMANDS:
            for line in (*start, f"/{name} {ARGUMENTS.get(name, '')}"):
                reply = session.handle(line)
                assert json.loads(json.dumps(reply)) == reply, line
                replies.append((reply, copy.deepcopy(reply)))
            if reply["ok"]:
                succeeded.add(name)
    assert succeeded == set(COMMANDS)
    for reply, as_it_was in replies:
        assert reply == as_it_was

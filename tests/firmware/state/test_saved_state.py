"""What survives a reset, and what happens to files that cannot be used."""

import errno
import io
import random
import shutil
from pathlib import Path

import pytest

from support.player import WORDS, Player, write_pack
from wordle32 import storage

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def player(tmp_path, state):
    french = write_pack(tmp_path, ["ecole", "coeur", "pomme"], name="fr", language="fr")
    return Player(write_pack(tmp_path), french, state=state)


def saved(state, kind):
    (path,) = [path for path in state.glob(f"{kind}*") if not path.suffix]
    return path


def contents(state):
    return {path.name: path.read_bytes() for path in state.glob("*")}


def test_the_sample_of_version_1_opens(player, state):
    shutil.copytree(SAMPLES / "state-v1", state)
    player.restart()
    shown, stats, info = player.ask("/show"), player.ask("/stats"), player.ask("/info")
    assert (shown["rows"], shown["pending"]) == ([["crane:-----"]], "might")
    assert "fight" not in player.ask("/list")["words"]
    assert (stats["played"], stats["distribution"], stats["dordle"]["played"]) == (
        1,
        [0, 1, 0, 0, 0, 0],
        1,
    )
    assert (info["hard"], info["strategy"], info["warnings"]) == (True, "minimax", [])
    assert player.ask("/opener")["opener"] == "salet"
    assert (player.ask("/vocabulary")["vocabulary"], player.ask("/seen")["seen"]) == ("familiar", 0)
    assert player.ask("/daily")["offer"] == "2026-12-26"
    assert player.ask("/resume")["rows"] == [["panda:==---"]]
    assert player.ask("apple", "/stats")["hinted"]["won"] == 1


def test_the_sample_of_version_2_opens(player, state):
    """It must open for ever, so never write it again."""
    shutil.copytree(SAMPLES / "state-v2", state)
    player.restart()
    shown, info = player.ask("/show"), player.ask("/info")
    assert (shown["rows"], shown["state"]) == ([["crane:-----", "might:+++++"]], "won")
    assert (info["hard"], info["strategy"], info["warnings"]) == (True, "entropy", [])
    assert player.ask("/vocabulary")["vocabulary"] == "all"
    assert player.ask("/stats")["distribution"] == [0, 1, 0, 0, 0, 0]
    # One is not in the pack, and one is the solved round's own.
    assert [player.ask("/seen")[key] for key in ("seen", "seen_on")] == [4, True]
    assert player.ask("/undo", "/seen")["seen"] == 3
    assert sorted(player.ask("/solve", "/list 99")["past"]) == ["apple", "light"]
    assert player.ask("/seen forget mochi")["seen"] == 2
    assert [player.ask("/lang fr", "/seen")[key] for key in ("seen", "seen_on")] == [1, False]


def test_the_sample_of_version_3_opens(player, state):
    """With version 1 of the history. It must open for ever, so never write it again."""
    shutil.copytree(SAMPLES / "state-v3", state)
    player.restart()
    assert player.ask("/info")["warnings"] == []
    games = player.ask("/history")["games"]
    assert [(game["kind"], game["answer"], game["state"], game["date"]) for game in games] == [
        ("wordle", "light", "won", "2026-12-29"),
        ("secret", "apple", "lost", "2026-12-29"),
        ("wordle", "might", "won", None),
        ("daily", "could", "won", "2026-12-28"),
        ("daily", "llama", "won", "2026-12-26"),
    ]
    assert player.ask("/progress")["skills"] == [87, 87, 74, 58]
    assert player.ask("/resume")["rows"] == [["fling:-----"]]
    assert player.ask("/daily 2026-12-29")["turn"] == 1
    player.ask(*player.answers(), "/daily 2026-12-27")
    stats = player.ask(*player.answers(), "/stats")
    assert (stats["daily"]["streak"], stats["real"]["won"]) == (4, 2)


def test_a_daily_that_version_1_finished_enters_the_record_once(player, state):
    shutil.copytree(SAMPLES / "state-v1-daily", state)
    for _ in range(2):
        player.restart()
        stats, history = player.ask("/stats"), player.ask("/history")["games"]
        assert (stats["played"], stats["daily"]["streak"], len(history)) == (1, 1, 1)
    player.ask("/daily 2026-12-26")
    assert player.ask(*player.answers(), "/stats")["daily"]["streak"] == 2
    assert player.ask("/daily 2026-12-25")["state"] == "won"


def test_settings_survive_but_json_mode_does_not(player):
    player.ask("/hard on", "/contrast on", "/colour off", "/strategy entropy", "/lang fr")
    player.ask("/vocabulary all")
    player.restart()
    session = player.session
    assert session.vocabulary == "all"
    assert (session.hard, session.contrast, session.colour) == (True, True, "off")
    assert (session.strategy, session.pack_name) == ("entropy", "fr")
    assert not player.console.connection.json


def test_looking_writes_nothing(player, state):
    player.ask("/info", "/show", "/stats", "/suggest", "/help", "/seen", "/vocabulary")
    assert not state.exists()


@pytest.mark.parametrize(
    ("start", "moves"),
    [
        ("/play 4294967295", ["zzzzz!"] * 5),
        ("/daily 2026-12-25", ["zzzzz!"] * 5),
        ("/quordle", ["zzzzz!"] * 8),
        ("/absurdle", ["zzzzz!"] * 11),
        ("/solve", [f"qq{a}{b}z 0" for a in "ab" for b in "abcdef"] + ["zzzzz -----"] * 6),
        ("/solve quordle", ["0"] * 2 + ["zzzzz" + " -----" * 4] * 9),
        ("Wordle 1 X/6 " + "-----" * 6, ["zzzzz"] * 6),
    ],
)
def test_a_move_in_mid_game_writes_one_file_of_under_128_bytes(player, state, start, moves):
    player.ask(start)
    for move in moves:
        before = contents(state)
        assert player.ask(move)["ok"]
        changed = [data for name, data in contents(state).items() if before.get(name) != data]
        assert len(changed) == 1
        assert len(changed[0]) < 128
    rows = player.ask("/show")["rows"]
    player.restart()
    assert player.ask("/show")["rows"] == rows


@pytest.mark.parametrize(
    ("kind", "marks", "rows"), [("", "-----", 19), ("quordle", "----- " * 4, 12)]
)
def test_the_longest_round_is_saved_whole_and_its_file_shrinks_again(
    player, state, kind, marks, rows
):
    player.ask(f"/solve {kind}", *[f"qq{a}{b}z 0" for a in "abcde" for b in "abcdefghij"])
    player.ask(*[f"zzzzz {marks}"] * rows)
    steps = player.session.round.steps
    player.restart()
    assert player.session.round.steps == steps
    assert len(steps) == 50 + rows
    player.ask("/solve")
    assert saved(state, "round").stat().st_size < 128


def test_a_finished_game_is_counted_once(player):
    player.play("apple")
    player.ask("apple")
    player.restart()
    assert "You won in 1" in player.greeting
    assert player.ask("/play", "/stats")["played"] == 1


def test_each_language_keeps_its_games_and_all_share_the_statistics(player):
    player.play("apple")
    player.ask("crane", "/opener moist", "/lang fr")
    assert player.ask("/opener")["opener"] == "auto"
    player.ask(*player.answers())
    player.restart()
    assert player.ask("/lang")["pack"] == "fr"
    assert player.ask("/lang EN", "/show")["rows"] == [["crane:--=-+"]]
    assert player.ask("/opener")["opener"] == "moist"
    player.ask("apple", "/lang fr")
    player.restart()
    assert player.ask("/stats")["distribution"][:2] == [1, 1]


def test_a_new_default_pack_overrules_the_remembered_one(player):
    player.ask("/lang fr", "/lang en")
    player.packs = player.packs[::-1]
    player.restart()
    assert player.session.pack_name == "fr"


@pytest.mark.parametrize("start", ["/play", "/absurdle", "/dordle"])
def test_a_game_outlives_its_word_list(player, tmp_path, start):
    player.ask(start, "crane!", "/solve", "crane -----")
    answers = player.answers()
    write_pack(tmp_path, ["recan"])
    player.restart()
    assert player.ask("/show")["left"] == 0
    assert "No word" in player.ask("/hint", "/hint", "/hint")["hint"]
    assert player.ask("/resume", "/hint", "/hint", "/hint", *answers)["state"] == "won"


def test_a_game_in_another_alphabet_waits_for_its_pack(player, tmp_path):
    player.play("apple")
    player.ask("apple", "/play", "zzzzz!")
    write_pack(tmp_path, ["abcab"], letters="abc")
    player.restart()
    assert player.ask("/show")["turn"] == 0
    assert player.ask("abcab", "/stats")["won"] == 2
    write_pack(tmp_path)
    player.restart()
    assert player.ask("/show")["rows"] == [["zzzzz:-----"]]
    assert player.ask("/stats")["won"] == 2


@pytest.mark.parametrize("kind", ["game", "round", "settings", "seen"])
@pytest.mark.parametrize(
    "spoil",
    [lambda d: d[:5], lambda d: d[:-1], lambda d: d[:12] + b"?" + d[13:], lambda d: b"junk" * 9],
)
def test_a_damaged_file_is_set_aside_with_a_message(player, state, kind, spoil):
    player.ask("zzzzz!", "/solve", "crane -----", "/seen light")
    path = saved(state, kind)
    damaged = spoil(path.read_bytes())
    path.write_bytes(damaged)
    player.restart()
    assert "set aside" in player.greeting
    assert "set aside" in player.ask("/info")["warnings"][0]
    assert path.with_suffix(".damaged").read_bytes() == damaged
    assert len(player.session.game.guesses) == (kind != "game")
    player.ask("/play", "zzzzz!")
    player.restart()
    assert player.ask("/show")["turn"] == 1
    assert player.ask("/info")["warnings"] == []


def test_an_empty_file_is_one_that_the_power_cut_short(player, state):
    player.ask("zzzzz!")
    saved(state, "game").write_bytes(b"")
    player.restart()
    assert player.ask("/info")["warnings"] == []


def test_a_newer_versions_file_is_left_alone(player, state):
    player.ask("zzzzz!")
    path = saved(state, "game")
    path.write_bytes(b"W32\x04 anything")
    player.restart()
    assert "newer wordle32" in player.greeting
    player.ask("zzzzz!", "/lang fr", "/lang en", "zzzzz!")
    assert path.read_bytes() == b"W32\x04 anything"


def test_a_full_flash_loses_nothing_once_there_is_room(player, monkeypatch):
    def full(path, mode):
        if mode != "rb":
            raise OSError(errno.ENOSPC, "full")
        return Path(path).open(mode)

    with monkeypatch.context() as patch:
        patch.setattr(storage, "open", full, raising=False)
        screens = [player.type(line) for line in ("zzzzz!", "zzzzz!", "/lang fr")]
        assert ["storage is full" in screen for screen in screens] == [False, True, False]
    player.ask("/info")
    player.restart()
    assert player.ask("/lang en")["turn"] == 2


def test_wrong_contents_under_a_right_checksum_never_crash(player, state):
    player.ask(
        "/seen light qqqqq", "/solve", "apple +++++", "/daily 2026-01-01", "/dordle", "crane"
    )
    player.ask("/solve dordle", "0", "zzzzz ----- -----")
    good = {path.name: storage.read_file(str(path))[1] for path in state.glob("[!h]*")}
    chance = random.Random(1)
    set_aside = 0
    for _ in range(150):
        shutil.rmtree(state)
        victim = chance.choice(sorted(good))
        for name, record in good.items():
            data = bytearray(b"".join(record))
            if name == victim:
                data[chance.randrange(len(data))] = chance.choice(
                    (0, 1, 5, 255, chance.randrange(256))
                )
                del data[chance.randrange(len(data) * 4) :]
            storage.write_file(str(state), name, [bytes(data)])
        player.restart()
        set_aside += bool(player.session.player.warnings)
        for line in (
            "/hint",
            "/share",
            "/daily",
            "/resume",
            "/hint",
            WORDS[0],
            "/giveup",
            "/share",
            "/seen crane",
            "/solve",
            "/list",
        ):
            player.ask(line)
        player.type("/stats")
    assert 20 < set_aside < 130


def test_ctrl_c_before_a_record_is_written_leaves_the_one_before(player, monkeypatch):
    """The file is closed on the way out, which would commit it empty had it been truncated."""

    class Interrupted(io.FileIO):
        def write(self, data):
            raise KeyboardInterrupt

    player.play("apple")
    player.ask("crane")
    with monkeypatch.context() as patch:
        patch.setattr(storage, "open", Interrupted, raising=False)
        with pytest.raises(KeyboardInterrupt):
            player.ask("moist")
    player.restart()
    assert player.ask("/show")["rows"] == [["crane:--=-+"]]


def test_saved_counts_stop_at_65535(player, state):
    player.play("apple")
    path = saved(state, "game")
    played = (65535).to_bytes(2, "little")  # the record's first field
    storage.write_file(str(state), path.name, [played + storage.read_file(str(path))[1][0][2:]])
    player.restart()
    player.ask("apple")
    player.restart()
    stats = player.ask("/stats")
    assert (stats["played"], stats["won"]) == (65535, 1)


def test_a_rounds_hints_go_on_after_a_reset(player):
    assert player.ask("/solve", "crane -----", "/hint", "/hint")["step"] == 2
    player.restart()
    assert player.ask("/hint")["step"] == 3

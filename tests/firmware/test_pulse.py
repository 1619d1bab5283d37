"""Every kind of long work is looked in on often, and can be stopped. Work is counted, not timed."""

import json
import subprocess
from pathlib import Path

import pytest

from support import oracle
from support.packs import make_pack_bytes, real_pack_bytes
from wordle32.pack import open_pack
from wordle32.pulse import BEAT_WORK, Pulse
from wordle32.solver import STRATEGIES
from wordle32_host import resources

# A UART's buffer fills in the time of two beats. A batch that was begun is finished first.
LONGEST_STRETCH = 5 * BEAT_WORK // 2
# A search has no answer until it has narrowed each board's words and picked a pool of guesses.
MOST_LOOKS_TO_STOP = 120
NEVER = -1

POOR_GAME = [f"{word} -----" for word in ("qajaq", "xylyl", "immix", "fuffy")] + ["corer -+-++"]
REVIEW = ["/hard on", "/solve", *POOR_GAME, "/review"]
QUICK_STRATEGIES = ("random", "distinct")
SEARCHES = {
    **{
        name: [f"/suggest --strategy {name} qajaq:-----"]
        for name in STRATEGIES
        if name not in QUICK_STRATEGIES
    },
    "few words left": ["/suggest --strategy entropy crane:--=--"],
    "hard mode": ["/suggest --hard qajaq:----- xylyl:-----"],
    "a row": ["/solve", "fuzzy -----"],
    "a setting": ["/solve", "/strategy minimax"],
    "absurdle": ["/solve absurdle", "fuzzy -----"],
    "quordle": ["/solve quordle", "fuzzy ----- -=--- ----+ =----"],
}
# These have no answer until they end.
SHORT_WORK = {
    **{name: [f"/suggest --strategy {name}"] for name in QUICK_STRATEGIES},
    "a count": ["/play 7", "fuzzy", "/hint"],
    "a letter": ["/play 7", "/hint", "/hint"],
    "a dodge": ["/absurdle", "fuzzy"],
    "a family": ["/drill 2"],
    "a doubled letter": ["/drill 1"],
}


@pytest.fixture(scope="module")
def big_pack(tmp_path_factory):
    """The shipped words, with their answers known for certain, which makes the longest searches."""
    pack = open_pack(str(resources.pack_path("en")))
    words = {
        pack.alphabet.decode(word): tier.answers for tier in pack.tiers for word in pack.words(tier)
    }
    pack.close()
    path = tmp_path_factory.mktemp("pack") / "big.w32"
    path.write_bytes(make_pack_bytes(words, [word for word in words if words[word]]))
    return path


@pytest.fixture(scope="module")
def watch(micropython, big_pack):
    firmware = resources.firmware_dir()
    with subprocess.Popen(
        [micropython, "-X", "heapsize=4M", Path(__file__).with_name("watch_searches.py")],
        env={"MICROPYPATH": f"{firmware}:{firmware / 'lib'}"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def run(lines, stop_at=NEVER, pack=big_pack):
            print(json.dumps([str(pack), lines, stop_at]), file=process.stdin, flush=True)
            seen = json.loads(process.stdout.readline())
            assert seen["reply"]["ok"], seen
            if stop_at != NEVER:
                assert seen["looks"] - stop_at <= MOST_LOOKS_TO_STOP
            if not lines[-1].startswith("/drill"):  # which begins by drawing 30 words, a block each
                assert seen["longest"] <= LONGEST_STRETCH
            return seen["reply"], seen["looks"]

        yield run


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_that_is_stopped_still_gives_advice(watch, name):
    whole, looks = watch(SEARCHES[name])
    assert "hurried" not in whole
    for stop_at in (1, looks // 2):
        reply, fewer_looks = watch(SEARCHES[name], stop_at)
        assert reply["hurried"] is True
        assert fewer_looks < looks
        assert (reply["left"], reply["likely"]) == (whole["left"], whole["likely"])
        assert len(set(reply["suggest"])) == 5


@pytest.mark.parametrize("options", ["", "--hard", "--strategy entropy", "--strategy minimax"])
def test_the_first_answer_is_already_a_good_guess(watch, big_pack, options):
    """Measured by the answers that it leaves on average, against the whole search's guess."""
    pack = open_pack(str(big_pack))
    answers = [pack.alphabet.decode(word) for word in pack.words(pack.tiers[0])]
    pack.close()
    left = [word for word in answers if not set(word) & set("fuzy")]

    def crowding(stop_at):
        guess = watch([f"/suggest {options} fuzzy:-----"], stop_at)[0]["suggest"][0]
        feedbacks = [oracle.feedback(guess, word) for word in left]
        return sum(feedbacks.count(feedback) ** 2 for feedback in set(feedbacks))

    assert crowding(1) <= 1.25 * crowding(NEVER)


@pytest.mark.parametrize("name", SHORT_WORK)
def test_short_work_is_looked_in_on_and_runs_to_its_end(watch, name):
    reply, looks = watch(SHORT_WORK[name], 1)
    assert looks > 1
    assert reply == watch(SHORT_WORK[name])[0]


@pytest.mark.parametrize("game", ["/play 7", "/quordle 1"])
def test_a_stopped_hint_names_a_guess(watch, game):
    reply, _ = watch([game, "fuzzy", "/hint", "/hint", "/hint"], 1)
    assert reply["hurried"] is True
    assert reply["hint"].startswith("A good guess is ")


def test_a_stopped_bench_counts_only_whole_moves(watch):
    whole, looks = watch(["/bench"])
    first, half = watch(["/bench"], 1)[0], watch(["/bench"], looks // 2)[0]
    assert first["hurried"] is half["hurried"] is True
    assert 0 == first["moves"] < half["moves"] < whole["moves"]


def check_stopped_reviews(watch, pack):
    whole, looks = watch(REVIEW, pack=pack)
    assert len(whole["moves"]) == 5
    marked = []
    for stop_at in (1, looks // 4, looks * 3 // 4):
        reply, _ = watch(REVIEW, stop_at, pack)
        assert reply["hurried"] is True
        marked.append(len(reply["moves"]))
        assert reply["moves"] == whole["moves"][: marked[-1]]
    assert 0 == marked[0] < marked[-1] < 5


def test_a_stopped_review_gives_the_moves_that_it_had_marked(watch, big_pack):
    check_stopped_reviews(watch, big_pack)


@pytest.mark.sweep
def test_the_longest_known_review_on_the_real_lists(watch, lists, tmp_path):
    (tmp_path / "nyt.w32").write_bytes(real_pack_bytes(lists, "nyt-accepted", "nyt-answers"))
    check_stopped_reviews(watch, tmp_path / "nyt.w32")


def test_progress_begins_after_half_a_second():
    shown = [Pulse().progress(ms) for ms in (0, 499, 500, 2400)]
    assert shown == ["", "", "Thinking... 1 s", "Thinking... 2 s"]

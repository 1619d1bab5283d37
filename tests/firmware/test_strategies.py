"""Each strategy against a plain restatement of its rule on strings."""

import io
import math
import random
from collections import Counter
from itertools import product
from string import ascii_lowercase

import pytest
from textdistance import entropy_ncd as reference_distance

from support.packs import make_pack, make_pack_bytes, read_words
from support.planned import original_pack
from support.player import Player
from wordle32.alphabet import Alphabet
from wordle32.pack import Pack
from wordle32.rules import fits, hard_mode_breach, score
from wordle32.solver import STRATEGIES, Solver
from wordle32.solver.strategies import entropy_ncd
from wordle32_host.lab.bench import sweep
from wordle32_host.words.pack_writer import write_pack
from wordle32_host.words.wordlist import Tier, WordList

ALPHABET = Alphabet(ascii_lowercase)
encode, decode = ALPHABET.encode, ALPHABET.decode
OTHERS = [name for name in STRATEGIES if name != "best"]
GENERATOR = random.Random(3)
WORDS = sorted({"".join(GENERATOR.choices("aabcdeeefghij", k=5)) for _ in range(300)})
ANSWERS = WORDS[::3]
IGHT = [letter + "ight" for letter in "flmnt"]


@pytest.fixture(scope="module")
def solver():
    return Solver(make_pack(WORDS, ANSWERS))


def rows_for(answer, *guesses):
    return [(encode(guess), score(encode(guess), encode(answer))) for guess in guesses]


def suggest(solver, strategy, rows=(), hard=False, refused=()):
    return [decode(word) for word in solver.suggest(rows, hard, refused, strategy)]


def positions():
    """Rows, and the answers that they leave: from a few to dozens."""
    for answer, guess in zip(ANSWERS[::20], ["jjjjj", "hhiij", *WORDS[7::100]], strict=False):
        rows = rows_for(answer, guess)
        yield rows, [word for word in ANSWERS if fits(encode(word), rows)]


def without_repeats(left):
    return [word for word in left if len(left) > 10 and len(set(word)) == 5] or left


def shared_places(word, words):
    return sum(a == b for other in words for a, b in zip(word, other, strict=True))


def letter_ranks(word):
    counts = Counter("".join(ANSWERS))
    return sum(counts[other] < counts[letter] for letter in word for other in ascii_lowercase)


def group_sizes(guess, left):
    return Counter(score(encode(guess), encode(word)) for word in left).values()


def information(guess, left):
    return -sum(n / len(left) * math.log2(n / len(left)) for n in group_sizes(guess, left))


def test_every_strategy_says_how_it_thinks(tmp_path):
    path = tmp_path / "pack.w32"
    path.write_bytes(make_pack_bytes(IGHT))
    lines = Player(path).session.handle("/strategy")["text"]
    assert set(dict(line.split(maxsplit=1) for line in lines)) == set(STRATEGIES)


@pytest.mark.parametrize(
    ("strategy", "worth"),
    [
        ("frequency", lambda word, left: letter_ranks(word)),
        ("positional", lambda word, left: shared_places(word, ANSWERS)),
        ("rescored", shared_places),
    ],
)
def test_the_counting_strategies_rank_by_their_sums(solver, strategy, worth):
    for rows, left in positions():
        ranked = sorted(without_repeats(left), key=lambda word: -worth(word, left))
        assert suggest(solver, strategy, rows) == ranked[:5]


def test_alphabetical_gives_the_first_words_that_fit(solver):
    for rows, left in positions():
        assert suggest(solver, "alphabetical", rows) == left[:5]


def test_minimax_has_the_smallest_worst_group_and_prefers_a_possible_answer(solver):
    for rows, left in positions():
        worst = {word: (max(group_sizes(word, left)), word not in left) for word in WORDS}
        assert worst[suggest(solver, "minimax", rows)[0]] == min(worst.values())


def test_entropy_has_the_most_information(solver):
    for rows, left in positions():
        chosen = information(suggest(solver, "entropy", rows)[0], left)
        assert chosen == pytest.approx(max(information(word, left) for word in WORDS), abs=0.002)


def test_the_distance_is_that_of_textdistance():
    words = ["".join(letters) for letters in product("abc", repeat=5)][::7] + WORDS[::20]
    pairs = [(first, second) for first in [*words, "vwxyz"] for second in words]
    ours = [entropy_ncd(encode(first), encode(second)) for first, second in pairs]
    theirs = [round(reference_distance(first, second), 9) for first, second in pairs]
    assert [distance / 4096 for distance in ours] == pytest.approx(theirs, abs=0.0005)
    ordered = [distance for _, distance in sorted(zip(theirs, ours, strict=True))]
    assert ordered == sorted(ordered)
    assert len(set(zip(theirs, ours, strict=True))) == len(set(theirs)), "a tie was broken"


def test_distance_repeats_the_second_articles_game(lists):
    solver = Solver(make_pack(read_words(lists / "samples" / "Dict-5757.txt")))
    assert suggest(solver, "distance", rows_for("could", "above"))[0] == "ohhhh"


@pytest.mark.parametrize("strategy", ["random", "distinct"])
def test_a_seed_decides_among_all_the_allowed_words(strategy):
    words = [*IGHT, "crane", "slate", "about", "eerie", "mamma", "vivid", "fuzzy"]
    solver = Solver(make_pack(words))
    firsts = Counter()
    for seed in range(240):
        solver.seed = seed
        suggested = suggest(solver, strategy)
        assert len(set(suggested)) == 5
        firsts[suggested[0]] += 1
    assert suggested == suggest(solver, strategy)
    assert set(firsts) == set(words if strategy == "random" else without_repeats(words))
    assert max(firsts.values()) < 3 * min(firsts.values())


@pytest.mark.parametrize("strategy", ["distinct", "frequency"])
def test_repeats_are_played_when_every_word_has_one(strategy):
    words = ["aa" + "".join(end) for end in product("bcd", repeat=3)]
    assert set(suggest(Solver(make_pack(words)), strategy)) < set(words)


@pytest.mark.parametrize("strategy", OTHERS)
def test_hard_mode_and_refusals_are_obeyed(solver, strategy):
    for rows in ([], rows_for("eabcd", "zzzez")):
        refused = solver.suggest(rows, True, (), strategy)[:2]
        suggested = solver.suggest(rows, True, refused, strategy)
        assert suggested
        assert len(set(suggested)) == len(suggested)
        assert not any(word in refused or hard_mode_breach(word, rows) for word in suggested)


@pytest.mark.parametrize("strategy", OTHERS)
def test_answers_come_first_then_other_words_and_blocked_ones_last(strategy):
    tiers = (
        Tier(9, ("tight",), answers=True),
        Tier(1, ("light",)),
        Tier(0, ("fight",)),
        Tier(0, ("bight",), blocked=True),
    )
    solver = Solver(Pack(io.BytesIO(write_pack(WordList("en", ascii_lowercase, {}, tiers)))))
    order = [tier.words[0] for tier in tiers]
    for played, word in enumerate(order):
        assert suggest(solver, strategy, rows_for("bight", *order[:played])) == [word]


@pytest.mark.parametrize("strategy", ["minimax", "entropy"])
def test_a_word_that_cannot_win_is_played_to_split_a_family(strategy):
    solver = Solver(make_pack([*IGHT, "flown", "flint", "flame"], IGHT[:4]))
    assert suggest(solver, strategy)[0] in ("flown", "flint", "flame")


@pytest.mark.parametrize("strategy", OTHERS)
def test_both_pythons_play_the_same_games(strategy, micropython, tmp_path, monkeypatch):
    path = tmp_path / "pack.w32"
    path.write_bytes(make_pack_bytes(WORDS[:280]))  # enough for the splitters to need a shortlist
    targets = WORDS[:280:70]
    on_micropython = sweep(path, targets, strategy=strategy)
    monkeypatch.setenv("PATH", "")
    assert sweep(path, targets, strategy=strategy) == on_micropython


ELUSIVE = "batty folly shade gaunt lower boxer hover billy bound fight batch daunt"


def test_best_wins_the_twelve_words_that_beat_the_first_article_and_all_others(lists, micropython):
    pack = original_pack(lists)
    everything = sweep(pack)
    assert len(everything.games) == 2315
    assert set(ELUSIVE.split()) <= dict(everything.games).keys()
    assert everything.lost == []
    assert sweep(pack, ELUSIVE.split(), opener="cares").lost == [], "from the article's own opener"


@pytest.mark.sweep
@pytest.mark.parametrize(("strategy", "opener"), [("minimax", "arise"), ("entropy", "soare")])
def test_the_shortlist_holds_the_known_openers(lists, strategy, opener):
    words, answers = (
        read_words(lists / f"original-{name}.txt") for name in ("accepted", "answers")
    )
    assert suggest(Solver(make_pack(words, answers)), strategy)[0] == opener

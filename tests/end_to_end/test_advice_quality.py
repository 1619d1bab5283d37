"""What the shipped packs' advice is worth in real play. With -s these print the figures."""

import random
from collections import Counter
from statistics import mean

import pytest

import review
from support import oracle
from wordle32.api import load
from wordle32_host.lab.bench import sweep
from wordle32_host.resources import pack_path

pytestmark = pytest.mark.usefixtures("micropython")

ENGLISH = pack_path("en")
EVERYDAY = ["adieu", "audio", "stare", "raise", "crane", "house", "arise"]


@pytest.fixture(scope="module")
def answers():
    weighed = map(str.split, ENGLISH.with_suffix(".txt").read_text().splitlines())
    return [word for word, weight in weighed if int(weight) >= 104]


@pytest.fixture(scope="module")
def history(lists):
    """The answers before 2024, and those of 2024."""
    lines = (lists / "nyt-history-to-2024.txt").read_text().splitlines()
    days = [line.split() for line in lines]
    return [w for day, w in days if day < "2024"], [w for day, w in days if day >= "2024"]


def drawn_openers(answers, count):
    """Few if any of these have a book."""
    return random.Random(1).sample(answers, count)


@pytest.mark.parametrize("count", [1, pytest.param(12, marks=pytest.mark.sweep)])
def test_second_guesses_are_words_that_the_game_might_pick(lists, answers, count):
    words, likely = load("en"), set((lists / "nyt-likely.txt").read_text().split())
    for kind, openers in (("everyday", EVERYDAY[:count]), ("drawn", drawn_openers(answers, count))):
        shares, by_position = [], []
        for opener in openers:
            games = Counter(oracle.feedback(opener, word) for word in answers if word != opener)
            seconds = {marks: words.suggest([(opener, marks)]).suggest[0] for marks in games}
            shares.append(sum(games[m] for m in games if seconds[m] in likely) / games.total())
            by_position.append(mean(second in likely for second in seconds.values()))
        print(f"\n{kind} openers: mean {mean(shares):.1%} of games, least {min(shares):.1%}")
        print(f"{mean(by_position):.1%} of positions, least {min(by_position):.1%}")
        assert mean(shares) >= 0.85


def test_familiar_words_lose_nothing(answers):
    for opener in ("adieu", "fuzzy", *drawn_openers(answers, 2)):
        assert sweep(ENGLISH, opener=opener).lost == [], opener


@pytest.mark.sweep
def test_familiar_words_cost_little(answers):
    """One opener's cost is anything from none to twice the mean, so a few would show nothing."""
    costs = []
    for opener in drawn_openers(answers, 36):
        familiar, any_word = (
            sweep(ENGLISH, opener=opener, vocabulary=name) for name in ("familiar", "all")
        )
        assert familiar.lost == [], opener
        costs.append((familiar.total - any_word.total) / len(answers))
    print(f"\nfamiliar words cost {mean(costs):.4f}: from {min(costs):.3f} to {max(costs):.3f}")
    assert mean(costs) <= 0.02


def test_past_answers_save_guesses(history):
    earlier, year = history
    unseen = sweep(ENGLISH, year, opener="stare")
    seen = sweep(ENGLISH, year, opener="stare", seen=earlier, rolling=True)
    print(
        f"\n2024 from stare: {unseen.total / len(year):.3f}, {seen.total / len(year):.3f} if seen"
    )
    assert seen.lost == []
    assert seen.total / len(year) <= 3.28


@pytest.mark.parametrize("hard", [False, pytest.param(True, marks=pytest.mark.sweep)])
def test_an_answer_that_comes_again_is_still_found(history, hard):
    earlier, year = history
    repeats = sweep(ENGLISH, year, opener="stare", hard=hard, seen=earlier + year)
    print(f"\nrepeats: {repeats.total / len(year):.3f}, lost {repeats.lost}")
    assert len(repeats.lost) <= (len(year) // 100 if hard else 0)


def test_everyday_openers_seldom_lose_in_hard_mode():
    lost = {opener: sweep(ENGLISH, opener=opener, hard=True).lost for opener in EVERYDAY}
    print(f"\nlost in hard mode: {lost}")
    assert sum(map(len, lost.values())) <= 18


def test_the_list_has_nearly_all_the_likely_words(lists):
    words = load("en")
    lacking = [word for word in (lists / "nyt-likely.txt").read_text().split() if word not in words]
    assert len(lacking) <= 8


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("count", [3, pytest.param(18, marks=pytest.mark.sweep)])
def test_the_review_prices_openers_as_they_play(language, hard, count):
    """With another seed than the one whose openers the prices were fitted to."""
    errors = review.errors(list(review.trials(language, hard, count, 2, [])))
    print(f"\n{language}, hard {hard}: off by at most {max(map(abs, errors)):.3f}")
    assert max(map(abs, errors)) <= 0.08

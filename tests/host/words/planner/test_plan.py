import random
from contextlib import closing
from functools import cache, partial
from itertools import islice, product
from string import ascii_lowercase

import pytest

from support.book_walk import groups_of, moves, replay, walk
from support.packs import make_wordlist
from support.planned import original_pack, real_wordlist
from wordle32.alphabet import Alphabet
from wordle32.pack import open_pack
from wordle32.rules import MAX_TURNS, SOLVED, hard_mode_breach
from wordle32_host.errors import UsageError
from wordle32_host.words.pack_writer import write_pack
from wordle32_host.words.planner import book as book_module
from wordle32_host.words.planner import lexicon as lexicon_module
from wordle32_host.words.planner import plan as plan_with_progress
from wordle32_host.words.wordlist import AUTO, BookMove, Books, Tier, WordList

plan = partial(plan_with_progress, progress=False)
IGHT = [letter + "ight" for letter in "beflmnrstw"]
THIRTY_TWO = ascii_lowercase + "äöüñßç"


def random_words(seed, count, letters):
    generator = random.Random(seed)
    words = set()
    while len(words) < count:
        words.add("".join(generator.choices(letters, k=5)))
    return generator.sample(sorted(words), count)


def book_bytes(wordlist, books):
    return len(write_pack(wordlist, books)) - len(write_pack(wordlist))


def fewest_guesses(words, answers, hard):
    """The optimum, by trying every word in every position."""

    @cache
    def total(candidates, rows):
        if len(candidates) < 3:
            return 2 * len(candidates) - 1
        totals = []
        for guess in words:
            groups = groups_of(guess, candidates)
            if len(groups) > 1 and not hard_mode_breach(guess, rows):
                groups.pop(SOLVED, None)
                after = {f: (*rows, (guess, f)) if hard else () for f in groups}
                totals.append(sum(total(tuple(groups[f]), after[f]) for f in groups))
        return len(candidates) + min(totals)

    return total(tuple(answers), ())


@pytest.mark.parametrize("seed", range(4))
def test_a_small_list_is_played_as_well_as_by_brute_force(seed):
    words = random.Random(seed).sample(
        [a + b + "ck" + c for a, b, c in product(*["aeilst"] * 3)], 24
    )
    wordlist = make_wordlist(words, words[:18])
    books = plan(wordlist)
    encoded = [Alphabet(wordlist.letters, "").encode(word) for word in words]
    for book, hard in ((books.normal, False), (books.hard, True)):
        total = sum(replay(wordlist, book, hard).values())
        assert total == fewest_guesses(encoded, encoded[:18], hard)


def test_a_family_is_told_apart_by_words_outside_it():
    wordlist = make_wordlist([*IGHT, "flame", "brown"], IGHT)
    books = plan(wordlist)
    for book, hard in ((books.normal, False), (books.hard, True)):
        assert book.guess in ("flame", "brown")
        assert max(replay(wordlist, book, hard).values()) <= MAX_TURNS


def test_a_given_opener_is_kept_and_binds_hard_mode():
    books = plan(make_wordlist([*IGHT, "flame", "brown"], IGHT), ["tight"])
    assert books.normal.guess == books.hard.guess == "tight"
    assert {move.guess for move in moves(books.normal)} - set(IGHT)
    assert {move.guess for move in moves(books.hard)} <= set(IGHT)


def test_a_blocked_word_is_never_played():
    tiers = (Tier(1, tuple(IGHT), answers=True), Tier(0, ("brown", "flame"), blocked=True))
    wordlist = WordList("en", ascii_lowercase, {}, tiers)
    books = plan(wordlist)
    assert {move.guess for book in (books.normal, books.hard) for move in moves(book)} <= set(IGHT)
    with pytest.raises(UsageError, match="flame"):
        plan(wordlist, [AUTO, "flame"])


@pytest.mark.parametrize(
    ("option", "cause"), [({"openers": ["zzzzz"]}, "opener zzzzz"), ({"effort": 0}, "effort.*0")]
)
def test_a_wrong_option_is_named(option, cause):
    with pytest.raises(UsageError, match=cause):
        plan(make_wordlist(IGHT), **option)


def test_one_word_opens_with_itself():
    assert plan(make_wordlist(["crane"])) == Books(BookMove("crane"), BookMove("crane"))


def test_a_heavy_word_is_guessed_before_one_that_only_splits_well():
    light = ("fight", "light", "might")
    guesses = Tier(0, ("flame",))
    equal = (Tier(1, (*light, "night", "eight"), answers=True), guesses)
    skewed = (Tier(100, ("night",), answers=True), Tier(1, (*light, "eight")), guesses)
    assert plan(WordList("en", ascii_lowercase, {}, equal)).normal.guess == "flame"
    assert plan(WordList("en", ascii_lowercase, {}, skewed)).normal.guess == "night"


def test_light_words_are_not_lost_to_save_a_heavy_one_a_guess():
    light = Tier(1, tuple(sorted(set(IGHT) - {"tight"})), answers=True)
    tiers = (Tier(9, ("tight",), answers=True), light, Tier(0, ("brown", "flame")))
    wordlist = WordList("en", ascii_lowercase, {}, tiers)
    book = plan(wordlist).hard
    assert max(replay(make_wordlist(IGHT), book, hard=True).values()) <= MAX_TURNS


def test_a_plan_made_on_a_sample_stops_after_its_second_move(monkeypatch):
    monkeypatch.setattr(lexicon_module, "MAX_WORDS", len(IGHT) - 1)
    book = plan(make_wordlist(IGHT)).hard
    assert len(list(moves(book))) == 2


def test_the_order_of_the_words_does_not_matter():
    words = random_words(5, 150, THIRTY_TWO[-9:])
    forwards, backwards = (
        WordList("und", THIRTY_TWO, {}, (Tier(1, tuple(order), answers=True),))
        for order in (words, words[::-1])
    )
    assert plan(forwards) == plan(backwards)


def test_a_full_book_keeps_the_likeliest_positions(monkeypatch):
    wordlist = make_wordlist(random_words(6, 200, "abcdefghijklmnopqrst"))
    whole = plan(wordlist, wordlist.tiers[0].words[:1])
    monkeypatch.setattr(book_module, "OWN_BOOK_BYTES", 9)
    cut = plan(wordlist, [whole.normal.guess])
    assert book_bytes(wordlist, cut) == 18 < book_bytes(wordlist, whole)
    encode = Alphabet(wordlist.letters, "").encode
    groups = groups_of(encode(cut.normal.guess), map(encode, wordlist.tiers[0].words))
    assert list(cut.normal.replies) == [max(groups, key=lambda feedback: len(groups[feedback]))]


def test_each_opener_gets_the_book_that_it_would_get_alone():
    wordlist = make_wordlist(random_words(8, 120, "abcdefghijklmn"))
    openers = wordlist.tiers[0].words[:3]
    books, alone = plan(wordlist, openers), [plan(wordlist, [opener]) for opener in openers]
    assert books.section(hard=False) == tuple(each.normal for each in alone)
    assert books.section(hard=True) == tuple(each.hard for each in alone)


def test_the_planners_choice_is_stored_once_if_it_is_named_too():
    wordlist = make_wordlist([*IGHT, "flame"], IGHT)
    for openers in ([AUTO, "tight", "flame"], ["flame", "tight", AUTO]):
        books = plan(wordlist, openers)
        assert [book.guess for book in books.section(hard=True)] == ["flame", "tight"]


def test_progress_goes_to_standard_error(capsys):
    plan_with_progress(make_wordlist(IGHT))
    printed = capsys.readouterr()
    assert "Planning" in printed.err
    assert not printed.out


def test_the_original_lists_reach_the_published_optimum(lists):
    path = original_pack(lists)
    assert path.stat().st_size - len(write_pack(real_wordlist(lists))) <= 2300
    with closing(open_pack(str(path))) as pack:
        answers = list(pack.words(pack.tiers[0]))
        for hard, optimum in ((False, 7920), (True, 8122)):
            games = dict(walk(partial(pack.book_move, hard=hard), answers, hard))
            assert (len(games), sum(games.values())) == (2315, optimum)
            assert max(games.values()) <= MAX_TURNS


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("answers", "normal", "hard"),
    [("nyt-answers", 7883, 8097), ("nyt-likely", 11219 * 1.001, 11627 * 1.003)],
)
def test_the_later_lists_come_close_to_their_optimum(lists, answers, normal, hard):
    wordlist = real_wordlist(lists, "nyt-accepted", answers)
    books = plan(wordlist)
    for book, is_hard, most in ((books.normal, False, normal), (books.hard, True, hard)):
        games = replay(wordlist, book, is_hard)
        assert sum(games.values()) <= most
        assert max(games.values()) <= MAX_TURNS


@pytest.mark.sweep
@pytest.mark.parametrize(
    "make_words",
    [
        lambda: random_words(7, 65535, THIRTY_TWO),
        lambda: ["".join(word) for word in islice(product(THIRTY_TWO, repeat=5), 65535)],
        lambda: [a + "ig" + b + "t" for a, b in product(THIRTY_TWO, repeat=2)],
    ],
    ids=["longest", "longest and alike", "one family"],
)
def test_an_extreme_list_gets_books_of_bounded_size(make_words):
    wordlist = make_wordlist(make_words(), letters=THIRTY_TWO)
    assert 0 < book_bytes(wordlist, plan(wordlist)) <= 6000

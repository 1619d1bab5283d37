"""A graded list's books keep to familiar words, and put its answers first."""

import io
import random
from functools import partial
from itertools import product
from string import ascii_lowercase

import numpy as np
import pytest

from support.book_walk import groups_of, moves
from wordle32.pack import Pack
from wordle32.rules import MAX_TURNS, SOLVED
from wordle32.solver import Solver
from wordle32_host.words import planner
from wordle32_host.words.pack_writer import write_pack
from wordle32_host.words.planner import book as book_module
from wordle32_host.words.planner.lexicon import Lexicon
from wordle32_host.words.planner.search import UNBOUNDED, Game, Position, Search, Width
from wordle32_host.words.wordlist import Tier, WordList

plan = partial(planner.plan, progress=False)
IGHT = [letter + "ight" for letter in "beflmnrstw"]


def graded(answers, familiar=(), rare=(), rare_weight=1):
    tiers = (
        Tier(100, tuple(answers), answers=True),
        Tier(50, tuple(familiar)),
        Tier(rare_weight, tuple(rare)),
    )
    return WordList("en", ascii_lowercase, {}, tiers)


def played(book):
    return {move.guess for move in moves(book)}


def lost(wordlist, books, words, hard):
    """Those of `words` that the firmware's solver does not find in time."""
    pack = Pack(io.BytesIO(write_pack(wordlist, books)))
    solver = Solver(pack)

    def play(left, rows):
        if len(rows) == MAX_TURNS:
            return set(map(pack.alphabet.decode, left))
        guess = solver.suggest(rows, hard)[0]
        groups = groups_of(guess, left)
        groups.pop(SOLVED, None)
        return set().union(*(play(group, [*rows, (guess, f)]) for f, group in groups.items()))

    return play([pack.alphabet.encode(word) for word in words], [])


def test_a_rare_word_is_not_played_just_to_save_guesses():
    family = ["fight", "light", "might", "eight", "night"]
    assert plan(graded(family, familiar=["flame"], rare=["zzzzz"])).normal.guess == "flame"
    wordlist = graded([*family, "about"], rare=["flame"])
    for books in (plan(wordlist), plan(wordlist, ["about"])):
        assert "flame" not in played(books.normal) | played(books.hard)
    assert "flame" not in planner.best_openers(wordlist, hard=False, progress=False)


def test_a_rare_word_is_played_to_save_a_familiar_one():
    wordlist = graded(["pizza"], familiar=IGHT, rare=["flame", "brown"])
    books = plan(wordlist, ["pizza"])
    assert played(books.normal) & {"flame", "brown"}
    assert not lost(wordlist, books, IGHT, hard=False)


def test_a_rare_word_is_not_played_to_save_rare_ones():
    books = plan(graded(["pizza", "light"], rare=[*set(IGHT) - {"light"}, "flame"]), ["pizza"])
    assert played(books.normal) == {"pizza", "light"}


def test_a_rare_opener_is_kept_if_it_is_asked_for():
    assert plan(graded(IGHT, rare=["flame"]), ["flame"]).hard.guess == "flame"


def test_an_answer_outweighs_more_weight_of_other_words():
    """With two turns left, one guess loses an answer of 100, and the other three words of 50."""
    left = ["aaaab", "aaaac", "dddde", "ddddf", "ddddg", "ddddh"]
    lexicon = Lexicon(graded(left[:2], familiar=[*left[2:], "efghz"]))
    everything = np.arange(len(lexicon.words), dtype=np.uint16)
    position = Position(everything[: len(left)], everything, turns=2)
    line = Search(Game(lexicon, hard=False), Width(1, 1), UNBOUNDED).solve(position)
    assert lexicon.words[line.guess] == "aaaab"


@pytest.fixture(scope="module")
def families():
    words = ["".join(w) for w in product("bcdfghklm", "ao", "nprst", "ei", "vwx")]
    words = random.Random(3).sample(words, 200)
    return graded(words[:70], words[70:90], words[90:])


def test_a_further_book_has_only_second_guesses_in_normal_mode(families):
    own, further = families.tiers[0].words[:2]
    books, alone = plan(families, [own, further]), plan(families, [further])
    (short,) = books.further_normal
    assert any(reply.replies for reply in alone.normal.replies.values())
    assert not any(reply.replies for reply in short.replies.values())
    assert {f: reply.guess for f, reply in short.replies.items()} == {
        f: reply.guess for f, reply in alone.normal.replies.items()
    }
    assert books.further_hard == (alone.hard,)


def test_a_full_book_keeps_every_second_guess_before_any_safe_position(families, monkeypatch):
    openers = families.tiers[0].words[:2]
    (whole,) = plan(families, openers).further_hard
    room = len(write_pack(families, plan(families, openers[1:]))) - len(write_pack(families))
    monkeypatch.setattr(book_module, "FURTHER_BOOK_BYTES", room // 3)
    (cut,) = plan(families, openers).further_hard
    assert len(list(moves(cut))) < len(list(moves(whole)))
    assert cut.replies.keys() == whole.replies.keys()

import io
import random
import subprocess
import sys
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from support import oracle
from support.packs import (
    decode_words,
    encode_rows,
    make_pack,
    make_tiered_pack,
    read_words,
    real_pack_bytes,
)
from wordle32.errors import ConflictError
from wordle32.pack import Pack
from wordle32.solver import Solver
from wordle32.solver.playout import NO_BOUND
from wordle32_host.micropython_runner import run_script
from wordle32_host.resources import pack_path
from wordle32_host.words.wordlist import BookMove, Books, Tier

IGHT = ["fight", "light", "might", "night", "tight"]
WASTED = ("zzzzz", "-----")


def suggestions(solver, *rows, hard=False, refused=()):
    pack = solver.pack
    refused = [pack.alphabet.encode(word) for word in refused]
    return decode_words(pack, solver.suggest(encode_rows(pack, rows), hard, refused))


@pytest.fixture(scope="module")
def original(lists):
    return Solver(Pack(io.BytesIO(real_pack_bytes(lists))))


def test_the_articles_example(lists):
    solver = Solver(make_pack(read_words(lists / "samples" / "Dict-5757.txt")))
    played = [("above", "--=--"), ("words", "-+-=-"), ("doggo", "=+---"), ("mound", "-++-+")]
    rows = encode_rows(solver.pack, played)
    assert [solver.select(rows[:n]).left() for n in (1, 2, 3, 4)] == [432, 19, 7, 1]
    assert suggestions(solver, *played) == ["could"]


def test_answers_are_counted_apart_from_all_words(original, lists):
    rows = [("terns", "-----")]
    candidates = original.select(encode_rows(original.pack, rows))
    assert candidates.likely() == 256
    assert candidates.left() == len(
        oracle.fitting(read_words(lists / "original-accepted.txt"), rows)
    )


def test_a_word_of_no_weight_is_found_once_no_answer_fits(lists):
    solver = Solver(Pack(io.BytesIO(real_pack_bytes(lists, "nyt-accepted", "nyt-answers"))))
    assert suggestions(solver, ("salet", "=++--"), ("basal", "++===")) == ["balsa"]


def test_a_family_is_told_apart_by_a_word_from_outside_it(lists):
    rows = [("trill", "-++++"), ("brill", "-++++")]
    family = ["drill", "frill", "grill", "krill", "prill"]
    words = read_words(lists / "original-accepted.txt")
    best = suggestions(Solver(make_pack(words, family)), *rows)[0]
    assert best not in family
    assert len(oracle.split(best, family)) == max(len(oracle.split(w, family)) for w in words)


def test_the_last_spare_turn_goes_to_a_word_that_cannot_win():
    solver = Solver(make_pack([*IGHT[:4], "flame", "zzzzz"], IGHT[:4]))
    assert suggestions(solver, *[WASTED] * 4)[0] == "flame"
    assert suggestions(solver, *[WASTED] * 5)[0] in IGHT


def test_safety_comes_before_the_likeliest_word_only_when_turns_are_short():
    pack = make_tiered_pack(
        Tier(200, ("night",), answers=True), Tier(10, ("fight", "light")), Tier(0, ("flame",))
    )
    assert suggestions(Solver(pack), *[WASTED] * 3)[0] == "night"
    assert suggestions(Solver(pack), *[WASTED] * 4)[0] == "flame"
    assert suggestions(Solver(pack), *[WASTED] * 5)[0] == "night"


def test_hard_mode_suggests_only_legal_words(original):
    for rows in (
        [("crane", "--=-+")],
        [("alley", "-==--")],
        [("crane", "-----"), ("sight", "-++++")],
    ):
        suggested = suggestions(original, *rows, hard=True)
        assert suggested
        assert all(oracle.is_legal_in_hard_mode(word, rows) for word in suggested)


def test_blocked_words_come_only_when_nothing_else_fits():
    pack = make_tiered_pack(
        Tier(9, tuple(IGHT[:3]), answers=True),
        Tier(0, ("wight",)),
        Tier(0, ("bight", "flame"), blocked=True),
    )
    solver = Solver(pack)
    assert not {"bight", "flame"} & set(suggestions(solver, ("sight", "-++++")))
    assert suggestions(solver, ("sight", "-++++"), refused=IGHT[:3]) == ["wight"]
    assert suggestions(solver, ("sight", "-++++"), refused=[*IGHT[:3], "wight"]) == ["bight"]


def test_a_refused_word_does_not_return_even_from_the_book():
    books = Books(BookMove("flame"), BookMove("light"))
    pack = make_tiered_pack(Tier(1, tuple(IGHT), answers=True), Tier(0, ("flame",)), books=books)
    solver = Solver(pack)
    assert suggestions(solver)[0] == "flame"
    assert suggestions(solver, hard=True)[0] == "light"
    assert sorted(suggestions(solver, refused=["flame", "night"])) == sorted({*IGHT} - {"night"})


def test_nothing_is_suggested_once_solved_or_when_nothing_fits():
    solver = Solver(make_pack(IGHT))
    assert suggestions(solver, ("light", "+++++")) == []
    assert suggestions(solver, ("light", "-----")) == []


def test_doubtful_rows_are_those_whose_removal_leaves_a_word():
    solver = Solver(make_pack(["crate", "crack", "moist", "lumpy"]))

    def doubtful(*rows):
        with pytest.raises(ConflictError) as conflict:
            solver.check(encode_rows(solver.pack, rows))
        return conflict.value.rows

    assert doubtful(("crane", "-----"), WASTED, ("crate", "+++--")) == [1, 3]
    assert doubtful(("moist", "+++++"), ("lumpy", "+++++"), ("crate", "+++++")) == [1, 2, 3]


def test_playing_out_in_batches_costs_the_same_as_all_at_once(monkeypatch):
    words = ["".join(letters) + "y" for letters in product("abcd", repeat=4)]
    solver = Solver(make_pack(words))
    guess = solver.pack.alphabet.encode("aabcy")

    def cost():
        solver.load([], False)
        return solver.playout.cost(guess, 6, NO_BOUND)

    at_once = cost()
    monkeypatch.setattr("wordle32.solver.playout.CAPACITY", 120)
    assert cost() == at_once > len(words) // 2


@pytest.mark.parametrize("seed", range(12))
def test_small_endgames_are_played_as_an_exhaustive_search_would(seed):
    """Fewest losses first, then fewest guesses, with two or three turns left."""
    chance = random.Random(seed)
    words = sorted({"".join(chance.choices("abcdefgh", k=2)) + "xyw" for _ in range(22)})
    answers, turns = tuple(chance.sample(words, 10)), 2 + seed % 2

    @cache
    def cost(guess, left, turns):
        lost, guesses = 0, len(left)
        for marks, group in oracle.split(guess, left).items():
            if marks != "+++++":
                later = (
                    min(cost(g, tuple(group), turns - 1) for g in words)
                    if turns > 1
                    else (len(group), 0)
                )
                lost, guesses = lost + later[0], guesses + later[1]
        return lost, guesses

    chosen = suggestions(Solver(make_pack(words, answers)), *[WASTED] * (6 - turns))[0]
    assert cost(chosen, answers, turns) == min(cost(guess, answers, turns) for guess in words)


def test_both_pythons_give_the_same_advice(micropython):
    script = Path(__file__).with_name("print_suggestions.py")
    arguments = [str(pack_path("en")), "crane", "grace", "niche"]
    on_cpython = subprocess.check_output([sys.executable, script, *arguments], text=True)
    assert len(on_cpython.splitlines()) >= 4
    assert run_script(script, arguments) == on_cpython

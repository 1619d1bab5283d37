import math
import random
import subprocess
import sys
from itertools import product
from pathlib import Path
from string import ascii_lowercase

import pytest

from support import oracle
from support.packs import make_pack_bytes
from wordle32.alphabet import Alphabet
from wordle32.errors import InputError
from wordle32.kernels.guesses import log2
from wordle32.rules import feedback_of, format_feedback, hard_mode_breach, is_possible, score
from wordle32_host.micropython_runner import run_script

ENGLISH = Alphabet(ascii_lowercase)
CHECK = Path(__file__).with_name("check_against_oracle.py")


def row(word, marks):
    return ENGLISH.encode(word), feedback_of(map("-=+".index, marks))


@pytest.mark.parametrize(
    ("guess", "answer", "marks"),
    [
        ("panda", "apple", "==---"),
        ("aroma", "apple", "+----"),
        ("error", "elder", "+---+"),
        ("eerie", "geese", "=+--+"),
        ("crane", "crane", "+++++"),
    ],
)
def test_repeated_letters_score_as_in_the_game(guess, answer, marks):
    assert format_feedback(score(ENGLISH.encode(guess), ENGLISH.encode(answer))) == marks


@pytest.fixture(scope="module")
def oracle_arguments(tmp_path_factory):
    """Five letters out of 32, the first and last among them, so that most words repeat some."""
    letters = ascii_lowercase + "àäéñöü"
    chance = random.Random(1)
    words = {"".join(chance.choices("aeeeöüz", k=5)) for _ in range(900)}
    pack = tmp_path_factory.mktemp("oracle") / "repeats.w32"
    pack.write_bytes(make_pack_bytes(words, sorted(words)[::3], letters=letters))
    return [str(Path(oracle.__file__).parent), str(pack)]


def test_cpython_agrees_with_the_oracle(oracle_arguments):
    printed = subprocess.check_output([sys.executable, CHECK, *oracle_arguments], text=True)
    assert printed == "6300\n"


def test_micropython_agrees_with_the_oracle(micropython, oracle_arguments):
    assert run_script(CHECK, oracle_arguments) == "6300\n"


@pytest.mark.parametrize("guess", ["abcde", "aabcd", "abacb", "abaca", "aabba", "aaaba", "aaaaa"])
def test_a_feedback_is_possible_exactly_when_some_letters_give_it(guess):
    answers = map("".join, product(sorted({*guess, "z"}), repeat=5))
    given = {oracle.feedback(guess, answer) for answer in answers}
    possible = {format_feedback(f) for f in range(243) if is_possible(ENGLISH.encode(guess), f)}
    assert possible == given


@pytest.mark.parametrize(
    ("played", "word", "breach"),
    [
        (("alley", "-==--"), "slows", ("l", -1, 2)),
        (("tarse", "-+--="), "cause", None),
        (("crane", "+-=--"), "moist", ("c", 0, 1)),
        (("crane", "--=--"), "moist", ("a", -1, 1)),
    ],
)
def test_hard_mode_names_what_a_word_lacks(played, word, breach):
    found = hard_mode_breach(ENGLISH.encode(word), [row(*played)])
    assert (found and (ascii_lowercase[found[0]], *found[1:])) == breach


def test_folds_apply_to_capitals_ligatures_and_combining_marks():
    alphabet = Alphabet(ascii_lowercase + "ñ", "n\u0303\tñ\nÑ\tñ\nœ\toe\né\te\n\u0301\t\n")
    assert (
        alphabet.fold("CAÑON can\u0303on CAN\u0303ON cœur e\u0301té")
        == "cañon cañon cañon coeur ete"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [("cran", "has 4"), ("cranes", "has 6"), ("cr4ne", "'4'"), ("cr\x1bne", "Character 27")],
)
def test_a_bad_word_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        ENGLISH.encode(text)


def test_log2_is_within_two_1024ths():
    for number in [*range(1, 3000), 65535, 1 << 29]:
        assert 0 <= 1024 * math.log2(number) - log2(number) < 2

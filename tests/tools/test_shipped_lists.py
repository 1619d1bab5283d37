import dataclasses
import io
import shutil
from pathlib import Path

import pytest

from shipped_lists import english
from shipped_lists.build import CODES, OPENERS, build_pack, pack_arguments
from shipped_lists.french import french_levels, read_hunspell
from shipped_lists.grades import read_grades
from shipped_lists.levels import FIRST_UNDRAWN_LEVEL, WEIGHTS
from shipped_lists.sources import GRAMMALECTE, SOURCES, WORD_LIST, read_source
from wordle32.pack import Pack
from wordle32.pack_header import Header
from wordle32.rules import SOLVED
from wordle32_host.cli import main
from wordle32_host.errors import CommandError
from wordle32_host.words.importer import import_wordlist

FOLDER = Path(__file__).parents[2] / "wordlists"
ENVELOPE_BYTES = 13
LEAST_FAMILIAR_WEIGHT = WEIGHTS[FIRST_UNDRAWN_LEVEL]


def shipped_bytes(code):
    return (FOLDER / f"{code}.w32").read_bytes()


def packed(code, tmp_path, *options):
    assert main([*pack_arguments(FOLDER, code, tmp_path / "out.w32"), *options]) == 0
    return (tmp_path / "out.w32").read_bytes()


def words_where(code, wanted):
    pack = Pack(io.BytesIO(shipped_bytes(code)))
    return {pack.alphabet.decode(w) for t in pack.tiers if wanted(t) for w in pack.words(t)}


def listed_weights(code):
    lines = (FOLDER / f"{code}.txt").read_text(encoding="utf-8").splitlines()
    return {word: int(weight) for word, weight in map(str.split, lines)}


def without_books(data):
    """A pack's bytes less its books, their two sizes, and the length and checksum over them."""
    header = Header(io.BytesIO(data))
    index = header.block_offsets[0] - 6 * header.block_count
    return data[:5], data[ENVELOPE_BYTES : index - 4], data[index : header.book_offsets[0]]


@pytest.mark.parametrize("code", CODES)
def test_the_list_packs_to_the_shipped_words(code, tmp_path):
    assert without_books(packed(code, tmp_path, "--no-book")) == without_books(shipped_bytes(code))


def second_guesses(data, opener, hard):
    pack = Pack(io.BytesIO(data))
    first = pack.alphabet.encode(opener)
    moves = {feedback: pack.book_move([(first, feedback)], hard) for feedback in range(SOLVED)}
    return {feedback: move for feedback, move in moves.items() if move is not None}


@pytest.mark.parametrize("code", CODES)
def test_each_listed_opener_has_both_books(code):
    pack = Pack(io.BytesIO(shipped_bytes(code)))
    for opener in map(pack.alphabet.encode, OPENERS[code].split()):
        assert None not in [pack.book_move([(opener, 0)], hard) for hard in (False, True)]


def test_a_fresh_plan_of_one_opener_has_the_shipped_second_guesses(tmp_path):
    fresh = packed("en", tmp_path, "--opener", "house")
    for hard in (False, True):
        shipped = second_guesses(shipped_bytes("en"), "house", hard)
        assert len(shipped) > 50
        assert shipped == second_guesses(fresh, "house", hard)


@pytest.mark.sweep
@pytest.mark.parametrize("code", CODES)
def test_the_list_packs_to_the_shipped_pack_books_and_all(code, tmp_path):
    assert build_pack(FOLDER, code, tmp_path / "out.w32") == 0
    assert (tmp_path / "out.w32").read_bytes() == shipped_bytes(code)


@pytest.mark.parametrize("code", CODES)
def test_words_prints_the_list(code, capsys):
    assert main(["words", code]) == 0
    assert capsys.readouterr().out == (FOLDER / f"{code}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("code", CODES)
def test_the_blocklist_is_the_blocked_tier(code):
    (listed,) = import_wordlist(FOLDER / f"{code}-blocked.txt").tiers
    assert words_where(code, lambda tier: tier.blocked) == set(listed.words)


@pytest.mark.parametrize(
    ("code", "drawn", "only_accepted"),
    [
        ("en", "chaos focus bleed speed glass donut flyer", "cakes boxes baked cried geese aalii"),
        ("fr", "ecole coeur table frais temps", "aimes irons votez jours ahana avait exige"),
    ],
)
def test_answers_are_familiar_and_uninflected(code, drawn, only_accepted):
    assert set(drawn.split()) <= words_where(code, lambda tier: tier.answers)
    assert set(only_accepted.split()) <= words_where(code, lambda tier: not tier.answers)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "janky mochi queso fudgy unsee intro biome fried stare slant trice"),
        ("fr", "tweet kebab texto emoji appli"),
    ],
)
def test_everyday_words_are_drawn(code, words):
    weights = listed_weights(code)
    assert [word for word in words.split() if weights[word] <= LEAST_FAMILIAR_WEIGHT] == []


@pytest.mark.parametrize(
    ("code", "words"),
    [
        pytest.param("en", "mammy pygmy gypsy", id="en-slurs"),
        pytest.param("en", "maria japan chile", id="en-names"),
        pytest.param("en", "cooky appal amuck", id="en-old-spellings"),
        pytest.param("en", "awing multi", id="en-inflections-and-prefixes"),
        pytest.param("en", "abaft besom oakum tarse slart horst", id="en-rare"),
        pytest.param("en", "horny penis prick", id="en-crude"),
        pytest.param("en", "cakes asked hoped", id="en-plurals-and-past-tenses"),
        pytest.param("fr", "elise serge marie", id="fr-names"),
        pytest.param("fr", "niant relis parie", id="fr-conjugated"),
        pytest.param("fr", "parce statu", id="fr-parts-of-phrases"),
    ],
)
def test_poor_answers_are_accepted_but_not_familiar(code, words):
    weights = listed_weights(code)
    assert [word for word in words.split() if not 0 < weights[word] < LEAST_FAMILIAR_WEIGHT] == []


@pytest.mark.parametrize("code", CODES)
def test_the_list_has_every_model_labelled_weight(code):
    assert read_grades(FOLDER / f"{code}-grades.txt").items() <= listed_weights(code).items()


def test_grades_are_a_weight_and_its_words(tmp_path):
    (tmp_path / "grades.txt").write_text("# Foods\n104 mochi queso  # new\n\n4 tarse\n", "utf-8")
    assert read_grades(tmp_path / "grades.txt") == {"mochi": 104, "queso": 104, "tarse": 4}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("50 queso", "50 is not one of the weights"),
        ("queso", "queso is not one of the weights"),
        ("48 tofu", "tofu is not five letters"),
        ("48 mochi", "mochi already has a weight"),
    ],
)
def test_a_bad_grade_is_named_with_its_line(tmp_path, line, cause):
    (tmp_path / "grades.txt").write_text(f"104 mochi\n{line}\n", "utf-8")
    with pytest.raises(CommandError, match=f"line 2: {cause}"):
        read_grades(tmp_path / "grades.txt")


def test_hunspell_gives_common_words_and_plurals_but_no_names_or_numerals():
    dictionary = "6\nblog/S.()\nkebab\nSerge/L'D'Q'\nxiiiᵉ/--\nvoter/a0p+\nch'ti/S.()\n"
    assert list(read_hunspell(dictionary)) == ["blog", "blogs", "kebab", "voter"]


def test_every_past_answer_of_the_real_game_has_weight(lists):
    (history,) = import_wordlist(lists / "nyt-history-to-2024.txt").tiers
    assert set(history.words) <= words_where("en", lambda tier: tier.weight)


def test_english_levels_follow_size_spelling_use_and_inflection():
    files = {
        "english-words.10": "bake baked baking cake cakes chaos speed spying",
        "american-words.20": "fiber",
        "british-words.20": "fibre",
        "variant_1-words.35": "donut",
        "english-words.55": "voilà",
        "english-words.70": "henry ramen",
        "english-upper.35": "Henry",
    }
    scowl = english.read_scowl({f"./dict/scowl/{k}": v.encode() for k, v in files.items()})
    accepted = ["aalii", "fibre", "henry", "ramen", "planet"]
    counts = dict.fromkeys(("baked", "cakes", "chaos", "donut", "henry", "ramen", "speed"), 500)
    assert english.english_levels(accepted, scowl, counts) == {
        **dict.fromkeys(("chaos", "donut", "fiber", "speed"), 0),
        **dict.fromkeys(("fibre", "ramen", "voila"), 3),
        **{"henry": 4, "baked": 5, "aalii": 6, "cakes": 6},
    }


def test_french_answers_are_common_words_that_are_no_inflection():
    counts = {"école": 900, "jour": 900, "jours": 900, "frai": 9, "frais": 900, "ahana": 0}
    counts |= {"voter": 900, "votez": 900, "votée": 900, "table": 900, "tabler": 60}
    levels = french_levels(counts, counts)
    drawn = {word for word, level in levels.items() if level < FIRST_UNDRAWN_LEVEL}
    assert drawn == {"ecole", "frais", "voter", "table"}


def test_each_source_has_its_licence_committed():
    for source in SOURCES:
        licence = (FOLDER / "licences" / f"{source.name}.txt").read_text("utf-8")
        assert ("Mozilla Public License" if source is GRAMMALECTE else "Copyright") in licence


def test_an_archive_that_is_not_the_pinned_one_is_refused(tmp_path):
    shutil.copy(__file__, tmp_path / WORD_LIST.archive)
    with pytest.raises(CommandError, match="SHA-256 differs"):
        read_source(WORD_LIST, tmp_path)


def test_a_missing_package_client_is_named(tmp_path):
    with pytest.raises(CommandError, match="no-such-client is not installed"):
        read_source(dataclasses.replace(WORD_LIST, fetch=("no-such-client",)), tmp_path)

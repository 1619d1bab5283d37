import dataclasses
import io
import shutil
from pathlib import Path

import pytest

from shipped_lists import english
from shipped_lists.build import CODES, pack_arguments
from shipped_lists.french import french_levels
from shipped_lists.levels import FIRST_UNDRAWN_LEVEL
from shipped_lists.sources import SOURCES, WORD_LIST, read_source
from wordle32.pack import Pack
from wordle32.pack_header import Header
from wordle32_host.cli import main
from wordle32_host.errors import CommandError
from wordle32_host.words.importer import import_wordlist

FOLDER = Path(__file__).parents[2] / "wordlists"
ENVELOPE_BYTES = 13


def shipped_bytes(code):
    return (FOLDER / f"{code}.w32").read_bytes()


def packed(code, tmp_path, *options):
    assert main([*pack_arguments(FOLDER, code, tmp_path / "out.w32"), *options]) == 0
    return (tmp_path / "out.w32").read_bytes()


def words_where(code, wanted):
    pack = Pack(io.BytesIO(shipped_bytes(code)))
    return {pack.alphabet.decode(w) for t in pack.tiers if wanted(t) for w in pack.words(t)}


def without_books(data):
    """A pack's bytes less its books, their two sizes, and the length and checksum over them."""
    header = Header(io.BytesIO(data))
    index = header.block_offsets[0] - 6 * header.block_count
    return data[:5], data[ENVELOPE_BYTES : index - 4], data[index : header.book_offsets[0]]


@pytest.mark.parametrize("code", CODES)
def test_the_list_packs_to_the_shipped_words(code, tmp_path):
    assert without_books(packed(code, tmp_path, "--no-book")) == without_books(shipped_bytes(code))


@pytest.mark.parametrize("code", ["en", pytest.param("fr", marks=pytest.mark.sweep)])
def test_the_list_packs_to_the_shipped_pack_books_and_all(code, tmp_path):
    assert packed(code, tmp_path) == shipped_bytes(code)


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
        assert "Copyright" in (FOLDER / "licences" / f"{source.name}.txt").read_text("utf-8")


def test_an_archive_that_is_not_the_pinned_one_is_refused(tmp_path):
    shutil.copy(__file__, tmp_path / WORD_LIST.archive)
    with pytest.raises(CommandError, match="SHA-256 differs"):
        read_source(WORD_LIST, tmp_path)


def test_a_missing_package_client_is_named(tmp_path):
    with pytest.raises(CommandError, match="no-such-client is not installed"):
        read_source(dataclasses.replace(WORD_LIST, fetch=("no-such-client",)), tmp_path)

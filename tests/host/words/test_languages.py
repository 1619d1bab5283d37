import unicodedata

import pytest

from support.importing import Imported
from wordle32.alphabet import Alphabet
from wordle32.errors import InputError
from wordle32.rules import format_feedback, score
from wordle32_host.errors import UsageError
from wordle32_host.words.importer import ListError
from wordle32_host.words.languages import LANGUAGES, find_language

RUSSIAN = "абвгдежзийклмнопрстуфхцчшщъыьэюя"


def board_alphabet(imported):
    return Alphabet(imported.wordlist.letters, imported.wordlist.folds_text())


def test_french_folds_ligatures_before_counting_letters():
    imported = Imported("cœur\nsœurs\nécole\n", language="fr")
    assert imported.words == ["coeur", "ecole"]
    assert "skipped 1, not five letters long: 'sœurs'" in imported.report


def test_spanish_keeps_its_enye_apart_from_n():
    imported = Imported("cañón\ncanon\n", language="es")
    assert imported.words == ["canon", "cañon"]
    encode = board_alphabet(imported).encode
    assert format_feedback(score(encode("canon"), encode("cañon"))) == "++-++"


@pytest.mark.parametrize("language", ["de", "de-AT", "German", "xx", None])
def test_kaefig_never_loses_its_umlaut(language):
    assert Imported("Käfig\n", language=language).words == ["käfig"]


def test_german_sharp_s_is_the_same_in_upper_case():
    assert Imported("groß\nGROSS\n", language="de").words == ["gross"]


@pytest.mark.parametrize(
    ("language", "letters", "spelling", "word"),
    [
        ("en", None, "naïve", "naive"),
        ("fr", None, "école", "ecole"),
        ("fr", None, "cœur", "coeur"),
        ("es", None, "cañón", "cañon"),
        ("de", None, "grüß", "grüss"),
        ("pt", None, "ações", "acoes"),
        ("sv", None, "åskån", "åskån"),
        ("el", None, "λόγος", "λόγοσ"),
        ("bg", None, "майор", "майор"),
        ("ru", None, "актёр", "актер"),
        ("cs", "abcčdeiklmnoprřsštuz", "říčka", "řička"),
    ],
)
def test_a_board_folds_typed_words_as_the_importer_did(language, letters, spelling, word):
    for cased in (spelling, spelling.upper()):
        for typed in (cased, unicodedata.normalize("NFD", cased)):
            imported = Imported(typed, language=language, letters=letters)
            assert imported.words == [word]
            assert board_alphabet(imported).fold(typed) == word


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)
def test_a_board_folds_every_letter_that_a_language_types(language):
    alphabet = board_alphabet(Imported(language.letters[:5], language=language.code))
    text = language.letters + language.typed
    for typed in (text, text.upper(), unicodedata.normalize("NFD", text.upper())):
        assert alphabet.fold(typed) == language.fold(typed)
        assert set(alphabet.fold(typed)) == set(language.letters)


def test_any_guess_of_a_to_z_can_be_typed_but_no_foreign_letter():
    alphabet = board_alphabet(Imported("Käfig\n"))
    assert alphabet.decode(alphabet.encode("JUMPY")) == "jumpy"
    with pytest.raises(InputError, match="'ñ' is not a letter"):
        alphabet.encode("cañon")


def test_32_letters_fit_and_more_name_the_options():
    words = "\n".join(letter * 5 for letter in RUSSIAN)
    assert Imported(words).wordlist.letters == RUSSIAN
    with pytest.raises(ListError, match=r"33 different letters.*ё.*--language.*--letters"):
        Imported(words + "\nактёр")


@pytest.mark.parametrize(("code", "letters"), [("f", None), ("../x", None), ("en", "a b")])
def test_a_wrong_code_or_alphabet_is_a_wrong_call(code, letters):
    with pytest.raises(UsageError):
        find_language(code, letters)

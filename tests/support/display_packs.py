"""Small packs that never change, so that stored pictures and expected screens need not either."""

from string import ascii_lowercase

from support.packs import make_pack_bytes
from wordle32_host.words.pack_writer import write_pack
from wordle32_host.words.wordlist import Tier, WordList

ENGLISH = """
about apple badge beach blimp brave bread brick cabin chair chess cloud crane crate dance dream
eagle fight flame frost ghost glove grape happy house humor jelly juice knife lemon light lucky
magic might moist mouse night noble ocean olive paint piano quilt radio right river robot salad
shade sheep sight smile snake sound storm sugar table tiger tight train under vivid water whale
world youth zebra
"""
SPANISH = "cañon canon dueño leñas niños otoño señal sueño perro playa"
GERMAN = "bäume größe grüße käfig könig mütze blume stuhl"
RUSSIAN = "весна книга мышка океан птица ручей слово шляпа щенок юноша"
RUSSIAN_LETTERS = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
LIKELY, RARE = "audio crane femur fever lemur mercy merit tiger", "perst remex"


def write_graded_pack(folder):
    """Its rare words are not ruled out, as in the shipped packs."""
    tiers = Tier(200, tuple(LIKELY.split()), answers=True), Tier(1, tuple(RARE.split()))
    path = folder / "graded.w32"
    path.write_bytes(write_pack(WordList("en", ascii_lowercase, {}, tiers)))
    return path


def write_packs(folder):
    """Their paths, by language."""
    languages = {
        "en": (ENGLISH, ascii_lowercase),
        "es": (SPANISH, ascii_lowercase + "ñ"),
        "de": (GERMAN, ascii_lowercase + "ßäöü"),
        "ru": (RUSSIAN, RUSSIAN_LETTERS),
    }
    paths = {}
    for code, (words, letters) in languages.items():
        paths[code] = folder / f"{code}.w32"
        paths[code].write_bytes(make_pack_bytes(words.split(), letters=letters, language=code))
    return paths

"""Small packs for tests."""

import io
from string import ascii_lowercase

from wordle32.pack import Pack
from wordle32.rules import feedback_of
from wordle32_host.words.pack_writer import write_pack
from wordle32_host.words.wordlist import Tier, WordList


def make_wordlist(words, answers=None, letters=ascii_lowercase, folds=None, language="en"):
    """Without `answers` every word is one; with them, the other words weigh nothing."""
    answers = set(words if answers is None else answers)
    tiers = (
        Tier(1, tuple(sorted(answers)), answers=True),
        Tier(0, tuple(sorted(set(words) - answers))),
    )
    return WordList(language, letters, folds or {}, tuple(tier for tier in tiers if tier.words))


def make_pack_bytes(words, answers=None, **options):
    return write_pack(make_wordlist(words, answers, **options))


def make_pack(words, answers=None, **options):
    return Pack(io.BytesIO(make_pack_bytes(words, answers, **options)))


def read_words(path):
    return path.read_text(encoding="utf-8").split()


def make_tiered_pack(*tiers, books=None):
    return Pack(io.BytesIO(write_pack(WordList("en", ascii_lowercase, {}, tiers), books)))


def make_graded_bytes(answers, known="", rare="", books=None, language="en"):
    """Weighted as the shipped packs are. The `known` words are familiar, but are not answers."""
    weighted = zip((255, 48, 4), (answers, known, rare), strict=True)
    tiers = [
        Tier(weight, tuple(words.split() if isinstance(words, str) else words), weight == 255)
        for weight, words in weighted
    ]
    return write_pack(WordList(language, ascii_lowercase, {}, tuple(tiers)), books)


def encode_rows(pack, rows):
    """From ("crane", "--=--") pairs to the firmware's rows."""
    return [
        (pack.alphabet.encode(word), feedback_of(map("-=+".index, marks))) for word, marks in rows
    ]


def decode_words(pack, words):
    return [pack.alphabet.decode(word) for word in words]


def real_pack_bytes(lists, accepted="original-accepted", answers="original-answers"):
    """A pack, with no book, of two of the game's real lists."""
    return make_pack_bytes(
        read_words(lists / f"{accepted}.txt"), read_words(lists / f"{answers}.txt")
    )

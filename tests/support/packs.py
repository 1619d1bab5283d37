"""Small packs for tests."""

import io
from string import ascii_lowercase

from wordle32.pack import Pack
from wordle32_host.pack_writer import write_pack
from wordle32_host.wordlist import Tier, WordList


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

"""Ranks English words by how likely a puzzle's editor is to pick them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from wordle32_host.words.languages import strip_accents

from .levels import LAST_LEVEL, RARE_LEVEL, UNSEEN_COUNT

# SCOWL's size is that of the smallest dictionary that would hold the word.
EVERYDAY_SIZE = 40
FAMILIAR_SIZE = 60
UNLISTED_SIZE = 99

# For each size, the level of a word that subtitles use often, sometimes and never.
OFTEN, SOMETIMES, NEVER = range(3)
LEVELS_BY_SIZE = {
    20: (0, 0, 1),
    EVERYDAY_SIZE: (0, 1, 2),
    50: (1, 2, 3),
    FAMILIAR_SIZE: (2, 3, 4),
    70: (3, 4, 5),
    UNLISTED_SIZE: (4, 5, 6),
}
OFTEN_COUNT = 200

# Levels lost by a spelling that is not the first choice of American dictionaries.
SPELLING_PENALTIES = {"english": 0, "american": 0, "variant_1": 1, "variant_2": 2, "variant_3": 3}
REGIONAL_PENALTY = 3

SCOWL_FILE = re.compile(r".*/dict/scowl/(\w+)-(words|upper|proper-names)\.(\d+)")


@dataclass(frozen=True)
class Scowl:
    spellings: Mapping[str, list[tuple[str, int]]]
    """For each word, the spelling categories that list it, and at what size."""
    names: frozenset[str]
    """Well-known capitalised words, in lower case."""

    def size(self, word: str) -> int:
        return min((size for _, size in self.spellings.get(word, ())), default=UNLISTED_SIZE)


def read_scowl(files: Mapping[str, bytes]) -> Scowl:
    spellings: dict[str, list[tuple[str, int]]] = {}
    names: set[str] = set()
    for path, data in files.items():
        if not (match := SCOWL_FILE.fullmatch(path)):
            continue
        category, kind, size = match[1], match[2], int(match[3])
        words = strip_accents(data.decode()).lower().split()
        if kind == "words":
            for word in words:
                spellings.setdefault(word, []).append((category, size))
        elif size <= FAMILIAR_SIZE:
            names.update(words)
    return Scowl(spellings, frozenset(names))


def english_levels(
    accepted: Iterable[str], scowl: Scowl, counts: Mapping[str, int]
) -> dict[str, int]:
    """The level of each five-letter word that is in `accepted` or familiar to SCOWL."""
    familiar = (
        word
        for word, spellings in scowl.spellings.items()
        if any(name in SPELLING_PENALTIES and size <= FAMILIAR_SIZE for name, size in spellings)
    )
    words = (word for word in {*accepted, *familiar} if re.fullmatch("[a-z]{5}", word))
    return {word: _level(word, scowl, counts) for word in words}


def _level(word: str, scowl: Scowl, counts: Mapping[str, int]) -> int:
    if is_plural(word, scowl):
        return LAST_LEVEL
    level = _familiarity(word, scowl, counts.get(word))
    if is_past_tense(word, scowl):
        # The commonest serve as adjectives too (tired), so they are not quite ruled out.
        return RARE_LEVEL if level == 0 else LAST_LEVEL
    if is_comparative(word, scowl):
        level += 1
    return min(level, LAST_LEVEL)


def _familiarity(word: str, scowl: Scowl, count: int | None) -> int:
    usage = _usage(word, scowl, count)
    levels = []
    for category, size in scowl.spellings.get(word, [("english", UNLISTED_SIZE)]):
        row = LEVELS_BY_SIZE[min(limit for limit in LEVELS_BY_SIZE if size <= limit)]
        penalty = SPELLING_PENALTIES.get(category, REGIONAL_PENALTY)
        # A second spelling that is in wide use (donut, flyer) is as good as a first.
        forgiven = usage == OFTEN and category in SPELLING_PENALTIES
        levels.append(row[usage] + (0 if forgiven else penalty))
    return min(levels)


def _usage(word: str, scowl: Scowl, count: int | None) -> int:
    size = scowl.size(word)
    if count is None:
        # The counts leave out accented and recent words, which says nothing against them.
        return SOMETIMES if size <= FAMILIAR_SIZE else NEVER
    usage = OFTEN if count >= OFTEN_COUNT else SOMETIMES if count > UNSEEN_COUNT else NEVER
    if word in scowl.names and size > EVERYDAY_SIZE:
        # The counts ignore case, so those of henry are mostly Henry's.
        return min(usage + 1, NEVER)
    return usage


def is_plural(word: str, scowl: Scowl) -> bool:
    """Also true of a verb's -s form. False of glass, and of chaos: chao is no familiar word."""
    if not word.endswith("s") or word.endswith("ss"):
        return False
    if word.endswith(("as", "is", "os", "us")):
        return scowl.size(word[:-1]) <= scowl.size(word)
    return True


def is_past_tense(word: str, scowl: Scowl) -> bool:
    """A regular past tense has an -ing form beside it: baked and baking, but no bleeing."""
    if not word.endswith("ed"):
        return False
    participles = [word[:-2] + "ing", word[:-1] + "ing"]
    if word.endswith("ied"):
        participles.append(word[:-3] + "ying")
    return min(map(scowl.size, participles)) <= max(scowl.size(word), FAMILIAR_SIZE)


def is_comparative(word: str, scowl: Scowl) -> bool:
    """Also true of a superlative. Each has the other beside it: viler and vilest."""
    if word.endswith("er"):
        return scowl.size(word[:-2] + "est") <= min(scowl.size(word), FAMILIAR_SIZE)
    if word.endswith("est"):
        stem = word[:-3]
        forms = (stem + "er", stem + "e")
        return max(map(scowl.size, forms)) <= min(scowl.size(word), FAMILIAR_SIZE)
    return False

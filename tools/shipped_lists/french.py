"""Ranks French words by how likely a puzzle's editor is to pick them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set

from wordle32.rules import WORD_LENGTH
from wordle32_host.words.languages import find_language

from .levels import FIRST_UNDRAWN_LEVEL, LAST_LEVEL, RARE_LEVEL, UNSEEN_COUNT

# The least count in subtitles for each level, from the first.
LEAST_COUNTS = (1000, 300, 100, UNSEEN_COUNT + 1, UNSEEN_COUNT)

# For each kind of regular infinitive, the endings of its other forms.
ENDINGS = {
    "er": ("a", "ai", "as", "ât", "ez", "ais", "ait", "ons", "ent", "era", "es", "és", "ées"),
    "ir": ("is", "it", "ît", "ez", "ira", "ies", "ais", "ait", "ons", "ent"),
    "re": ("is", "it", "ît", "ez", "ra", "rai", "ras", "rez", "ais", "ait", "ons", "ent"),
}
PARTICIPLE_ENDINGS = {"er": ("é", "ée"), "ir": ("i", "ie", "u", "ue"), "re": ("u", "ue")}

HUNSPELL_ENTRY = re.compile(r"^(\w+)(?:/(\S+))?$", re.MULTILINE)
PLURAL_IN_S_FLAG = "S."
ROMAN_ORDINAL = re.compile("[ivxl]{2,}ᵉˢ?")


def read_hunspell(dictionary: str) -> Iterator[str]:
    """The common words of a Hunspell .dic file, and their plurals in -s."""
    for word, flags in HUNSPELL_ENTRY.findall(dictionary):
        if word.islower() and not ROMAN_ORDINAL.fullmatch(word):
            yield word
            if flags.startswith(PLURAL_IN_S_FLAG):
                yield word + "s"


def french_levels(accepted: Iterable[str], counts: Mapping[str, int]) -> dict[str, int]:
    """Spellings that differ only in their accents are one word, at the best of their levels."""
    french, known = find_language("fr"), set(accepted)
    levels: dict[str, int] = {}
    for spelling in known.union(counts):
        word = french.fold(spelling)
        if len(word) == WORD_LENGTH and word.isalpha():
            levels[word] = min(_level(spelling, known, counts), levels.get(word, LAST_LEVEL))
    return levels


def _level(word: str, known: Set[str], counts: Mapping[str, int]) -> int:
    count = counts.get(word, 0)
    if word not in known and count <= UNSEEN_COUNT:
        return LAST_LEVEL  # Mostly the names of countries.
    level = next((n for n, least in enumerate(LEAST_COUNTS) if count >= least), RARE_LEVEL)
    if _is_plural(word, known, counts) or _verb_count(word, ENDINGS, known, counts):
        return RARE_LEVEL if level < FIRST_UNDRAWN_LEVEL else LAST_LEVEL
    if _is_verb_or_noun(word, known, counts):
        return min(max(level + 1, FIRST_UNDRAWN_LEVEL), LAST_LEVEL)
    return level


def _is_plural(word: str, known: Set[str], counts: Mapping[str, int]) -> bool:
    """Not so frais, which is far commoner than frai."""
    singulars = [word[:-1], word[:-2] + "l"] if word.endswith("aux") else [word[:-1]]
    return word.endswith(("s", "x")) and any(
        singular in known and 20 * counts.get(singular, 0) >= counts.get(word, 0)
        for singular in singulars
    )


def _is_verb_or_noun(word: str, known: Set[str], counts: Mapping[str, int]) -> bool:
    """A participle, or a form such as saute, unless it is much commoner than its verb (table)."""
    return bool(
        _verb_count(word, PARTICIPLE_ENDINGS, known, counts)
        or _verb_count(word, {"er": ("e",)}, known, counts) > counts.get(word, 0)
    )


def _verb_count(
    word: str, endings: Mapping[str, tuple[str, ...]], known: Set[str], counts: Mapping[str, int]
) -> int:
    """The count of the infinitive that `word` is a form of, or 0 if there is no likely one."""
    infinitives = (
        word.removesuffix(ending) + infinitive_ending
        for infinitive_ending, forms in endings.items()
        for ending in forms
        if word.endswith(ending)
    )
    count = max((counts.get(verb, 1) for verb in infinitives if verb in known), default=0)
    return count if 20 * count >= counts.get(word, 0) else 0

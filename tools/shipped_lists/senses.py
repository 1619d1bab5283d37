"""Chooses each word's everyday sense in WordNet, and words it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from wordle32_host.errors import CommandError

from .glosses import clauses, shortened
from .wordnet import PARTS, Sense, WordNet

# An inflection's ending, and what the lemma may have in its place.
_ENDINGS = {
    "n": (("s", ""), ("men", "man")),
    "v": (("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "a": (("er", "e"), ("er", ""), ("est", "e"), ("est", "")),
    "r": (),
}
_CHOICE = re.compile(
    r"(?P<word>[a-z]{5})=(?:-|(?:(?P<lemma>[a-z_-]+)\.)?(?P<part>[nvar])(?P<number>[1-9]\d*)"
    r"(?:/(?P<clause>[1-9]))?(?::(?P<length>[1-9]\d*))?)"
)


@dataclass(frozen=True)
class Choice:
    sense: Sense
    clause: int = 1
    length: int | None = None
    """How many of the clause's words to keep, where the rules would cut it badly."""


def english_meanings(
    words: Iterable[str], wordnet: WordNet, choices: Mapping[str, Choice | None]
) -> dict[str, str]:
    """`choices` overrule the rules. Words with no fit sense are left out."""
    chosen = {word: choices[word] if word in choices else choose(word, wordnet) for word in words}
    return {word: worded(word, choice, wordnet) for word, choice in chosen.items() if choice}


def choose(word: str, wordnet: WordNet) -> Choice | None:
    """The most tagged of the word's own senses, or else of those of a word that it inflects."""
    own = [(word, part) for part in PARTS]
    for lemmas in (own, _inflected(word, wordnet)):
        groups = [wordnet.senses(*lemma) for lemma in lemmas]
        ranked = [
            ((-sense.tags, sense.is_technical, sense.number, -len(group)), sense)
            for group in groups
            for sense in group
            if not sense.is_name and not sense.is_crude
        ]
        if ranked:
            return Choice(min(ranked, key=lambda pair: pair[0])[1])
    return None


def worded(word: str, choice: Choice, wordnet: WordNet) -> str:
    sense = choice.sense
    clause = clauses(sense.definition)[choice.clause - 1]
    line = " ".join(clause.split()[: choice.length]) if choice.length else shortened(clause)
    line = line.rstrip(",:")
    if sense.part == "v" and not line.startswith("to "):
        line = "to " + line
    if (sense.lemma, sense.part) in _inflected(word, wordnet):
        return f"{_form(word, sense.part)} of {sense.lemma}: {line}"
    return line


def _inflected(word: str, wordnet: WordNet) -> Iterator[tuple[str, str]]:
    """The lemmas that `word` may be a form of, each with its part of speech."""
    for part, endings in _ENDINGS.items():
        yield from ((lemma, part) for lemma in wordnet.irregular_lemmas(word, part))
        for ending, replacement in endings:
            if word.endswith(ending):
                yield word.removesuffix(ending) + replacement, part


def _form(word: str, part: str) -> str:
    if part == "n":
        return "plural"
    if part == "v":
        return "form" if word.endswith(("ing", "s")) else "past"
    return "superlative" if word.endswith("st") else "comparative"


def read_choices(path: Path, wordnet: WordNet) -> dict[str, Choice | None]:
    """The model-labelled senses. docs/meanings.md has the notation."""
    choices: dict[str, Choice | None] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        for field in line.partition("#")[0].split():
            place = f"{path}, line {number}: {field}"
            if not (match := _CHOICE.fullmatch(field)):
                raise CommandError(f"{place} is not a word and its sense, like crane=n5.")
            if match["word"] in choices:
                raise CommandError(f"{place} is that word's second sense in this file.")
            choices[match["word"]] = _choice(match, wordnet, place) if match["part"] else None
    return choices


def _choice(match: re.Match[str], wordnet: WordNet, place: str) -> Choice:
    senses = wordnet.senses(match["lemma"] or match["word"], match["part"])
    number, clause = int(match["number"]), int(match["clause"] or 1)
    if number > len(senses) or clause > len(clauses(senses[number - 1].definition)):
        raise CommandError(f"{place} is not in WordNet.")
    return Choice(senses[number - 1], clause, int(match["length"] or 0) or None)

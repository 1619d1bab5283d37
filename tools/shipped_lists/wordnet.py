"""Reads WordNet's database files. Its manual pages wndb(5) and cntlist(5) have their layout."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_PARTS_BY_DIGIT = dict(zip("12345", "nvara", strict=True))  # 5 is an adjective's satellite
_CRUDE_USAGES = {"obscenity", "ethnic_slur", "disparagement"}
_CRUDE_WORDS = re.compile(
    r"\b(offensive (term|name|slang)|obscene|vulgar (term|slang)|derogatory|disparaging"
    r"|sexual(ly)?|prostitut\w+|penis|genitals?)\b"
)


@dataclass(frozen=True)
class Sense:
    lemma: str
    part: str
    number: int
    definition: str
    tags: int
    """How often it was meant in the texts that WordNet's makers tagged."""
    is_name: bool
    is_crude: bool
    is_technical: bool


class WordNet:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        """`files` are those of the archive, by path."""
        self._files = {path.rpartition("/")[2]: data for path, data in files.items()}
        self._offsets: dict[tuple[str, str], list[str]] = {}
        self._irregular: dict[tuple[str, str], list[str]] = {}
        self._tags: dict[tuple[str, str, int], int] = {}
        for part, name in PARTS.items():
            for fields in self._rows(f"index.{name}"):
                self._offsets[fields[0], part] = fields[-int(fields[2]) :]
            for form, *lemmas in self._rows(f"{name}.exc"):
                self._irregular[form, part] = [lemma for lemma in lemmas if lemma != form]
        for key, number, count in self._rows("cntlist.rev"):
            lemma, _, place = key.partition("%")
            self._tags[lemma, _PARTS_BY_DIGIT[place[0]], int(number)] = int(count)

    def notice(self) -> str:
        """The licence, which heads each file in numbered lines."""
        lines = re.findall(r"^  \d+ (.*)", self._files["index.adv"].decode(), re.MULTILINE)
        return "".join(line.rstrip() + "\n" for line in lines)

    def senses(self, lemma: str, part: str) -> list[Sense]:
        offsets = self._offsets.get((lemma, part), [])
        return [self._sense(lemma, part, *numbered) for numbered in enumerate(offsets, 1)]

    def irregular_lemmas(self, form: str, part: str) -> list[str]:
        """The words that `form` is listed as an inflection of: begin for began."""
        return self._irregular.get((form, part), [])

    def _sense(self, lemma: str, part: str, number: int, offset: str) -> Sense:
        words, pointers, gloss = self._synset(part, offset)
        definition = re.split(r'[;:,]? *(?:e\.g\.,? )?(?<![\w(])"', gloss)[0].strip(" ;")
        usages = {
            word for sign, to in pointers if sign == ";u" for word in self._synset("n", to)[0]
        }
        return Sense(
            lemma,
            part,
            number,
            definition,
            self._tags.get((lemma, part, number), 0),
            is_name=lemma not in words,  # which keep their capitals
            is_crude=bool(usages & _CRUDE_USAGES or _CRUDE_WORDS.search(definition)),
            is_technical=any(sign == ";c" for sign, _ in pointers),
        )

    def _synset(self, part: str, offset: str) -> tuple[list[str], list[tuple[str, str]], str]:
        """Its words, each pointer's sign and offset, and its gloss."""
        data, start = self._files[f"data.{PARTS[part]}"], int(offset)
        head, _, gloss = data[start : data.index(b"\n", start)].decode().partition(" | ")
        fields = head.split()
        at = 4 + 2 * int(fields[3], 16)
        words = [word.partition("(")[0] for word in fields[4:at:2]]
        pointers = fields[at + 1 : at + 1 + 4 * int(fields[at])]
        return words, list(zip(pointers[::4], pointers[1::4], strict=True)), gloss

    def _rows(self, name: str) -> list[list[str]]:
        """Without the licence, whose lines are indented."""
        lines = self._files[name].decode().splitlines()
        return [line.split() for line in lines if not line.startswith(" ")]

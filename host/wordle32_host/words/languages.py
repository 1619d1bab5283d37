"""Which letters a language's words have, and what every other character stands for."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from string import ascii_lowercase

from wordle32_host.errors import UsageError

MAX_LETTERS = 32
UNDETERMINED = "und"  # ISO 639's code for a language that nobody named.

# Unicode's own rules leave these ligatures whole.
_LIGATURES = {"æ": "ae", "œ": "oe", "ß": "ss"}
# Upper case has one sigma, and the dotted I of Turkish lower-cases to i and a spare dot.
_CASE_QUIRKS = {"ς": "σ", "i\u0307": "i"}


@dataclass(frozen=True)
class Language:
    code: str
    name: str = ""
    letters: str = ""
    """Accents come off any other letter. If empty, every letter is kept as it is."""
    typed: str = ""
    """The other letters that players type, and that a board must therefore fold."""
    capitalised_nouns: bool = False
    _folded: dict[str, str] = field(default_factory=dict, init=False, repr=False, compare=False)

    def fold(self, text: str) -> str:
        """`text` as it is spelt in a pack: in lower case, with this language's letters."""
        if text.isascii():
            return text.lower()
        text = unicodedata.normalize("NFKC", text).lower()
        for quirk, letter in _CASE_QUIRKS.items():
            text = text.replace(quirk, letter)
        return "".join(map(self._fold_character, text)) if self.letters else text

    def _fold_character(self, character: str) -> str:
        if character in self.letters:
            return character
        if character not in self._folded:
            self._folded[character] = _LIGATURES.get(character) or strip_accents(character)
        return self._folded[character]

    def alphabet_for(self, words: Iterable[str]) -> str:
        """The letters of a pack of `words`, which may be too many for one."""
        used = set("".join(words))
        if self.letters:
            return "".join(sorted(self.letters))
        # With all of a to z, a player can type a guess that the list lacks.
        with_latin = used.union(ascii_lowercase)
        if used.intersection(ascii_lowercase) and len(with_latin) <= MAX_LETTERS:
            used = with_latin
        return "".join(sorted(used))

    def board_folds(self, letters: str) -> Mapping[str, str]:
        """What `fold` does to typed words, as a table: a board knows only ASCII's case."""
        sources: set[str] = set()
        for letter in letters + self.typed:
            sources.update((letter, letter.upper()))
            parts = unicodedata.normalize("NFD", letter)
            if len(parts) == 2:
                # Some keyboards send a letter and its accent one after the other.
                sources.add(parts if letter in letters else parts[1])
                if parts[0] not in letters + ascii_lowercase:
                    sources.add(parts.upper())
        if "σ" in letters:
            sources.add("ς")
        folds = {source: self.fold(source) for source in sorted(sources) if not source.isascii()}
        return {
            source: folded
            for source, folded in folds.items()
            if source != folded and set(folded) <= set(letters)
        }


LANGUAGES = (
    Language("de", "German", ascii_lowercase + "äöü", "ßé", capitalised_nouns=True),
    Language("en", "English", ascii_lowercase, "àçéèïñ"),
    Language("es", "Spanish", ascii_lowercase + "ñ", "áéíóúü"),
    Language("fr", "French", ascii_lowercase, "àâäçéèêëîïôöùûüÿæœ"),
    Language("it", "Italian", ascii_lowercase, "àéèìíîòóùú"),
    Language("pt", "Portuguese", ascii_lowercase, "áàâãçéêíóôõúü"),
    Language("ru", "Russian", "абвгдежзийклмнопрстуфхцчшщъыьэюя", "ё"),
)


def find_language(code: str | None, letters: str | None = None) -> Language:
    """The rules for a code such as fr or pt-BR. `letters` replaces the language's own."""
    name = re.split("[-_]", (code or UNDETERMINED).lower())[0]
    if not re.fullmatch("[a-z]{2,8}", name):
        raise UsageError(f"--language takes a code such as en or fr, not {code!r}.")
    known = (language for language in LANGUAGES if name in (language.code, language.name.lower()))
    language = next(known, Language(name))
    if letters is None:
        return language
    chosen = "".join(sorted(set(Language(name).fold(letters))))
    if not chosen.isalpha() or len(chosen) > MAX_LETTERS:
        raise UsageError(f"--letters takes 1 to {MAX_LETTERS} letters and nothing else.")
    # A player may type any accent that the list's words lost.
    accented = (chr(point) for point in range(0xC0, 0x500) if chr(point).islower())
    typed = (c for c in accented if c not in chosen and _has_one_accent_on(c, chosen))
    return replace(language, letters=chosen, typed=language.typed or "".join(typed))


def _has_one_accent_on(character: str, letters: str) -> bool:
    parts = unicodedata.normalize("NFD", character)
    return len(parts) == 2 and parts[0] in letters


def strip_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))

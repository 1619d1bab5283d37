"""Makes a WordList from lists as people keep them. docs/word-lists.md gives the forms."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from wordle32.pack_header import MAX_TIERS, MAX_WORDS
from wordle32_host.errors import UsageError
from wordle32_host.words.languages import LANGUAGES, MAX_LETTERS, Language, find_language
from wordle32_host.words.wordlist import WordList

from .model import ListError, Options, Report
from .reader import TOO_MANY_WORDS, ReadList, read_list
from .source import STANDARD_INPUT
from .weights import make_tiers, weigh

__all__ = ["ListError", "Options", "Report", "import_wordlist"]

# Likely words weigh a quarter as much as answers, which is just too little to be answers.
ANSWER_WEIGHT = 4
LIKELY_WEIGHT = 1

Source = str | Path


def import_wordlist(
    source: Source,
    answers: Source | None = None,
    likely: Source | None = None,
    block: Source | None = None,
    *,
    language: Language | None = None,
    options: Options | None = None,
    on_read: Callable[[Report], None] = lambda report: None,
) -> WordList:
    """Each source is a path, a URL or "-". Of `options`, only the encoding is for all of them."""
    rules, options = language or find_language(None), options or Options()
    if [source, answers, likely, block].count(STANDARD_INPUT) > 1:
        raise UsageError("Only one list can come from standard input.")

    def read(source: Source, options: Options, may_be_empty: bool = False) -> ReadList:
        report = Report("standard input" if source == STANDARD_INPUT else str(source))
        found = read_list(str(source), rules, options, report)
        on_read(report)
        if not (found.words or may_be_empty):
            raise ListError(f"{report.name}: it has no five-letter words.")
        return found

    main = read(source, options)
    others = Options(encoding=options.encoding, keep_names=options.keep_names)
    if answers is not None:
        found = read(answers, others)
        main = replace(main, answers=found.answers or found.words)
    likely_words = set() if likely is None else read(likely, others, may_be_empty=True).words
    blocked = set() if block is None else read(block, others, may_be_empty=True).words
    return _assemble(main, likely_words, blocked, rules)


def _assemble(main: ReadList, likely: set[str], blocked: set[str], language: Language) -> WordList:
    words = main.words.union(main.answers or (), likely)
    if len(words) > MAX_WORDS:
        raise ListError(f"Together the lists have {TOO_MANY_WORDS}.")
    if likely and not main.answers:
        raise UsageError("--likely needs --answers, which its words weigh less than.")
    blocked = blocked & words
    allowed = words - blocked
    if not allowed.intersection(main.answers or words):
        raise ListError("--block leaves no word to be the answer.")
    if main.answers:
        weights = dict.fromkeys(words, 0) | dict.fromkeys(likely, LIKELY_WEIGHT)
        weights |= dict.fromkeys(main.answers, ANSWER_WEIGHT if likely else 1)
        weights = {word: weights[word] for word in allowed}
    elif main.frequencies:
        room = MAX_TIERS - bool(blocked)
        weights = weigh({word: main.frequencies[word] for word in allowed}, room)
    else:
        weights = dict.fromkeys(allowed, 1)
    letters = language.alphabet_for(words)
    if len(letters) > MAX_LETTERS:
        raise ListError(_too_many_letters(words))
    tiers = make_tiers(weights, blocked)
    return WordList(language.code, letters, language.board_folds(letters), tiers)


def _too_many_letters(words: Iterable[str]) -> str:
    letters = [letter for letter, _ in Counter("".join(sorted(words))).most_common()]
    return (
        f"The words have {len(letters)} different letters, and a pack holds {MAX_LETTERS}. "
        f"The rarest are {' '.join(letters[MAX_LETTERS:][-10:])}. Fold accents with --language "
        f"({', '.join(language.code for language in LANGUAGES)}), "
        "or name the letters to keep with --letters."
    )

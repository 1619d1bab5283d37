"""Reads one list in any of the known forms, and sifts its five-letter words from the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from tqdm import tqdm

from wordle32.pack_header import MAX_WORDS
from wordle32.rules import WORD_LENGTH
from wordle32_host.words.languages import Language

from .arrays import choose_arrays
from .columns import NO_COLUMN
from .dated import dated_lines, read_dated
from .hunspell import is_hunspell, read_hunspell
from .json_data import parse_json, read_json
from .lines import drop_lines, has_word_length
from .model import Contents, Entry, ListError, Options, Report
from .numbers import parse_frequencies
from .plain import read_plain
from .script import find_arrays, find_counts, looks_like_code
from .source import read_text
from .table import find_delimiter, names_its_words, read_table

TOO_MANY_WORDS = f"more than {MAX_WORDS:,} five-letter words, which is all that a pack holds"

_LONGEST_SPELLING = 4 * WORD_LENGTH  # Each letter with a few accents typed after it.


@dataclass(frozen=True)
class ReadList:
    words: set[str]
    """All of them, the answers too."""
    frequencies: dict[str, float] | None
    answers: set[str] | None


def read_list(source: str, language: Language, options: Options, report: Report) -> ReadList:
    try:
        text = drop_lines(read_text(source, options.encoding, report), options.skip_lines or 0)
        contents = _read_contents(text, source, language, options, report)
        words, cells = _sift(contents.words, language, report)
        answers = None if contents.answers is None else _sift(contents.answers, language, report)[0]
        frequencies = parse_frequencies(cells, options.decimal_mark, report) if cells else None
    except ListError as error:
        raise ListError(f"{report.name}: {error}") from None
    words |= answers or set()
    report.kept = len(words)
    return ReadList(words, frequencies, answers)


def read_history(text: str, language: Language, options: Options, report: Report) -> list[str]:
    """A game's answers, repeats and all, in the order of the lines. No number is a frequency."""
    text, options = drop_lines(text, options.skip_lines or 0), replace(options, weighted=False)
    try:
        contents = _read_dated(text, options, report) or _read_contents(
            text, report.name, language, options, report
        )
        words = [word for word, _ in _words(contents.answers or contents.words, language, report)]
    except ListError as error:
        raise ListError(f"{report.name}: {error}") from None
    report.kept = len(set(words))
    return words


def _read_dated(text: str, options: Options, report: Report) -> Contents | None:
    """Before the other forms, since a date's slashes would pass for hunspell's."""
    lines = dated_lines(text)
    if not lines or options.arrays or parse_json(text):
        return None
    delimiter = find_delimiter(text, options)
    if delimiter and (options.word_column or names_its_words(text, delimiter)):
        return Contents(read_table(text, delimiter, options, report))
    return None if options.word_column else Contents(read_dated(lines, report))


def _read_contents(
    text: str, name: str, language: Language, options: Options, report: Report
) -> Contents:
    if looks_like_code(text, name):
        return _read_code(text, options, report)
    if is_hunspell(text, name):
        return Contents(read_hunspell(text, report, options.keep_names, language.capitalised_nouns))
    if delimiter := find_delimiter(text, options):
        return Contents(read_table(text, delimiter, options, report))
    if options.frequency_column not in (None, NO_COLUMN):
        raise ListError("it is not a table, so it has no --frequency-column.")
    if options.word_column not in (None, "1"):
        raise ListError("it is not a table, so it has no --word-column.")
    return Contents(read_plain(text, report, find_title=options.skip_lines is None))


def _read_code(text: str, options: Options, report: Report) -> Contents:
    if contents := read_json(parse_json(text), options, report):
        return contents
    arrays, counts = find_arrays(text), find_counts(text)
    counted = sum(has_word_length(entry.text) for entry in counts)
    listed = max((len(array.words) for array in arrays), default=0)
    if counted > max(listed, len(counts) / 20):
        return Contents(counts)
    if listed:
        return choose_arrays(arrays, options.arrays, report, len(text))
    raise ListError(
        "it is JSON, a script or a web page, but has no whole array of five-letter words. "
        "It may be cut short, or load its words from another file."
    )


def _sift(
    entries: Iterable[Entry], language: Language, report: Report
) -> tuple[set[str], list[tuple[str, str]]]:
    """The words, and the frequencies given for them."""
    words: set[str] = set()
    cells: dict[tuple[str, str], None] = {}
    for word, (text, frequency) in _words(entries, language, report):
        if word in words:
            report.skip("the same as an earlier word", text)
        words.add(word)
        if frequency is not None:
            cells[word, frequency] = None
        if len(words) > MAX_WORDS:
            raise ListError(f"it has {TOO_MANY_WORDS}.")
    return words, list(cells)


def _words(
    entries: Iterable[Entry], language: Language, report: Report
) -> Iterator[tuple[str, Entry]]:
    """The entries that are words, each after its spelling in a pack."""
    letters = set(language.letters)
    for entry in tqdm(entries, "Reading", unit=" entries", delay=1, leave=False, disable=None):
        word = language.fold(entry.text[:_LONGEST_SPELLING])
        if not word.isalpha():
            report.skip("not letters alone", entry.text)
        elif len(word) != WORD_LENGTH:
            report.skip("not five letters long", entry.text)
        elif letters and not letters.issuperset(word):
            report.skip("a letter outside the alphabet", entry.text)
        else:
            yield word, entry

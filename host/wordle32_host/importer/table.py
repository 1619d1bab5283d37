"""Reads a table with a word in each row: CSV and its kin, or lines of "word count"."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from .columns import (
    Column,
    Row,
    cell_at,
    choose_frequency_column,
    choose_word_column,
    columns_of,
    names_frequency,
)
from .lines import SAMPLE_LINES, case_of, content_lines, has_word_length, mentions_words
from .model import Entry, ListError, Options, Report
from .numbers import is_missing, is_number, parse_number

MAX_ROWS_ABOVE_DATA = 30
MAX_ROW_LENGTH = 10_000

# In order of preference: a comma may also be a decimal mark, and a space may be anywhere.
_DELIMITERS = "\t;|,:= "
_TOTALS = ("total", "totals", "somme", "summe")
_RULE = re.compile(r"[-=+:|*_,;\s]*")


def find_delimiter(text: str, options: Options) -> str | None:
    """The character between a table's cells, or None if the text is no table."""
    sample = list(islice(content_lines(text), SAMPLE_LINES))
    if any(len(line) > MAX_ROW_LENGTH for line in sample):
        return None
    for delimiter in _DELIMITERS:
        try:
            rows = list(_rows(sample, delimiter))
        except ListError:
            continue
        if _is_table(rows, delimiter, options):
            return delimiter
    return None


def read_table(text: str, delimiter: str, options: Options, report: Report) -> Iterator[Entry]:
    rows = _rows(content_lines(text), delimiter)
    sample = list(islice(rows, SAMPLE_LINES))
    header, body = _split_header(sample)
    return read_rows(header, chain(body, rows), options, report)


def read_rows(
    header: Row, rows: Iterator[Row], options: Options, report: Report
) -> Iterator[Entry]:
    sample = list(islice(rows, SAMPLE_LINES))
    columns = columns_of(header, sample)
    words = choose_word_column(columns, options.word_column)
    others = [column for column in columns if column is not words]
    frequencies = choose_frequency_column(others, options.frequency_column)
    source = f"frequencies from column {frequencies}" if frequencies else "no frequencies"
    report.notes.append(f"a table: words from column {words}, {source}")
    for row, is_last in _with_last(chain(sample, rows)):
        word = cell_at(row, words.index)
        if row == header or not word:
            continue
        frequency = cell_at(row, frequencies.index) if frequencies else None
        if is_last and _is_total(word, frequency, words, frequencies):
            report.skip("a row of totals", word)
        else:
            yield Entry(word, frequency)


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    lines = (line for line in lines if not _RULE.fullmatch(line))
    if delimiter == " ":
        yield from (line.split() for line in lines)
        return
    ended = (line + "\n" for line in lines)
    try:
        # Strictly, or one stray quotation mark would swallow the words below it unseen.
        for row in csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True):
            yield [cell.strip() for cell in row]
    except csv.Error as error:
        raise ListError(f"a quotation mark or a cell of its table is broken: {error}.") from None


def _is_table(rows: list[Row], delimiter: str, options: Options) -> bool:
    header, body = _split_header(rows)
    wide = [row for row in body if len(row) > 1]
    if not body or (len(wide) <= len(body) / 2 and not _is_known_header(header)):
        return False
    if options.word_column or options.frequency_column:
        return True
    columns = [c for c in columns_of(header, body) if len(c.cells) > len(body) / 2]
    wordy = sum(column.holds_words for column in columns)
    if wordy and any(column.is_numeric for column in columns):
        return wordy == 1 or bool(header) or delimiter != " "
    # Without numbers, this may just be a list with several words to a line.
    if delimiter not in "\t;|,":
        return False
    return bool(wordy) and (_is_known_header(header) or wordy == 1 < len(columns))


def _split_header(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The row of headings, if any, and the rows of data. Titles and units are dropped."""
    top = rows[:MAX_ROWS_ABOVE_DATA]
    numeric = [column.index for column in columns_of((), rows) if column.is_numeric]
    known = [index for index, row in enumerate(top) if _is_known_header(row)]
    start = known[0] + 1 if known and _may_head(top, known[0], numeric) else 0
    header = top[start - 1] if start else ()
    for row in top[start:] if numeric else ():
        cells = [cell_at(row, index) for index in numeric]
        is_labelled = not all(map(is_missing, cells))
        is_title = not header and (len(row) < 2 or any(" " in cell for cell in row))
        if any(map(is_number, cells)) or not (is_labelled or is_title):
            break
        start += 1
        if is_labelled and not _is_known_header(header):
            header = row
    return header, rows[start:]


def _may_head(rows: list[Row], index: int, numeric: list[int]) -> bool:
    """Without numbers to go by, a row amid others like it is data that happens to say "word"."""
    return bool(numeric) or all(len(list(filter(None, row))) <= 2 for row in rows[:index])


def _is_known_header(row: Row) -> bool:
    filled = list(filter(None, row))
    if len(filled) < 2 or any(map(is_number, filled)):
        return False
    named = [cell for cell in filled if mentions_words(cell) and len(cell.split()) <= 3]
    if any(map(names_frequency, filled)):
        return bool(named)
    return bool(named) and not all(map(has_word_length, filled))


def _with_last(rows: Iterator[Row]) -> Iterator[tuple[Row, bool]]:
    row = next(rows, None)
    while row is not None:
        following = next(rows, None)
        yield row, following is None
        row = following


def _is_total(word: str, frequency: str | None, words: Column, frequencies: Column | None) -> bool:
    """Total is a word too, but as one it would be in the same case, and not outweigh the rest."""
    if word.lower() not in _TOTALS:
        return False
    if words.cells and case_of(word) != case_of(words.cells[0]):
        return True
    if frequencies is None or frequency is None:
        return False
    others = [parse_number(cell, ".") or 0 for cell in frequencies.cells if cell != frequency]
    return len(others) > 1 and (parse_number(frequency, ".") or 0) >= 0.99 * sum(others) > 0

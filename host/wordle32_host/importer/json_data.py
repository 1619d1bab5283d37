"""Reads JSON: arrays of words, objects from word to count, and records."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from .arrays import Array, choose_arrays
from .lines import SAMPLE_LINES, content_lines
from .model import Contents, Options, Report
from .numbers import is_number
from .table import read_rows

MAX_DEPTH = 8

# Numbers stay text, to be read by the same rules as a spreadsheet's.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")
_NESTED = "[...]"


def parse_json(text: str) -> object:
    """The value of JSON, perhaps edited by hand, or a list of those of JSON Lines; else None."""
    for parse in (_DECODER.decode, _parse_edited, _parse_lines):
        try:
            return parse(text)
        except (ValueError, RecursionError):
            continue
    return None


def _parse_edited(text: str) -> object:
    return _DECODER.decode(_TRAILING_COMMA.sub("", "\n".join(content_lines(text))))


def _parse_lines(text: str) -> object:
    return [_DECODER.decode(line) for line in content_lines(text)]


def read_json(value: object, options: Options, report: Report) -> Contents | None:
    """The largest table in `value`, or else its arrays of words."""
    arrays: list[Array] = []
    table: list[list[str]] = []
    for name, part in _parts("", value, 0):
        rows = _as_table(part)
        table = max(table, rows, key=len)
        if isinstance(part, list) and (items := [item for item in part if isinstance(item, str)]):
            arrays.append(Array(name, items))
    if table and all(len(array.words) < len(table) - 1 for array in arrays):
        return Contents(read_rows(table[0], iter(table[1:]), options, report))
    return choose_arrays(arrays, options.arrays, report) if arrays else None


def _parts(name: str, value: object, depth: int) -> Iterator[tuple[str, object]]:
    """The lists and objects in `value`, with their keys. Records are not looked into."""
    if isinstance(value, list | dict):
        yield name, value
    if isinstance(value, dict) and depth < MAX_DEPTH:
        for key, part in value.items():
            yield from _parts(key, part, depth + 1)


def _as_table(value: object) -> list[list[str]]:
    """A header and rows, or nothing if `value` is not shaped like a table."""
    if isinstance(value, dict):
        sample = [_cell(count) for count in islice(value.values(), SAMPLE_LINES)]
        if sum(map(is_number, sample)) > len(sample) / 2 and _NESTED not in sample:
            return [["word", "count"], *([word, _cell(count)] for word, count in value.items())]
        if len(value) > 1 and all(isinstance(record, dict) for record in value.values()):
            return _as_table([{"word": word, **record} for word, record in value.items()])
    elif isinstance(value, list) and value:
        if all(isinstance(record, dict) for record in value):
            keys = list(dict.fromkeys(key for record in value[:SAMPLE_LINES] for key in record))
            return [keys, *([_cell(record.get(key)) for key in keys] for record in value)]
        if all(isinstance(row, list) for row in value):
            return [[], *([_cell(cell) for cell in row] for row in value)]
    return []


def _cell(value: object) -> str:
    if isinstance(value, bool):
        # A spreadsheet takes the word "false" for a truth value.
        return str(value).lower()
    return value.strip() if isinstance(value, str) else "" if value is None else _NESTED

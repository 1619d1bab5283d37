"""Reads the stems of a hunspell dictionary. Its affix rules are not applied."""

import re
from collections.abc import Iterator
from itertools import islice

from .lines import SAMPLE_LINES, content_lines
from .model import Entry, Report

_FLAGGED_STEM = re.compile(r"\s*[^\s/,;]+/\S")
# A stem ends at its flags, or at a description such as " po:noun".
_STEM_END = re.compile(r"(?<!\\)/|\t| \w\w:")


def is_hunspell(text: str, name: str) -> bool:
    sample = list(islice(content_lines(text), SAMPLE_LINES))
    flagged = sum(bool(_FLAGGED_STEM.match(line)) for line in sample)
    if any(line.strip().isdecimal() for line in sample[:3]):
        return flagged > 0 or name.lower().removesuffix(".gz").endswith(".dic")
    return flagged > len(sample) / 2


def read_hunspell(
    text: str, report: Report, keep_names: bool, capitalised_nouns: bool
) -> Iterator[Entry]:
    report.notes.append("a hunspell dictionary: read its stems, without their inflections")
    # Case tells names from words only where the file has not been put in one case.
    if not any(stem.islower() for stem in _stems(text)):
        keep_names = True
    for stem in _stems(text):
        is_noun = capitalised_nouns and stem.istitle()
        if keep_names or is_noun or stem == stem.lower():
            yield Entry(stem)
        else:
            report.skip("a name or an abbreviation (--keep-names keeps them)", stem)


def _stems(text: str) -> Iterator[str]:
    for line in content_lines(text):
        # A line that begins with a tab is a comment, and a bare number is the count of stems.
        stem = _STEM_END.split(line, maxsplit=1)[0].strip()
        if stem and not stem.isdecimal():
            yield stem

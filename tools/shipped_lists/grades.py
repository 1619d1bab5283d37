"""Reads the model-labelled weights, which correct and add to what the sources give."""

import re
from pathlib import Path

from wordle32_host.errors import CommandError

from .levels import WEIGHTS


def read_grades(path: Path) -> dict[str, int]:
    """Each line is a weight and then the words that get it. `#` starts a comment."""
    grades: dict[str, int] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not (fields := line.partition("#")[0].split()):
            continue
        weight, *words = fields
        place = f"{path}, line {number}"
        if weight not in map(str, WEIGHTS):
            raise CommandError(f"{place}: {weight} is not one of the weights {WEIGHTS}.")
        for word in words:
            if not re.fullmatch("[a-z]{5}", word):
                raise CommandError(f"{place}: {word} is not five letters from a to z.")
            if word in grades:
                raise CommandError(f"{place}: {word} already has a weight.")
            grades[word] = int(weight)
    return grades

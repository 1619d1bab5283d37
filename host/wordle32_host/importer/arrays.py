"""Picks the word lists out of a program's arrays, and tells the answers from the guesses."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from .lines import has_word_length
from .model import Contents, Entry, ListError, Report, quote

# A program has short arrays of five-letter words too: ["click", "focus", "keyup"].
SURE_LIST_SIZE = 10
SURE_DICTIONARY_SIZE = 100

_ANSWER_NAME = re.compile("answer|solution|target|secret|daily", re.IGNORECASE)
_GUESS_NAME = re.compile("guess|allow|accept|valid|legal|dict", re.IGNORECASE)


@dataclass(frozen=True)
class Array:
    name: str
    items: list[str]

    @cached_property
    def words(self) -> list[str]:
        return [item.lower() for item in map(str.strip, self.items) if has_word_length(item)]

    def entries(self) -> list[Entry]:
        # Sorted, so that no example in the report gives away the order of the answers.
        return [Entry(item.strip()) for item in sorted(self.items)]

    def __str__(self) -> str:
        return f"{quote(self.name) if self.name else 'an array'} of {len(self.items):,}"


def choose_arrays(arrays: list[Array], wanted: tuple[int, ...] | None, report: Report) -> Contents:
    lists = _word_lists(arrays)
    if wanted:
        if max(wanted) > len(lists):
            raise ListError(f"--arrays must choose among {_numbered(lists)}.")
        chosen = [lists[number - 1] for number in wanted]
    else:
        chosen = _split_joined(lists[0]) if len(lists) == 1 else _guesses_and_answers(lists)
    if len(chosen) == 1:
        report.notes.append(f"words from {chosen[0]}")
        return Contents(chosen[0].entries())
    guesses, answers = chosen
    report.notes.append(f"guesses from {guesses}, answers from {answers} (--arrays chooses others)")
    return Contents(guesses.entries(), answers.entries())


def _word_lists(arrays: list[Array]) -> list[Array]:
    """In the file's order. A bundle may hold the same list twice."""
    largest = max(arrays, key=lambda array: len(array.words))
    enough = max(2, min(SURE_LIST_SIZE, len(largest.words) / 5))
    lists: dict[frozenset[str], Array] = {}
    for array in arrays:
        size = len(array.words)
        is_list = size >= max(enough, 0.9 * len(array.items)) or size >= SURE_DICTIONARY_SIZE
        if array is largest or is_list or (size and _role(array) and size == len(array.items)):
            lists.setdefault(frozenset(array.words), array)
    return list(lists.values())


def _role(array: Array) -> int:
    """1 if its name says answers, -1 if it says guesses, else 0."""
    return bool(_ANSWER_NAME.search(array.name)) or -bool(_GUESS_NAME.search(array.name))


def _guesses_and_answers(lists: list[Array]) -> list[Array]:
    larger, smaller, *rest = sorted(lists, key=lambda array: len(array.words), reverse=True)
    if all(len(array.words) < len(smaller.words) / 20 for array in rest):
        if _role(larger) != _role(smaller):
            return sorted((larger, smaller), key=_role)
        # The game keeps its answers in the order of the days, and its other words sorted.
        if _is_sorted(larger.words) and not _is_sorted(smaller.words):
            return [larger, smaller]
        shared = len(set(smaller.words).intersection(larger.words)) / len(set(smaller.words))
        if shared > 0.9 or (shared == 0 and len(smaller.words) <= len(larger.words) / 2):
            return [larger, smaller]
    raise ListError(
        f"it has several word lists: {_numbered(lists)}. "
        "Choose with --arrays WORDS or --arrays GUESSES,ANSWERS, by number."
    )


def _split_joined(array: Array) -> list[Array]:
    """The game's later script has one array: the sorted guesses, then the answers by day."""
    items = array.items
    end = next((i for i, (a, b) in enumerate(pairwise(items), 1) if a > b), len(items))
    head, tail = items[:end], items[end:]
    is_joined = len(head) > len(tail) >= SURE_DICTIONARY_SIZE and not _is_sorted(tail)
    if is_joined and len(array.words) == len(items):
        return [Array(array.name, head), Array(array.name, tail)]
    return [array]


def _is_sorted(words: list[str]) -> bool:
    """Nearly: accents sort in many ways, and people add words at the end."""
    return sum(a > b for a, b in pairwise(words)) <= len(words) / 5


def _numbered(lists: list[Array]) -> str:
    return ", ".join(f"{number} ({array})" for number, array in enumerate(lists[:10], 1))

"""A word list as arrays: the words to plan for, the words to play, and every feedback."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from wordle32.pack import count_familiar, is_graded
from wordle32.rules import GREEN, GREY, WORD_LENGTH, YELLOW, mark_at
from wordle32_host.words.planner.kernels import Bytes, Costs, Facts, Words, having
from wordle32_host.words.wordlist import WordList

MAX_WORDS = 15_000
"""Longer lists are sampled, which keeps the table of feedbacks within 225 MB."""
MAX_LIKELY = 4_000
LIKELY_PERCENT = 97
ANSWERS_AT_ONCE = 8
ANSWER, FAMILIAR, RARE = range(3)
"""The ranks of a graded list's words. In other lists every target is an answer."""


def score_all(answers: Bytes, guesses: Bytes) -> Bytes:
    """Return `table[answer, guess]`, for words given as one row of letters per position."""
    table = np.zeros((answers.shape[1], guesses.shape[1]), np.uint8)
    for start in range(0, len(table), ANSWERS_AT_ONCE):
        block = slice(start, start + ANSWERS_AT_ONCE)
        hidden = answers[:, block, None]
        missed = hidden != guesses[:, None, :]
        for i, letter in enumerate(guesses):
            spare = ((hidden == letter) & missed).sum(axis=0, dtype=np.uint8)
            taken = ((guesses[:i, None] == letter) & missed[:i]).sum(axis=0, dtype=np.uint8)
            table[block] *= 3
            table[block] += (missed[i] & (spare > taken)) * np.uint8(YELLOW)
            table[block] += ~missed[i] * np.uint8(GREEN)
    return table


class Lexicon:
    """The unblocked words, numbered heaviest first and then in sorted order.

    The first `len(weights)` are the targets: the words that may be the answer. The first
    `familiar` may be played freely, which is all of them unless the list is graded.
    """

    def __init__(self, wordlist: WordList, openers: Iterable[str] = ()) -> None:
        # The firmware asks of a tier only what ours have too.
        tiers: list[Any] = [tier for tier in wordlist.tiers if tier.words]
        weighed = [
            (word, tier.weight) for tier in tiers if not tier.blocked for word in sorted(tier.words)
        ]
        targets = [entry for entry in weighed if entry[1]] or [(word, 1) for word, _ in weighed]
        spares = [word for word, _ in weighed[len(targets) :]]
        self.is_sample = len(targets) > MAX_WORDS
        targets = [targets[i] for i in _spread(len(targets), MAX_WORDS)]
        self.words = [word for word, _ in targets]
        self.words += [spares[i] for i in _spread(len(spares), MAX_WORDS - len(targets))]
        self.words += [opener for opener in openers if opener not in self.words]
        self.weights = np.array([weight for _, weight in targets], np.int64)
        self.weights //= np.gcd.reduce(self.weights)
        self.is_weighted = bool(self.weights[0] > 1)
        self.likely = _likely_targets(self.weights)

        self.is_graded = is_graded(tiers)
        self.ranks = np.full(len(targets), ANSWER, np.uint8)
        self.familiar = len(self.words)
        if self.is_graded:
            known = {
                word: ANSWER if tier.answers else FAMILIAR
                for tier in tiers[: count_familiar(tiers)]
                for word in tier.words
            }
            self.ranks[:] = [known.get(word, RARE) for word, _ in targets]
            self.familiar = int((self.ranks != RARE).sum())

        spellings = [[wordlist.letters.index(letter) for letter in word] for word in self.words]
        self._letters = np.array(spellings, np.uint8).T.copy()
        self.table = score_all(self._letters[:, : len(targets)], self._letters)
        self._traits = self._list_traits(len(wordlist.letters))

    def facts(self, with_rare: bool = False) -> Facts:
        playable = len(self.words) if with_rare else self.familiar
        return Facts(self.table, self.weights, self.ranks, playable)

    def _list_traits(self, alphabet_size: int) -> Bytes:
        """Ten rows a letter: who has it at position 1 to 5, and who has at least 1 to 5 of it."""
        placed = self._letters == np.arange(alphabet_size)[:, None, None]
        copies = placed.sum(axis=1, keepdims=True) > np.arange(WORD_LENGTH)[:, None]
        return np.hstack([placed, copies]).reshape(-1, len(self.words)).astype(np.uint8)

    def demands(self, guess: int, feedback: int) -> frozenset[int]:
        """The traits that hard mode asks of every guess after this row."""
        traits = set()
        for i, letter in enumerate(self._letters[:, guess].tolist()):
            mark = mark_at(feedback, i)
            first = letter * 2 * WORD_LENGTH
            if mark == GREEN:
                traits.add(first + i)
            if mark != GREY:
                one_more = first + WORD_LENGTH
                while one_more in traits:
                    one_more += 1
                traits.add(one_more)
        return frozenset(traits)

    def meeting(self, demands: frozenset[int], words: Words) -> Words:
        if not demands:
            return words
        return having(self._traits, np.array(list(demands), np.uint16), words)


def _likely_targets(weights: Costs) -> Words:
    """The heaviest tiers, which carry nearly all the weight, or a sample of them."""
    last = np.searchsorted(100 * np.cumsum(weights), LIKELY_PERCENT * weights.sum())
    return np.array(_spread(int((weights >= weights[last]).sum()), MAX_LIKELY), np.uint16)


def _spread(size: int, most: int) -> list[int]:
    """Pick at most `most` indexes, evenly spaced, out of `size`."""
    count = min(size, most)
    return [i * size // count for i in range(count)]

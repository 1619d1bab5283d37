"""Seeded choices that come out the same on every machine, as the `random` module's do not."""

from __future__ import annotations

from .compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .pack import Pack


def draw(seed: int, n: int) -> int:
    """The n-th 30-bit number of a seed. Shared seeds and dates depend on this never changing."""
    x = (seed + (n + 1) * 0x9E3779B9) & 0xFFFFFFFF
    x = (x ^ x >> 16) * 0x85EBCA6B & 0xFFFFFFFF  # MurmurHash3's finaliser
    x = (x ^ x >> 13) * 0xC2B2AE35 & 0xFFFFFFFF
    return (x ^ x >> 16) >> 2


def draw_answers(pack: Pack, seed: int, count: int) -> list[int]:
    """`count` of the pack's answers, all different if it has that many."""
    answers: list[int] = []
    n = 0
    while len(answers) < count:
        word = pack.word_at(pack.answer_index(draw(seed, n)))
        if word not in answers or len(answers) >= pack.answer_count:
            answers.append(word)
        n += 1
    return answers

"""Writes the pack that firmware/wordle32/pack.py reads. docs/formats.md has the layout."""

import heapq
import struct
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise

from wordle32.kernels import BLOCK_WORDS
from wordle32.pack import HAS_REPLIES
from wordle32.pack_header import (
    LONGEST_CODE,
    MAGIC,
    MAX_FOLD_BYTES,
    MAX_TIERS,
    MAX_WORDS,
    VERSION,
)
from wordle32.rules import WORD_LENGTH
from wordle32_host.errors import CommandError
from wordle32_host.words.wordlist import BookMove, Books, Tier, WordList

_STEP = -1
"""Stands for the tier's own code, where other symbols name a position's letter code."""


class _Code:
    """A canonical Huffman code for counted symbols."""

    def __init__(self, counts: Mapping[int, int]) -> None:
        lengths = _code_lengths(counts)
        self._lengths = sorted((length, symbol) for symbol, length in lengths.items())
        self.bits: dict[int, str] = {}
        code = previous_length = 0
        for length, symbol in self._lengths:
            code <<= length - previous_length
            self.bits[symbol] = f"{code:0{length}b}"
            code, previous_length = code + 1, length

    def to_bytes(self) -> bytes:
        per_length = Counter(length for length, _ in self._lengths)
        return bytes(per_length[length] for length in range(1, LONGEST_CODE + 1)) + bytes(
            symbol for _, symbol in self._lengths
        )


def _code_lengths(counts: Mapping[int, int]) -> dict[int, int]:
    lengths = dict.fromkeys(counts, 0 if len(counts) > 1 else 1)
    trees = sorted((count, [symbol]) for symbol, count in counts.items())
    while len(trees) > 1:
        (weight, symbols), (other_weight, others) = heapq.heappop(trees), heapq.heappop(trees)
        for symbol in symbols + others:
            lengths[symbol] += 1
        heapq.heappush(trees, (weight + other_weight, symbols + others))
    if max(lengths.values(), default=0) > LONGEST_CODE:
        # Flatter counts give a shallower tree.
        return _code_lengths({symbol: (count + 1) // 2 for symbol, count in counts.items()})
    return lengths


def write_pack(wordlist: WordList, books: Books | None = None) -> bytes:
    """The same list and books always give the same bytes, whatever order the words are in."""
    books = books or Books()
    tiers = [tier for tier in wordlist.tiers if tier.words]
    folds = wordlist.folds_text().encode()
    _check_limits(wordlist, tiers, folds)
    rankings = _rank_letters(wordlist.letters, tiers)
    keys = {word: _key(word, rankings) for tier in tiers for word in tier.words}
    ordered = [sorted(tier.words, key=keys.__getitem__) for tier in tiers]
    blocks = [
        [[keys[word] for word in words[at : at + BLOCK_WORDS]] for at in _block_starts(words)]
        for words in ordered
    ]
    letter_codes, step_codes = _build_codes(blocks)
    indexes = {word: index for index, word in enumerate(chain.from_iterable(ordered))}
    stored_books = [
        b"".join(_book(opener, 0, indexes) for opener in books.section(hard))
        for hard in (False, True)
    ]

    body = bytearray()
    body += _counted("B", wordlist.language.encode()) + _counted("B", wordlist.letters.encode())
    body += _counted("H", folds)
    for ranking in rankings:
        body += bytes(wordlist.letters.index(letter) for letter in ranking)
    body.append(len(tiers))
    for code in letter_codes:
        body += code.to_bytes()
    for tier, code in zip(tiers, step_codes, strict=True):
        role = 1 if tier.answers else 2 if tier.blocked else 0
        body += struct.pack("<BBH", tier.weight, role, len(tier.words)) + code.to_bytes()
    body += struct.pack("<HH", *map(len, stored_books))
    words = bytearray()
    for tier_blocks, code in zip(blocks, step_codes, strict=True):
        for block in tier_blocks:
            encoded = _encode_block(block, [*letter_codes, code])
            body += struct.pack("<IH", block[0], len(encoded))
            words += encoded
    body += words + b"".join(stored_books)

    envelope = struct.Struct("<4sBII")
    return envelope.pack(MAGIC, VERSION, envelope.size + len(body), zlib.crc32(body)) + body


def _check_limits(wordlist: WordList, tiers: Sequence[Tier], folds: bytes) -> None:
    words = [word for tier in tiers for word in tier.words]
    if len(set(words)) < len(words):
        raise ValueError("a word is listed twice")
    for what, count, limit in (
        ("words", len(words), MAX_WORDS),
        ("tiers", len(tiers), MAX_TIERS),
        ("letters", len(wordlist.letters), 32),
        ("bytes of letter rules", len(folds), MAX_FOLD_BYTES),
    ):
        if count > limit:
            raise CommandError(f"A pack holds at most {limit:,} {what}; this list has {count:,}.")
    if not any(tier.answers for tier in tiers):
        raise CommandError("A pack needs at least one answer.")


def _counted(length_format: str, data: bytes) -> bytes:
    return struct.pack("<" + length_format, len(data)) + data


def _block_starts(words: Sequence[str]) -> range:
    return range(0, len(words), BLOCK_WORDS)


def _rank_letters(letters: str, tiers: Sequence[Tier]) -> list[str]:
    """Each position's letters, commonest first, which keeps the steps between words small."""
    rankings = []
    for position in range(WORD_LENGTH):
        counts = Counter(word[position] for tier in tiers for word in tier.words)
        rankings.append("".join(sorted(letters, key=counts.__getitem__, reverse=True)))
    return rankings


def _key(word: str, rankings: Sequence[str]) -> int:
    return sum(rankings[at].index(letter) << 5 * at for at, letter in enumerate(word))


def _symbols(block: Sequence[int]) -> Iterator[tuple[int, int]]:
    """What leads from each key to the next, as pairs of code and symbol."""
    for previous, key in pairwise(block):
        position = ((previous ^ key).bit_length() - 1) // 5
        yield _STEP, position << 5 | (key >> 5 * position) - (previous >> 5 * position)
        for lower in reversed(range(position)):
            yield lower, key >> 5 * lower & 31


def _build_codes(blocks: Sequence[Sequence[Sequence[int]]]) -> tuple[list[_Code], list[_Code]]:
    letter_counts: list[Counter[int]] = [Counter() for _ in range(WORD_LENGTH - 1)]
    step_codes = []
    for tier_blocks in blocks:
        counts = [*letter_counts, Counter[int]()]
        for code, symbol in chain.from_iterable(map(_symbols, tier_blocks)):
            counts[code][symbol] += 1
        step_codes.append(_Code(counts[_STEP]))
    return [_Code(counts) for counts in letter_counts], step_codes


def _encode_block(block: Sequence[int], codes: Sequence[_Code]) -> bytes:
    bits = "".join(codes[code].bits[symbol] for code, symbol in _symbols(block))
    size = (len(bits) + 7) // 8
    return int(bits.ljust(8 * size, "0") or "0", 2).to_bytes(size, "big")


def _book(move: BookMove, feedback: int, indexes: Mapping[str, int]) -> bytes:
    replies = b"".join(_book(reply, f, indexes) for f, reply in sorted(move.replies.items()))
    prefix = struct.pack("<BH", HAS_REPLIES, len(replies)) if replies else b""
    return prefix + struct.pack("<BH", feedback, indexes[move.guess]) + replies

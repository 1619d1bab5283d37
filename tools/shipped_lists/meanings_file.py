"""Writes the meanings as text, and as the file that the firmware's meanings.py reads."""

import heapq
import itertools
import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from wordle32 import meanings as reader
from wordle32_host.errors import CommandError

_SYMBOLS = 4096
_LEAST_USES = 3  # a pair costs three bytes, and each use saves one and a half

Pair = tuple[int, int]


def to_text(meanings: Mapping[str, str], notice: str) -> str:
    comments = [f"# {line}".rstrip() for line in notice.splitlines()]
    lines = [f"{word} {meaning}" for word, meaning in sorted(meanings.items())]
    return "".join(line + "\n" for line in comments + lines)


def from_text(text: str) -> tuple[dict[str, str], str]:
    """The meanings and the notice."""
    rows = [line.partition(" ") for line in text.splitlines()]
    notice = "".join(rest + "\n" for first, _, rest in rows if first == "#")
    return {first: rest for first, _, rest in rows if first != "#"}, notice


def to_bytes(meanings: Mapping[str, str], notice: str) -> bytes:
    """The `notice` is a licence that has to go with every copy."""
    words = sorted(meanings)
    lines = [_symbols(word, meanings[word]) for word in words]
    pairs = _pair_up(lines)
    entries = [b""] * reader.PIECES
    for word, line in zip(words, lines, strict=True):
        piece, key = reader.place_of(word)
        packed = _packed(line)
        entries[piece] += key.to_bytes(2, "little") + bytes([len(packed)]) + packed
    pieces = [_checksum(piece) + piece for piece in entries]
    if max(map(len, pieces)) > reader.LONGEST_PIECE:
        raise CommandError(f"Too many meanings: a piece is over {reader.LONGEST_PIECE} bytes.")
    starts = itertools.accumulate(map(len, pieces), initial=reader.PAIRS_AT + 3 * len(pairs))
    tables = b"".join([*(start.to_bytes(3, "little") for start in starts), *map(_packed, pairs)])
    header = reader.MAGIC + bytes([reader.VERSION]) + _checksum(tables)
    return b"".join([header, tables, *pieces, notice.encode()])


def _symbols(word: str, meaning: str) -> list[int]:
    if not (meaning.isascii() and meaning.isprintable()):
        raise CommandError(f"The meaning of {word} is not plain ASCII: {meaning!r}")
    if not 0 < len(meaning) <= reader.LONGEST_LINE:
        raise CommandError(f"The meaning of {word} needs 1 to {reader.LONGEST_LINE} characters.")
    return [ord(character) - reader.FIRST_CHARACTER for character in meaning]


def _pair_up(lines: list[list[int]]) -> list[Pair]:
    """Byte-pair encoding, in place: again and again, the commonest pair becomes a new symbol."""
    counts: Counter[Pair] = Counter()
    holders: defaultdict[Pair, set[int]] = defaultdict(set)
    for number, line in enumerate(lines):
        for pair in itertools.pairwise(line):
            counts[pair] += 1
            holders[pair].add(number)
    # A count only falls once it is queued, so a stale entry is put right when it comes up.
    queue = sorted((-count, pair) for pair, count in counts.items())
    pairs: list[Pair] = []
    while queue and (symbol := reader.CHARACTERS + len(pairs)) < _SYMBOLS:
        queued, best = heapq.heappop(queue)
        if counts[best] < _LEAST_USES:
            continue
        if counts[best] != -queued:
            heapq.heappush(queue, (-counts[best], best))
            continue
        pairs.append(best)
        made = set()
        for number in holders.pop(best):
            counts.subtract(itertools.pairwise(lines[number]))
            lines[number] = _replaced(lines[number], best, symbol)
            for pair in itertools.pairwise(lines[number]):
                counts[pair] += 1
                if symbol in pair:
                    holders[pair].add(number)
                    made.add(pair)
        for pair in made:
            heapq.heappush(queue, (-counts[pair], pair))
    return pairs


def _replaced(line: list[int], pair: Pair, symbol: int) -> list[int]:
    result: list[int] = []
    for item in line:
        if item == pair[1] and result and result[-1] == pair[0]:
            result[-1] = symbol
        else:
            result.append(item)
    return result


def _packed(symbols: Sequence[int]) -> bytes:
    """Twelve bits each, the first lowest."""
    number = sum(symbol << 12 * at for at, symbol in enumerate(symbols))
    return number.to_bytes((3 * len(symbols) + 1) // 2, "little")


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "little")

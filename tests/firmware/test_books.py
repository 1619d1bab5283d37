"""Books are read as they are needed. They may hold several openers, or be unsound."""

import io
import random
import struct
import zlib
from itertools import product

import pytest

from support import oracle
from support.packs import decode_words, encode_rows, make_pack, make_pack_bytes
from wordle32.pack import Pack
from wordle32.rules import SOLVED
from wordle32.solver import Solver

WORDS = ["".join(letters) + "y" for letters in product("abcde", "fghi", "abkl", "fmno")]
PLAIN = make_pack(WORDS)


def stored(feedback, index, replies=b""):
    """A move, as docs/formats.md lays it out."""
    prefix = struct.pack("<BH", 255, len(replies)) if replies else b""
    return prefix + struct.pack("<BH", feedback, index) + replies


def index_of(word):
    return PLAIN.find(PLAIN.alphabet.encode(word))


def pack_with(normal, hard=b""):
    """Any bytes as the books, under a right checksum."""
    data = bytearray(make_pack_bytes(WORDS))
    sizes_at = PLAIN._block_offsets[0] - 6 * PLAIN.block_count - 4
    struct.pack_into("<HH", data, sizes_at, len(normal), len(hard))
    data += normal + hard
    struct.pack_into("<II", data, 5, len(data), zlib.crc32(data[13:]))
    return Pack(io.BytesIO(data))


def random_book(chance, openers):
    """Its bytes, and the move that it has after each line of rows."""
    lines = {}

    def move(rows, feedback, guess):
        lines[rows] = guess
        count = (chance.choice([0, 3, 90]), chance.choice([0, 0, 4]), 0)[len(rows)]
        replies = [
            move((*rows, (PLAIN.alphabet.encode(guess), f)), f, chance.choice(WORDS))
            for f in sorted(chance.sample(range(SOLVED), count))
        ]
        return stored(feedback, index_of(guess), b"".join(replies))

    book = b"".join(move((), 0, opener) for opener in openers)
    return book, lines | {(): openers[0]}


def planned(pack, rows, hard=False):
    move = pack.book_move(list(rows), hard)
    return None if move is None else pack.alphabet.decode(move)


def test_each_opener_of_a_section_is_followed_and_no_other():
    chance = random.Random(1)
    books = [random_book(chance, chance.sample(WORDS, count)) for count in (7, 20)]
    pack = pack_with(books[0][0], books[1][0])
    every_line = set(books[0][1]) | set(books[1][1])
    strays = {(*rows[:-1], (rows[-1][0], rows[-1][1] ^ 1)) for rows in every_line if rows}
    strays |= {(*rows[:-1], (rows[-1][0] ^ 1, rows[-1][1])) for rows in every_line if rows}
    assert len(every_line) > 1000
    for hard, (_, lines) in enumerate(books):
        for rows in every_line | strays:
            assert planned(pack, rows, bool(hard)) == lines.get(rows)


def test_the_solver_takes_the_book_of_the_opener_that_was_played():
    first, second, reply, other_reply = "afafy", "bgbmy", "eilmy", "dhkoy"
    rows = [(opener, oracle.feedback(opener, "chkny")) for opener in (first, second)]
    assert rows[0][1] == rows[1][1]
    feedback = encode_rows(PLAIN, rows)[0][1]
    book = stored(0, index_of(first), stored(feedback, index_of(reply)))
    book += stored(0, index_of(second), stored(feedback, index_of(other_reply)))
    solver = Solver(pack_with(b"", book))

    def best(rows, hard):
        return decode_words(PLAIN, solver.suggest(encode_rows(PLAIN, rows), hard))[0]

    assert [best(r, True) for r in ([], rows[:1], rows[1:])] == [first, reply, other_reply]
    assert best(rows[:1], False) != reply


@pytest.mark.parametrize(
    "book",
    [
        b"\0",
        b"\0\1",
        b"\xff",
        b"\xff\3\0\0\1\0\0\1",
        stored(0, len(WORDS)),
        stored(0, 65535),
        stored(1, 0),
        b"\xff\xff\xff\0\1\0",
    ],
)
def test_an_unsound_move_counts_as_none(book):
    pack = pack_with(book, stored(0, 5) * 9)
    assert planned(pack, []) is None
    assert Solver(pack).suggest([(pack.word_at(1), 2)]) == Solver(PLAIN).suggest(
        [(pack.word_at(1), 2)]
    )


def test_a_reply_does_not_reach_into_the_next_openers_book():
    cut_short = struct.pack("<BH", 255, 3) + stored(7, 2)
    pack = pack_with(stored(0, 1, cut_short) + stored(0, 3, stored(7, 4)))
    assert pack.book_move([(pack.word_at(1), 7)], False) is None
    assert pack.book_move([(pack.word_at(3), 7)], False) == pack.word_at(4)


def test_a_damaged_book_gives_a_word_of_the_pack_or_none():
    chance = random.Random(2)
    book, lines = random_book(chance, chance.sample(WORDS, 6))
    changed = 0
    for _ in range(150):
        data = bytearray(book)
        for _ in range(chance.choice([1, 3, 30])):
            at = chance.randrange(len(data))
            data[at : at + chance.randrange(3)] = [chance.choice([0, 255, chance.randrange(256)])]
        pack = pack_with(data[: chance.randrange(2 * len(data))])
        for rows in chance.sample(sorted(lines), 8):
            move = planned(pack, rows)
            assert move is None or move in WORDS
            changed += move != lines[rows]
    assert 100 < changed < 1100


def test_a_books_move_that_was_played_already_is_not_suggested():
    rows = [("afafy", "+---+")]
    feedback = encode_rows(PLAIN, rows)[0][1]
    pack = pack_with(b"", stored(0, index_of("afafy"), stored(feedback, index_of("afafy"))))
    suggested = decode_words(pack, Solver(pack).suggest(encode_rows(pack, rows), True))
    assert suggested
    assert "afafy" not in suggested

import io
import random
import struct
import zlib
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.packs import decode_words, encode_rows, make_pack, make_pack_bytes, real_pack_bytes
from wordle32.errors import PackError
from wordle32.pack import Pack, open_pack
from wordle32.rules import feedback_of, letter_at
from wordle32.solver import Solver
from wordle32_host.errors import CommandError
from wordle32_host.resources import pack_path
from wordle32_host.words.pack_writer import write_pack
from wordle32_host.words.wordlist import BookMove, Books, Tier, WordList

SAMPLE = Path(__file__).parents[1] / "samples" / "pack-v1.w32"
ALL_LETTERS = ascii_lowercase + "àäéñöü"

# What the sample was made from. It must open for ever, so never write it again.
SAMPLE_LIST = WordList(
    "es",
    ascii_lowercase + "ñ",
    {"Ñ": "ñ", "ó": "o"},
    (
        Tier(200, ("cañon", "gatos", "perro"), answers=True),
        Tier(90, ("canon",), answers=True),
        Tier(3, tuple(map("".join, product("bcdlm", "aeio", "nrst", "ao", "sz")))),
        Tier(0, ("zzzzz",)),
        Tier(0, ("tonto",), blocked=True),
    ),
)
SAMPLE_BOOKS = Books(
    normal=BookMove(
        "gatos",
        {
            0: BookMove("zzzzz"),
            feedback_of((0, 2, 0, 2, 0)): BookMove("cañon", {224: BookMove("canon")}),
            241: BookMove("perro"),
        },
    ),
    hard=BookMove("perro"),
)


def contents(pack):
    return [
        (tier.weight, tier.answers, tier.blocked, sorted(decode_words(pack, pack.words(tier))))
        for tier in pack.tiers
    ]


def expected_contents(wordlist):
    return [(t.weight, t.answers, t.blocked, sorted(t.words)) for t in wordlist.tiers]


def with_right_checksum(data):
    return data[:5] + struct.pack("<II", len(data), zlib.crc32(data[13:])) + data[13:]


@st.composite
def wordlists(draw):
    letters = ALL_LETTERS[: draw(st.integers(1, 32))]
    chance = draw(st.randoms(use_true_random=True))
    skew = [draw(st.sampled_from([1, 0.5])) ** i for i in range(len(letters))]
    count = draw(st.sampled_from([1, 2, 30, 256, 257, 900]))
    words = list({"".join(chance.choices(letters, skew, k=5)): 0 for _ in range(count)})
    weights = sorted(draw(st.lists(st.integers(0, 254), max_size=7)), reverse=True)
    parts = len(weights) + 1
    tiers = [Tier(w, tuple(words[i::parts]), i == 0) for i, w in enumerate([255, *weights])]
    return WordList("und", letters, {}, tuple(tier for tier in tiers if tier.words))


@settings(max_examples=60)
@given(wordlists())
def test_any_list_survives_packing(wordlist):
    pack = Pack(io.BytesIO(write_pack(wordlist)))
    assert contents(pack) == expected_contents(wordlist)
    in_order = [word for tier in pack.tiers for word in pack.words(tier)]
    for index in {0, pack.size // 2, 255 % pack.size, 256 % pack.size, pack.size - 1}:
        assert pack.word_at(index) == in_order[index]
        assert pack.find(in_order[index]) == index


def test_find_knows_exactly_the_packs_words():
    every = list(map("".join, product("abez", repeat=5)))
    pack = make_pack(every[::2], every[::10])
    found = [word for word in every if pack.find(pack.alphabet.encode(word)) >= 0]
    assert found == every[::2]


def test_blocks_skipped_for_a_last_letter_hold_no_such_word():
    pack = make_pack(list(map("".join, product("abcdez", repeat=5))))
    (tier,) = pack.tiers
    for letter in "abcdez":
        word = pack.alphabet.encode("aaaa" + letter)
        holding = [
            block
            for block in tier.blocks
            if any(entry & 31 == word & 31 for entry in pack.block[: pack.read_block(block)])
        ]
        wanted = bytearray(b"\1" * pack.block_count)
        pack.rule_out(wanted, encode_rows(pack, [("qqqq" + letter, "----+")]))
        kept = [block for block in tier.blocks if wanted[block]]
        assert set(holding) <= set(kept)
        assert len(kept) <= len(holding) + 1


def test_the_order_of_a_list_does_not_change_its_pack():
    shuffled = [Tier(t.weight, t.words[::-1], t.answers, t.blocked) for t in SAMPLE_LIST.tiers]
    again = WordList("es", SAMPLE_LIST.letters, {"ó": "o", "Ñ": "ñ"}, tuple(shuffled))
    assert write_pack(again, SAMPLE_BOOKS) == write_pack(SAMPLE_LIST, SAMPLE_BOOKS)


def test_one_word_too_many_is_refused():
    words = list(islice(map("".join, product(ascii_lowercase, repeat=5)), 65536))
    with pytest.raises(CommandError, match="at most 65,535 words"):
        make_pack_bytes(words)


def test_the_original_lists_fit_14000_bytes(lists):
    assert len(real_pack_bytes(lists)) <= 14_000


def test_the_format_1_sample_opens_whole():
    pack = open_pack(str(SAMPLE))
    assert contents(pack) == expected_contents(SAMPLE_LIST)
    assert (pack.language, pack.answer_count, pack.alphabet.fold("CAÑóN")) == ("es", 4, "cañon")

    def planned(*rows, hard=False):
        move = pack.book_move(encode_rows(pack, rows), hard)
        return None if move is None else pack.alphabet.decode(move)

    assert planned() == "gatos"
    assert planned(hard=True) == "perro"
    assert planned(("gatos", "-----")) == "zzzzz"
    assert planned(("gatos", "++++=")) == "perro"
    assert planned(("gatos", "-+-+-"), ("cañon", "++-++")) == "canon"
    assert planned(("gatos", "-+-+-"), ("canon", "++-++")) is None
    assert planned(("gatos", "-----"), ("zzzzz", "-----")) is None
    assert planned(("gatos", "----+")) is None
    assert planned(("perro", "-----"), hard=True) is None


@pytest.mark.parametrize(
    ("damage", "advice"),
    [
        (lambda data: b"", "cut short"),
        (lambda data: data[:7], "cut short"),
        (lambda data: data[:-1], "cut short.*deploy again"),
        (lambda data: data + b"\0", "corrupt.*deploy again"),
        (lambda data: data[:200] + bytes([data[200] ^ 4]) + data[201:], "corrupt.*checksum"),
        (lambda data: data[:4] + b"\2" + data[5:], "newer.*Update wordle32"),
        (lambda data: b"crane\nslate\nadieu\n", "not a wordle32 pack.*`wordle32 pack`"),
    ],
)
def test_a_bad_pack_is_refused_with_what_to_do(damage, advice):
    with pytest.raises(PackError, match=advice):
        Pack(io.BytesIO(damage(SAMPLE.read_bytes())))


def test_a_missing_pack_is_named(tmp_path):
    with pytest.raises(PackError, match=r"no pack at .*gone\.w32"):
        open_pack(str(tmp_path / "gone.w32"))


@pytest.mark.parametrize("rounds", [500, pytest.param(30_000, marks=pytest.mark.sweep)])
def test_wrong_contents_under_a_right_checksum_are_refused_or_sound(rounds):
    """CPython raises on any index that viper would have used unchecked."""
    chance = random.Random(5)
    original = SAMPLE.read_bytes()
    solver = Solver(Pack(io.BytesIO(original)))
    refused = 0
    for _ in range(rounds):
        data = bytearray(original)
        for _ in range(chance.choice([1, 1, 2, 8])):
            at = chance.randrange(13, len(data))
            data[at : at + chance.choice([1, 1, 1, 0, 3])] = [
                chance.choice([0, 255, data[at] ^ 1, chance.randrange(256)])
            ]
        try:
            pack = Pack(io.BytesIO(with_right_checksum(bytes(data))))
        except PackError:
            refused += 1
            continue
        words = [word for tier in pack.tiers for word in pack.words(tier)]
        assert len(words) == pack.size
        assert max(letter_at(w, i) for w in words for i in range(5)) < len(pack.alphabet.letters)
        solver.use(pack)
        assert solver.advise([(words[-1], 242)]).left >= 1
        assert solver.advise([]).suggest[0] in words
    assert rounds // 2 < refused < rounds


def test_a_block_may_hold_the_endings_of_its_own_words_and_few_others():
    pack = open_pack(str(pack_path("en")))
    for block in range(pack.block_count):
        endings = {pack.ending(word) for word in pack.words_read(pack.read_block(block))}
        allowed = {ending for ending in range(32) if pack.may_hold(block, ending)}
        assert endings <= allowed
        assert min(allowed) == min(endings)
    assert not pack.may_hold(0, 25)
    pack.close()

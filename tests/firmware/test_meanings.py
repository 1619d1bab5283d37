"""The reader of meanings, on both Pythons."""

import contextlib
import subprocess
import zlib
from pathlib import Path

import pytest

from shipped_lists.meanings_file import from_text
from support.player import write_pack
from wordle32.api import InputError, PackError, load
from wordle32.meanings import INDEX_AT, PAIRS_AT, VERSION, look_up
from wordle32_host import resources

SHIPPED = resources.meanings_path()
MEANINGS, _ = from_text(SHIPPED.with_name("en-meanings.txt").read_text(encoding="utf-8"))
SAMPLE = Path(__file__).parents[1] / "samples" / "meanings-v1.meanings"
IN_SAMPLE = {
    "crane": "a tall bird, or a tall machine",
    "heron": "a tall bird",
    "zzzzz": "a sleeper's sound",
    "aaaaa": None,
}
IN_A_HEAP_OF_CRUMBS = """
import gc, sys
sys.path[:0] = [{firmware!r}, {firmware!r} + "/lib"]
from wordle32.meanings import look_up
words, held = {words!r}.split(), [None] * 600
at = size = word = 0  # a new name would need room
gc.collect()
for size in (800, 100):
    try:
        while True:
            held[held.index(None)] = bytes(size)
    except MemoryError:
        pass
for at in range(0, len(held), 2):
    held[at] = None
gc.collect()
try:
    bytes(1100)
except MemoryError:
    for word in words:
        print(look_up({path!r}, word))
"""


def test_every_word_has_the_line_that_the_text_gives_it():
    assert {word: look_up(str(SHIPPED), word) for word in MEANINGS} == MEANINGS


@pytest.mark.parametrize("word", ["which", "aaaaa", "zzzzz", "señor", "слово", "cran3", "CRANE"])
def test_other_words_have_none(word):
    assert look_up(str(SHIPPED), word) is None


def test_micropython_reads_them_with_no_gap_over_a_kilobyte(micropython):
    words = [*list(MEANINGS)[::20], "which", "señor"]
    script = IN_A_HEAP_OF_CRUMBS.format(
        firmware=str(resources.firmware_dir()), words=" ".join(words), path=str(SHIPPED)
    )
    printed = subprocess.check_output([micropython, "-X", "heapsize=128K", "-c", script], text=True)
    assert printed.splitlines() == [str(MEANINGS.get(word)) for word in words]


def test_format_1_still_opens():
    assert {word: look_up(str(SAMPLE), word) for word in IN_SAMPLE} == IN_SAMPLE


def test_no_changed_byte_and_no_cut_gives_a_wrong_answer(tmp_path):
    data, path, noticed = SAMPLE.read_bytes(), tmp_path / "damaged", 0
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]):
            path.write_bytes(damaged)
            noticed += 1
            with contextlib.suppress(PackError):
                assert look_up(str(path), "crane") == IN_SAMPLE["crane"], at
                noticed -= 1
    assert noticed > 2 * PAIRS_AT


def with_endless_pairs(data):
    """Each stands for the first pair twice, and the checksum is right."""
    end = int.from_bytes(data[INDEX_AT : INDEX_AT + 3], "little")
    tables = data[INDEX_AT:PAIRS_AT] + b"\x5f\xf0\x05" * ((end - PAIRS_AT) // 3)
    return data[:5] + zlib.crc32(tables).to_bytes(4, "little") + tables + data[end:]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", r"damaged \(cut short\)"),
        (lambda data: b"crane a bird\n", r"damaged \(bad header\)"),
        (lambda data: data[:4] + bytes([VERSION + 1]) + data[5:], "format 2, newer than"),
        (lambda data: data[:PAIRS_AT] + b"\xff" + data[PAIRS_AT + 1 :], r"\(bad checksum\)"),
        (with_endless_pairs, r"damaged \(bad text\)"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, spoil, cause):
    (tmp_path / "bad").write_bytes(spoil(SAMPLE.read_bytes()))
    with pytest.raises(PackError, match=cause):
        look_up(str(tmp_path / "bad"), "crane")


def test_a_folder_in_its_place_is_refused(tmp_path):
    with pytest.raises(PackError, match="unreadable"):
        look_up(str(tmp_path), "crane")


def test_the_library_defines_english_words():
    assert load("en").define("CRANE") == MEANINGS["crane"]
    assert load("en").define("which") is None
    assert load("fr").define("table") is None
    with pytest.raises(InputError, match="five letters"):
        load("en").define("cranes")


@pytest.mark.parametrize(
    ("language", "words", "has_them"),
    [
        ("en", "pasta", True),
        ("und", "pasta which their would", True),
        ("und", "pasta perro", False),
        ("it", "pasta which their would", False),
    ],
)
def test_an_own_pack_has_them_if_it_is_english(tmp_path, language, words, has_them):
    own = load(write_pack(tmp_path, words.split(), name="own", language=language))
    assert own.define("pasta") == (MEANINGS["pasta"] if has_them else None)


def test_a_pack_of_no_language_in_another_alphabet_has_none(tmp_path):
    own = load(write_pack(tmp_path, ["слово"], name="own", letters="влос", language="und"))
    assert own.define("слово") is None

"""Whatever the bytes, the importer gives a list that packs and reads back, or a clear error."""

import gzip
import io
import random

import pytest

from support.importing import Imported
from wordle32.pack import Pack
from wordle32_host.words.importer import ListError
from wordle32_host.words.pack_writer import write_pack

SEEDS = [
    "Five letter words\nabout\ncrane # bird\nécole\ncœur\nKäfig\ncañon\nслово\n",
    "about crane, slate;other\twhich\n1. their\n- would\n",
    'Title\nrank;word;count\n1;about;1.234,5\n2;"crane";12 %\n3;slate;n/a\n4;Total;1e9\n',
    "about 255\ncrane 64\nslate 0\n",
    "4\nAarau/L\nabcès/S. po:nom\ncœur/S.\nlever\n",
    '{"about": 12, "crane": 3.5, "slate": null}',
    '[{"word": "about", "count": 3}, {"word": "crane", "count": 1}]',
    '{"answers": ["cigar", "rebut"], "guesses": ["aahed", "aalii", "aargh"]}',
    "var a=['cigar','r\\u0065but'],b='aahed aalii aargh'.split(' '),c={about:1};/* x */",
    '{"word": ["about", "crane"], "count": [3, 1]}',
    '{"a": [["about"], ["aside", "apple"]], "b": ["brave"], "c": {"0": "crane"}}',
    "".join(f"{letter}ight - a kind of thing, or two\n" for letter in "befhlmnrstw"),
    'char *words[] = {"about", NULL, "crane"};\nmore = ("slate", ...words)',
]
PIECES = [
    *"\n\r\t ,;:|=#\"'`\\/[]{}-.0\0ßİςǅﬁ²٣\u0301\u0345\ufeff\u2028",
    *("//", "/*", "word", "count", "1e999", "\\ud800", "\\u{fffff}", "null", "true", "[]", "{}"),
]
OPTIONS = [
    *({},) * 6,
    {"skip_lines": 1},
    {"word_column": "2"},
    {"frequency_column": "1"},
    {"decimal_mark": ","},
    {"arrays": (2, 1)},
    {"encoding": "latin-1"},
    {"letters": "abceilnorstuñ"},
]


def mutate(rng):
    text = rng.choice(SEEDS)
    for _ in range(rng.randrange(6)):
        start = rng.randrange(len(text) + 1)
        other = rng.choice(SEEDS)
        piece = rng.choice([rng.choice(PIECES), "", other[rng.randrange(len(other)) :][:20]])
        text = text[:start] + piece + text[start + rng.choice([0, 0, 1, 5, 30]) :]
    data = bytearray(text.encode(rng.choice(["utf-8"] * 5 + ["utf-16", "cp1252"]), "replace"))
    if rng.random() < 0.1:
        data = bytearray(gzip.compress(data, mtime=0))
    if data and rng.random() < 0.2:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


def imports_soundly(seed):
    """Whether the input gave a list."""
    rng = random.Random(seed)
    language = rng.choice([None, "en", "fr", "es", "de"])
    try:
        imported = Imported(mutate(rng), language=language, **rng.choice(OPTIONS))
    except ListError as error:
        assert str(error).isprintable(), seed
        return False
    assert imported.report.replace("\n", "").isprintable(), seed
    pack = Pack(io.BytesIO(write_pack(imported.wordlist)))
    packed = {pack.alphabet.decode(w): tier.weight for tier in pack.tiers for w in pack.words(tier)}
    assert packed == imported.weights, seed
    assert all(pack.find(pack.alphabet.encode(word)) >= 0 for word in packed), seed
    return True


@pytest.mark.parametrize("runs", [600, pytest.param(20_000, marks=pytest.mark.sweep)])
def test_mutated_lists(runs):
    imported = sum(map(imports_soundly, range(runs)))
    assert runs * 0.3 < imported < runs * 0.95

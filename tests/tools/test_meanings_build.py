import re
from pathlib import Path

import pytest

from shipped_lists.glosses import clauses, shortened
from shipped_lists.meanings_file import from_text, to_bytes, to_text
from shipped_lists.senses import english_meanings, read_choices
from shipped_lists.wordnet import PARTS, WordNet
from wordle32.meanings import CREDIT, PIECES, place_of
from wordle32.pack import open_pack
from wordle32_host.errors import CommandError

FOLDER = Path(__file__).parents[2] / "wordlists"
TEXT = (FOLDER / "en-meanings.txt").read_text(encoding="utf-8")
MEANINGS, NOTICE = from_text(TEXT)


def test_the_text_packs_to_the_shipped_file_which_carries_the_licence():
    shipped = (FOLDER / "en.meanings").read_bytes()
    assert to_text(MEANINGS, NOTICE) == TEXT
    assert to_bytes(MEANINGS, NOTICE) == shipped
    assert len(shipped) < 70_000
    assert shipped.endswith(NOTICE.encode())
    licence = (FOLDER / "licences" / "wordnet.txt").read_text(encoding="utf-8")
    assert [line for line in NOTICE.splitlines() if line not in licence] == []
    assert CREDIT.removeprefix("From ").replace(",", "") in NOTICE


def test_nearly_every_answer_has_a_meaning():
    pack = open_pack(str(FOLDER / "en.w32"))
    answers = [pack.alphabet.decode(w) for t in pack.tiers if t.answers for w in pack.words(t)]
    pack.close()
    assert sum(word in MEANINGS for word in answers) >= 0.97 * len(answers)


@pytest.mark.parametrize(
    ("word", "part"),
    [
        ("aback", "by surprise"),
        ("chess", "board game"),
        ("plate", "dish"),
        ("tiger", "feline"),
        ("shrew", "mammal"),
        ("began", "past of begin: to "),
        ("geese", "plural of goose: "),
        ("cuter", "comparative of cute: "),
    ],
)
def test_the_sense_is_the_everyday_one(word, part):
    assert part in MEANINGS[word]


def test_no_line_is_crude_or_has_an_aside_or_ends_in_mid_phrase():
    unfit = re.compile(
        r'[();"`_]|  |[,:]$|\b(a|an|the|and|or|but|that|which|who|is|are|usually|e\.g\.)$'
        r"|fuck|sexual\b(?<!asexual)|genital|prostitut|offensive (term|name)|Eskimo"
    )
    whole = {"bluff", "elder"}  # "than it really is", "than you are"
    assert {word for word, line in MEANINGS.items() if unfit.search(line)} == whole


def test_clauses_lose_their_asides():
    definition = "(botany) a bud (or (rarely) a shoot); `green' things,shoots etc"
    assert clauses(definition) == ["a bud", "'green' things, shoots etc."]


def test_a_long_clause_is_cut_only_where_a_phrase_has_ended():
    start, end = "a long flat piece of wood from an old tree", " a great many nails" * 3
    assert shortened(f"{start} that holds{end}") == start
    assert shortened(f"{start} covered with{end}") == f"{start} covered with{end}"
    assert shortened(f"{start} that floats") == f"{start} that floats"


def small_wordnet():
    """Its files, in WordNet's layout. Each sense is a word, a part, tags, pointers and a gloss."""
    senses = [
        ("obscenity", "n", 0, "", "a rude word"),
        ("Terry", "n", 9, "", "an actress"),
        ("terry", "n", 0, "", "a cloth (for towels); toweling"),
        ("prick", "n", 9, ";u 00000000 n 0000", "a rude name"),
        ("prick", "n", 0, "", "a small hole"),
        ("slope", "n", 1, "", "a hillside"),
        ("slope", "v", 5, "", 'lean; "the floor slopes"'),
        ("aback", "r", 0, ";c 00000000 n 0000", "against the sails"),
        ("aback", "r", 0, "", "by surprise"),
        ("begin", "v", 0, "", "start"),
        ("nice", "a", 0, "", "pleasant"),
    ]
    files = {f"{kind}.{name}": "" for kind in ("data", "index") for name in PARTS.values()}
    files |= {f"{name}.exc": "" for name in PARTS.values()}
    files |= {"verb.exc": "began begin\n", "cntlist.rev": ""}
    offsets = {}
    for word, part, tags, pointer, gloss in senses:
        data, listed = f"data.{PARTS[part]}", offsets.setdefault((word.lower(), part), [])
        listed.append(f"{len(files[data]):08}")
        files[data] += (
            f"{listed[-1]} 00 {part} 01 {word} 0 {bool(pointer):03} {pointer} | {gloss}\n"
        )
        files["cntlist.rev"] += f"{word.lower()}%{'nvar'.find(part) + 1}:00 {len(listed)} {tags}\n"
    for (word, part), listed in offsets.items():
        files[f"index.{PARTS[part]}"] += f"{word} {part} {len(listed)} 0 0 0 {' '.join(listed)}\n"
    return WordNet({f"./wordnet/{name}": text.encode() for name, text in files.items()})


def test_the_rules_take_the_most_tagged_sense_that_is_no_name_crudity_or_technicality():
    words = ["terry", "prick", "slope", "aback", "began", "nicer", "which"]
    assert english_meanings(words, small_wordnet(), {}) == {
        "terry": "a cloth",
        "prick": "a small hole",
        "slope": "to lean",
        "aback": "by surprise",
        "began": "past of begin: to start",
        "nicer": "comparative of nice: pleasant",
    }


def chosen(tmp_path, text):
    (tmp_path / "senses.txt").write_text(text, encoding="utf-8")
    wordnet = small_wordnet()
    choices = read_choices(tmp_path / "senses.txt", wordnet)
    return english_meanings(choices, wordnet, choices)


def test_the_table_overrules_the_rules(tmp_path):
    table = "slope=n1 terry=n2/2  # cloth\nprick=- aback=r1:1 start=begin.v1\n"
    assert chosen(tmp_path, table) == {
        "slope": "a hillside",
        "terry": "toweling",
        "aback": "against",
        "start": "to start",
    }


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("terry", "is not a word and its sense"),
        ("terry=n0", "is not a word and its sense"),
        ("terry=n3", "is not in WordNet"),
        ("terry=n2/3", "is not in WordNet"),
        ("slope=v1", "is that word's second sense"),
    ],
)
def test_a_bad_entry_is_named_with_its_line(tmp_path, entry, cause):
    with pytest.raises(CommandError, match=f"line 2: {entry} {cause}"):
        chosen(tmp_path, f"slope=n1\n{entry}\n")


@pytest.mark.parametrize("meaning", ["", "x" * 121, "café", "a\x1b[0m"])
def test_a_line_that_the_reader_cannot_give_is_refused(meaning):
    with pytest.raises(CommandError, match="The meaning of crane"):
        to_bytes({"crane": meaning}, "")


def test_a_piece_too_large_for_a_board_is_refused():
    letters = "abcdefghijklmnopqrstuvwxyz"
    words = [f"a{w}{x}{y}{z}" for w in "abcd" for x in letters for y in letters for z in letters]
    crowded = [word for word in words if place_of(word)[0] == PIECES - 1]
    with pytest.raises(CommandError, match="Too many meanings"):
        to_bytes(dict.fromkeys(crowded, "a word"), "")

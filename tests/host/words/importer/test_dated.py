"""A game's history, as people and sites keep it."""

import datetime
import json

import pytest

from wordle32_host.words.importer import ListError, Options, Report
from wordle32_host.words.importer.reader import read_history
from wordle32_host.words.languages import find_language

# Words that are also a month, a command, a heading, a truth value and a footer; and a repeat.
WORDS = ["plumb", "march", "clear", "guess", "false", "total", "april", "plumb", "zesty", "tiger"]
FIRST_DAY = datetime.date(2031, 3, 26)

LINES = [
    "{day} {word}",
    "{word} {day}",
    "{day},{number},{word}",
    "{number};{WORD};{day:%d.%m.%Y}",
    "{Word}\t{day:%m/%d/%y}",
    "{day}T00:00:00Z,{word}",
    "{day:%Y%m%d} {word}",
    "{day:%Y%m%d},{number},{word}",
    "[{day}] {word}",
    "{day}: {word} (solved in 4/6, lucky)",
    "{day} {word} 4/6 # a lucky start",
    "| {day} | {number} | {word} |",
    "{number} {word}",
    "{word},{number}",
    "{number}. {word}",
    "{number}: {word}",
    "#{number} {WORD}",
    "{WORD} #{number} {day:%m/%d/%y}",
    "Wordle {number:,} {word}",
    "Wordle #{number} ({day:%B %d, %Y}): {WORD}",
    "Daily {number}, {day}: {word}",
    "{day:%B} {day.day} - {WORD}",
    "{day:%B %d %Y} {word}",
    "{day:%b %d %Y} Day {number} {WORD}",
    "{day:%A, %B %d, %Y},{number},{word}",
    '"{day:%d %B %Y}","{word}"',
    "{day:%d-%b-%y},{word}",
    "mardi {day.day} avril 2031 : {WORD}",
    "{WORD} - {day:%B} {day.day}th - found in every house",
    '  {{ date: "{day}", word: "{word}" }},',
]


def history(line, words=WORDS):
    days = (FIRST_DAY + datetime.timedelta(at) for at in range(len(words)))
    return [
        line.format(day=day, number=number, word=word, WORD=word.upper(), Word=word.title())
        for number, (day, word) in enumerate(zip(days, words, strict=True), 995)
    ]


def read(lines, language="en", **options):
    text = lines if isinstance(lines, str) else "\n".join(lines)
    return read_history(text, find_language(language), Options(**options), Report("history"))


@pytest.mark.parametrize("line", LINES)
def test_each_line_gives_its_word_whichever_day_comes_first(line):
    assert read(history(line)) == WORDS
    assert read(history(line)[::-1]) == WORDS[::-1]


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("words", [["clear"], ["tiger", "march"]])
def test_a_history_may_be_short(line, words):
    assert read(history(line, words)) == words


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("Date Answer", "{day} {word}"),
        ("Past answers since 2031-03-26", "{day} {word}"),
        ("Saved by Alice on 2031-05-01", "{day} {WORD}"),
        ("Every Wordle\n\nMarch 2031", "{day:%B} {day.day}: {word}"),
        ("Date,Number,Answer", "{day:%d/%m/%Y},{number},{word}"),
        ("Word\tDate", "{word}\t{day:%m/%d/%y}"),
        ("date,words", "{day},{word}"),
        ("Date,Wordle #,Answer", "{day:%B %d, %Y},{number},{word}"),
        ("Wordle,Date,Word,Tries", "{number},{day},{word},4"),
        ("#,Answer,Score,Count", "{number},{word},0,-1"),
        ("Date;Opener;Answer;Notes", "{day};stare;{word};lucky"),
    ],
)
def test_headings_are_not_answers(heading, line):
    assert read([heading, *history(line)]) == WORDS


def test_a_word_added_by_hand_needs_no_date_and_a_month_alone_is_no_answer():
    lines = ["March", "March 30 plumb", "March 31 ?????", "April 1 tiger", "zesty", "Total: 3"]
    assert read(lines) == ["plumb", "tiger", "zesty"]


def test_a_date_may_stand_above_its_word_or_above_the_whole_list():
    assert read("Answers\nMarch 30\nplumb\nMarch 31\ntiger") == ["plumb", "tiger"]
    assert read("Saved on 2031-03-31\nplumb tiger zesty") == ["plumb", "tiger", "zesty"]


def test_several_days_may_share_a_line():
    assert read(", ".join(history("{day} {word}"))) == WORDS


def test_json_may_be_by_date_or_in_records():
    by_date = dict(line.split() for line in history("{day} {word}"))
    records = [
        {"id": at * 7 % 5, "solution": word, "print_date": day, "days_since_launch": at * at}
        for at, (day, word) in enumerate(by_date.items())
    ]
    assert sorted(read(json.dumps(by_date, indent=1))) == sorted(WORDS)
    assert read(json.dumps(records, indent=1)) == WORDS
    assert read(map(json.dumps, records)) == WORDS


def test_accents_and_ligatures_are_folded():
    lines = ["1er février 2031 ÉCOLE", "2 février 2031 CŒUR", "3 février 2031 E\u0301TUDE"]
    assert read(lines, "fr") == ["ecole", "coeur", "etude"]


def test_two_words_beside_a_date_are_not_guessed_between():
    lines = ["2031-03-26,stare,plumb", "2031-03-27,crane,tiger", "2031-03-28,audio,zesty"]
    with pytest.raises(ListError, match=r"could be stare or plumb.*--word-column"):
        read(lines)
    assert read(lines, word_column="3") == ["plumb", "tiger", "zesty"]

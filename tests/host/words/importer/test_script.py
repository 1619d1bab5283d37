import json
import random
from itertools import product
from string import ascii_lowercase

import pytest

from support.importing import Imported
from wordle32_host.words.importer import ListError

POOL = ["".join(letters) for letters in product("bdgkp", "aeo", "lmnr", "aiu", "stx")]
DAILY = random.Random(1).sample(POOL, 120)
OTHERS = [word for word in POOL if word not in DAILY]


def array(words):
    return json.dumps(words, separators=(",", ":"))


COLOURS = ["black", "white", "green", "brown", "azure", "beige", "coral", "ivory", "khaki", "wheat"]
CODE = (
    """!function(e){"use strict";var keys=["click","focus","keyup"],hash=/[#?]/,"""
    """days=["Sunday","Monday"],tip=`don't ${e?`"`:`'`}`,url="a//b",quote=/["']/,"""
)
SCRIPTS = {
    "minified": f"{CODE}La={array(DAILY)},Ta={array(OTHERS)},state='board'}}();",
    "the guesses first": f"{CODE}Ta={array(OTHERS)},La={array(DAILY)}}}();",
    "guesses that include the answers": f"var a={array(sorted(DAILY))},b={array(POOL)};",
    "one array, with the answers last": f"{CODE}all={array(OTHERS + DAILY)}}}();",
    "split strings": f'{CODE}a="{" ".join(DAILY)}".split(" "),b="{".".join(OTHERS)}".split(".")',
    "JSON.parse": f"var a=JSON.parse('{array(DAILY)}'),b=JSON.parse({json.dumps(array(OTHERS))})",
    "a web page": f"<!DOCTYPE html><p>Hello there</p><script>f({array(DAILY)},{array(OTHERS)})",
    "the same list twice": f"var a={array(DAILY)},b={array(OTHERS)},c={array(OTHERS)}",
    "other arrays of five-letter words": (
        f"var c={array(COLOURS)},o={{target:['input']}},guesses=['crane','slate'],"
        f"BAD_WORDS={array(['zzzz' + letter for letter in ascii_lowercase])},"
        f"icons={array([f'ic{a}{b}n' for a in 'abcde' for b in ascii_lowercase] + ['up'] * 99)},"
        f"all={array(OTHERS + DAILY)}"
    ),
    "spread": f"const a={array(DAILY)},b=[...a,{array(OTHERS)[1:]}",
    "holes": f"const a={array(DAILY)},b={array(OTHERS[:99])[:-1]},null,{array(OTHERS[99:])[1:]}",
    **{
        f"{answers} and {others}": f"const {answers}={array(DAILY)},{others}={array(OTHERS)}"
        for answers, others in (
            ("words", "nonAnswers"),
            ("words", "validAnswers"),
            ("wordsToGuess", "allWords"),
            ("validWords", "others"),
        )
    },
    "C": (
        f"const char *answers[] = {{{array(DAILY)[1:-1]}}};\n"
        f"const char other[][6] PROGMEM = {{{array(OTHERS)[1:-1]}}};\n"
    ),
    "Python's tuples and sets": f"first = {tuple(DAILY)}\nother = {{{array(OTHERS)[1:-1]}}}\n",
    "JSON with dated answers": json.dumps(
        {"answers": [{"word": word, "day": n} for n, word in enumerate(DAILY)], "guesses": OTHERS}
    ),
    "JSON": json.dumps({"title": "great", "solutions": sorted(DAILY), "others": OTHERS}),
    "TypeScript": (
        f"/* Older lists:\nconst old = {array(POOL[::2])}\n*/\n// const old = {array(POOL[::3])}\n"
        f"export const VALID_GUESSES: readonly string[] = {OTHERS!r} as const;\n"
        'export const ANSWERS: string[] = [ // never "sorts"\n'
        + "".join(f"  `{word}`, /* 'other' */\n" for word in DAILY)
        + "];\n"
    ),
}


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_the_games_script_gives_both_lists_and_no_code(script):
    imported = Imported(script)
    assert imported.words == POOL
    assert imported.answers == sorted(DAILY)


def test_the_report_does_not_depend_on_the_order_of_the_answers():
    def details(daily):
        script = f"var a={array(daily + daily)},b={array(OTHERS)}"
        return Imported(script).report.splitlines()[1:]

    assert details(DAILY) == details(DAILY[::-1])


@pytest.mark.parametrize(
    "content",
    [
        '["about", "\\u00e9cole", "crane"]',
        '{"words": ["about", "école", "crane"], "count": 3, "title": "great"}',
        "const words = [\n  'about',\n  '\\xe9cole',\n  'crane',\n]\nexport default words\n",
        "module.exports=['about','\\u{e9}cole','crane','isn\\'t']",
        "const words = `\nabout\nécole\ncrane\n`.trim().split('\\n')",
        "WORDS = [  # these\n 'about', 'école',  # other\n 'crane']\n",
    ],
)
def test_one_array_makes_every_word_an_answer(content):
    imported = Imported(content, language="fr")
    assert imported.words == imported.answers == ["about", "crane", "ecole"]


@pytest.mark.parametrize(
    "value",
    [
        dict.fromkeys(POOL, True),
        dict.fromkeys(POOL, "a small thing"),
        {word: ["small", "thing"] for word in POOL},
        {word: n for n, word in enumerate(POOL)},
        {f"2022-{n}": word for n, word in enumerate(POOL)},
        {initial: [word for word in POOL if word[0] == initial] for initial in "bdgkp"},
        [POOL[:100], POOL[100:]],
        {"words": POOL, "banned": COLOURS},
    ],
)
def test_json_of_other_shapes_is_one_list(value):
    imported = Imported(json.dumps(value))
    assert imported.words == imported.answers == POOL


def test_counts_beside_a_shorter_array_stay_frequencies():
    counts = dict.fromkeys(POOL, 1) | {POOL[7]: 200}
    assert Imported(json.dumps({"counts": counts, "colours": COLOURS})).answers == [POOL[7]]


def test_a_forks_few_answers_are_kept_by_their_name():
    script = f"const WORDS={array(DAILY[:12])},VALID_GUESSES={array(POOL)}"
    assert Imported(script).answers == sorted(DAILY[:12])


def test_a_short_array_that_was_passed_over_is_reported_and_can_be_chosen():
    script = f"var a={array(DAILY[:12])},b={array(POOL)}"
    assert Imported(script).answers == POOL
    assert "took 2 ('b' of 540), and not 1 ('a' of 12) (--arrays" in Imported(script).report
    assert Imported(script, arrays=(2, 1)).answers == sorted(DAILY[:12])


def test_a_bundle_without_a_list_gives_no_words():
    with pytest.raises(ListError, match=r"part of its code: 1 \('keys' of 3\).*--arrays"):
        Imported(CODE + "x=1;" * 500)


def test_a_list_that_is_only_partly_strings_is_refused():
    with pytest.raises(ListError, match="'w' of 99 strings goes on with code"):
        Imported(f"var w={array(POOL[:99])[:-1]},more(),{array(POOL[99:])[1:]}")


def test_one_name_does_not_outweigh_the_sizes():
    with pytest.raises(ListError, match="several word lists"):
        Imported(f"const words={array(OTHERS)},validGuesses={array(sorted(DAILY))}")


def test_lists_that_are_not_guesses_and_answers_need_a_choice():
    script = f"const en = {array(POOL[:200])}, fr = {array(POOL[150:340])}"
    with pytest.raises(ListError, match=r"1 \('en' of 200\), 2 \('fr' of 190\).*--arrays"):
        Imported(script)
    assert Imported(script, arrays=(2,)).words == POOL[150:340]
    assert Imported(script, arrays=(2, 1)).answers == POOL[:200]
    with pytest.raises(ListError, match="--arrays must choose among 1"):
        Imported(script, arrays=(3,))


@pytest.mark.parametrize(
    "content",
    [
        '["about", "crane", "sla',
        "const words = await fetch(where)\nwhile (false) { break }",
        "<html><body>Error: these words moved</body></html>",
        "[" * 5000 + "{",
    ],
)
def test_code_without_a_whole_array_is_refused(content):
    with pytest.raises(ListError, match="cut short"):
        Imported(content, name="words.js")


def test_a_script_cut_short_in_its_second_list_is_refused():
    script = SCRIPTS["minified"]
    with pytest.raises(ListError, match="cut short"):
        Imported(script[: script.index(OTHERS[200])])

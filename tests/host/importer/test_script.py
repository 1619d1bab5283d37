import json
import random
from itertools import product

import pytest

from support.importing import Imported
from wordle32_host.importer import ListError

POOL = ["".join(letters) for letters in product("bdgkp", "aeo", "lmnr", "aiu", "stx")]
DAILY = random.Random(1).sample(POOL, 120)
OTHERS = [word for word in POOL if word not in DAILY]


def array(words):
    return json.dumps(words, separators=(",", ":"))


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

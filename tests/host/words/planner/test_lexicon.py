from itertools import product

import numpy as np

from support.packs import make_wordlist
from wordle32.alphabet import Alphabet
from wordle32.rules import hard_mode_breach, score
from wordle32_host.words.planner import lexicon as lexicon_module
from wordle32_host.words.planner.lexicon import Lexicon
from wordle32_host.words.wordlist import Tier, WordList

# Three letters give every way in which copies of a letter can compete for a mark.
WORDS = ["".join(letters) for letters in product("abz", repeat=5)]


def encoded(wordlist, lexicon):
    alphabet = Alphabet(wordlist.letters, wordlist.folds_text())
    return [alphabet.encode(word) for word in lexicon.words]


def test_the_table_holds_the_firmwares_scores():
    wordlist = make_wordlist([*WORDS, "crane", "nacre", "eerie", "elder", "error"])
    lexicon = Lexicon(wordlist)
    words = encoded(wordlist, lexicon)
    assert lexicon.table.tolist() == [[score(guess, answer) for guess in words] for answer in words]


def test_hard_mode_allows_what_the_firmware_allows():
    wordlist = make_wordlist(WORDS)
    lexicon = Lexicon(wordlist)
    words = encoded(wordlist, lexicon)
    everything = np.arange(len(words), dtype=np.uint16)
    for answer, *guesses in np.random.default_rng(1).integers(len(words), size=(150, 3)).tolist():
        rows = [(guess, score(words[guess], words[answer])) for guess in guesses]
        demands = lexicon.demands(*rows[0]) | lexicon.demands(*rows[1])
        played = [(words[guess], feedback) for guess, feedback in rows]
        legal = [i for i, word in enumerate(words) if not hard_mode_breach(word, played)]
        assert lexicon.meeting(demands, everything).tolist() == legal


def test_the_likely_words_are_whole_tiers_with_nearly_all_the_weight():
    tiers = (
        Tier(200, tuple(WORDS[:20]), answers=True),
        Tier(50, tuple(WORDS[20:40])),
        Tier(1, tuple(WORDS[40:140])),
        Tier(0, tuple(WORDS[140:150])),
        Tier(0, tuple(WORDS[150:]), blocked=True),
    )
    lexicon = Lexicon(WordList("und", "abz", {}, tiers))
    assert (len(lexicon.likely), len(lexicon.weights), len(lexicon.words)) == (40, 140, 150)


def test_a_long_list_is_sampled_but_keeps_the_opener(monkeypatch):
    monkeypatch.setattr(lexicon_module, "MAX_WORDS", 50)
    lexicon = Lexicon(make_wordlist(WORDS), [WORDS[1]])
    assert lexicon.is_sample
    assert lexicon.table.shape == (50, 51)
    assert lexicon.words[-1] == WORDS[1]

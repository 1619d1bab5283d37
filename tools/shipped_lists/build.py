"""Writes each shipped list, its pack, the English meanings, and its sources' licences."""

import argparse
import gzip
import json
from collections.abc import Mapping
from pathlib import Path

from wordle32.meanings import FILE_NAME
from wordle32_host import cli
from wordle32_host.errors import CommandError
from wordle32_host.resources import PACK_SUFFIX, cache_dir
from wordle32_host.words.importer import import_wordlist
from wordle32_host.words.packing import write_atomically
from wordle32_host.words.wordlist import AUTO

from . import meanings_file
from .english import english_levels, read_scowl
from .french import french_levels, read_hunspell
from .grades import read_grades
from .levels import FIRST_UNDRAWN_LEVEL, WEIGHTS
from .senses import english_meanings, read_choices
from .sources import (
    FRENCH_WORDS,
    GRAMMALECTE,
    SCOWL,
    SOURCES,
    SPELLCHECKER,
    WORD_LIST,
    WORDNET,
    Source,
    read_source,
)
from .wordnet import WordNet

CODES = ("en", "fr")
OPENERS = {
    "en": "about adieu arise arose audio canoe crane crate dream great heart house irate later "
    "least raise roate salet slate soare stare trace train",
    "fr": "aimer avion raies route salut",
}
"""First guesses that players like. They get books beside the planner's own choice."""

Archives = Mapping[Source, Mapping[str, bytes]]


def main(folder: Path) -> int:
    parser = argparse.ArgumentParser(description="Rebuilds the lists and packs in wordlists/.")
    parser.add_argument(
        "--sources",
        metavar="FOLDER",
        type=Path,
        default=cache_dir() / "sources",
        help="where the source archives are; missing ones are fetched into it",
    )
    parser.add_argument("--no-packs", action="store_true", help="leave the packs as they are")
    options = parser.parse_args()
    try:
        write_lists(folder, {source: read_source(source, options.sources) for source in SOURCES})
    except CommandError as error:
        parser.exit(cli.EXIT_FAILED, f"{error}\n")
    if options.no_packs:
        return 0
    return max(build_pack(folder, code, folder / (code + PACK_SUFFIX)) for code in CODES)


def build_pack(folder: Path, code: str, output: Path) -> int:
    openers = [f"--opener={word}" for word in (AUTO, *OPENERS[code].split())]
    return cli.main([*pack_arguments(folder, code, output), *openers])


def pack_arguments(folder: Path, code: str, output: Path) -> list[str]:
    """The arguments with which `wordle32` packs a shipped list, less the openers."""
    words, blocked = folder / f"{code}.txt", folder / f"{code}-blocked.txt"
    return ["pack", str(words), "--block", str(blocked), "--language", code, "-o", str(output)]


def write_lists(folder: Path, archives: Archives) -> None:
    english = archives[WORD_LIST]["package/words.txt"].decode().split()
    scowl = read_scowl(archives[SCOWL])
    weights = _write_list(folder, "en", english_levels(english, scowl, _counts(archives, "en")))
    familiar = [word for word, weight in weights.items() if weight >= WEIGHTS[FIRST_UNDRAWN_LEVEL]]
    _write_meanings(folder, familiar, WordNet(archives[WORDNET]))
    french = json.loads(archives[FRENCH_WORDS]["package/index.json"])
    french += read_hunspell(archives[GRAMMALECTE]["package/index.dic"].decode())
    _write_list(folder, "fr", french_levels(french, _counts(archives, "fr")))
    (folder / "licences").mkdir(exist_ok=True)
    for source, files in archives.items():
        write_atomically(folder / "licences" / f"{source.name}.txt", files[source.licence])


def _counts(archives: Archives, code: str) -> dict[str, int]:
    zipped = archives[SPELLCHECKER][f"spellchecker/resources/{code}.json.gz"]
    counts: dict[str, int] = json.loads(gzip.decompress(zipped))
    return counts


def _write_meanings(folder: Path, words: list[str], wordnet: WordNet) -> None:
    meanings = english_meanings(words, wordnet, read_choices(folder / "en-senses.txt", wordnet))
    write_atomically(folder / FILE_NAME, meanings_file.to_bytes(meanings, wordnet.notice()))
    text = meanings_file.to_text(meanings, wordnet.notice())
    write_atomically(folder / "en-meanings.txt", text.encode())


def _write_list(folder: Path, code: str, levels: dict[str, int]) -> dict[str, int]:
    weights = {word: WEIGHTS[level] for word, level in levels.items()}
    weights |= read_grades(folder / f"{code}-grades.txt")
    weights |= dict.fromkeys(_words_in(folder / f"{code}-blocked.txt"), 0)
    text = "".join(f"{word} {weight}\n" for word, weight in sorted(weights.items()))
    write_atomically(folder / f"{code}.txt", text.encode())
    return weights


def _words_in(path: Path) -> set[str]:
    return {word for tier in import_wordlist(path).tiers for word in tier.words}

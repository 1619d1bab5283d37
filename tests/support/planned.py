"""The pack of the original lists with its books, planned once however many workers want it."""

import os
from pathlib import Path

from filelock import FileLock

from support.packs import make_wordlist, read_words
from wordle32_host.resources import HOME_VARIABLE
from wordle32_host.words.pack_writer import write_pack
from wordle32_host.words.planner import plan


def real_wordlist(lists, accepted="original-accepted", answers="original-answers"):
    return make_wordlist(*(read_words(lists / f"{name}.txt") for name in (accepted, answers)))


def original_pack(lists):
    folder = _folder_of_this_run()
    path = folder / "original.w32"
    with FileLock(folder / "original.lock"):
        if not path.exists():
            wordlist = real_wordlist(lists)
            path.write_bytes(write_pack(wordlist, plan(wordlist, progress=False)))
    return path


def _folder_of_this_run():
    """pytest's temporary folder, which holds each test's home; xdist adds a level per worker."""
    home = Path(os.environ[HOME_VARIABLE])
    return home.parents[1 if "PYTEST_XDIST_WORKER" in os.environ else 0]

"""Carries on from version 0.1.0, which named a pack file's state folder by the file's checksum."""

import contextlib
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from wordle32.player import Player
from wordle32.stats import tally
from wordle32_host.console.own_packs import name_of

# In a released folder, which is otherwise left as it is: the folders that carry on from it.
_HEIRS = "carried-on-in"


def carry_on(pack: Path, folder: Path) -> None:
    """`folder` begins as a copy of the pack's latest, and gains the statistics of the others."""
    for released in _folders_of(pack, folder):
        if folder.exists():
            _add_statistics(pack, released, folder)
        else:
            with tempfile.TemporaryDirectory(dir=folder.parent) as drafts:
                _copy(released, drafts).rename(folder)
        with (released / _HEIRS).open("a", encoding="utf-8") as heirs:
            print(folder.name, file=heirs)


def _folders_of(pack: Path, heir: Path) -> list[Path]:
    """That of this very file comes first, then those of earlier builds, the newest first."""
    every = [path for path in heir.parent.glob("state-" + "[0-9a-f]" * 8) if path.is_dir()]
    every.sort(key=_last_saved, reverse=True)
    checksum = f"{zlib.crc32(pack.read_bytes()):08x}"
    exact = [old for old in every if old.name.endswith(checksum) and heir.name not in _heirs(old)]
    free = [old for old in every if old not in exact and not _heirs(old)]
    named = [old for old in free if b"\n%b\n" % os.fsencode(pack.stem) in _settings(old)]
    if exact or named or heir.exists():
        return exact + named
    # Only the settings name the pack, and they were not saved until one was changed.
    return [old for old in free if not _settings(old) and _has_a_game_of(pack, old)][:1]


def _last_saved(folder: Path) -> int:
    return max((file.stat().st_mtime_ns for file in folder.iterdir()), default=0)


def _heirs(folder: Path) -> list[str]:
    return _content(folder / _HEIRS).decode(errors="replace").splitlines()


def _settings(folder: Path) -> bytes:
    return _content(folder / "settings")


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.exists() else b""


def _has_a_game_of(pack: Path, folder: Path) -> bool:
    """A game is loaded only if the language and alphabet are the same."""
    with _looking_at(pack, folder) as player:
        if player.state.problem:
            return False
        game = player.state.game
        was_loaded = bool(game.number or game.guesses)
        return was_loaded and all(player.state.pack.find(word) >= 0 for word in game.answers)


def _add_statistics(pack: Path, released: Path, folder: Path) -> None:
    with _looking_at(pack, released) as earlier, _player(pack, folder) as player:
        state, old = player.draft(), earlier.state.counts
        counts = [now + then for now, then in zip(state.counts, old, strict=True)]
        for hinted in (False, True):
            at = tally(list(range(len(counts))), hinted)  # where each count is
            counts[at.streak] = state.counts[at.streak]
            counts[at.best_streak] = max(state.counts[at.best_streak], old[at.best_streak])
        state.counts, player.state = counts, state
        player.save()
        if player.warnings:
            raise OSError(" ".join(player.warnings))


@contextlib.contextmanager
def _looking_at(pack: Path, folder: Path) -> Iterator[Player]:
    """At a copy, since a player may save."""
    with tempfile.TemporaryDirectory() as drafts, _player(pack, _copy(folder, drafts)) as player:
        yield player


def _player(pack: Path, folder: Path) -> contextlib.closing[Player]:
    """A game that it has to draw for itself is number 0."""
    return contextlib.closing(Player([(name_of(pack), str(pack))], lambda: 0, str(folder)))


def _copy(folder: Path, parent: str) -> Path:
    copy = Path(parent, "state")
    return shutil.copytree(folder, copy, ignore=shutil.ignore_patterns(_HEIRS))

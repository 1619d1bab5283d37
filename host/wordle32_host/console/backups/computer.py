"""A player's belongings in this computer's data folder."""

import dataclasses
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from wordle32_host import resources
from wordle32_host.board.deploy import payload
from wordle32_host.console.backups import renaming, safekeeping
from wordle32_host.console.backups.belongings import STATE_NAME, Belongings, shipped_packs
from wordle32_host.console.backups.inspection import gather, state_for
from wordle32_host.console.local import state_folder
from wordle32_host.console.own_packs import kept_name, kept_packs
from wordle32_host.console.sharing import (
    bring_past_answers,
    drop_other_past_answers,
    holding_the_folder,
)
from wordle32_host.words.packing import write_atomically


@holding_the_folder()
def collect(pack: str | None) -> Belongings:
    """As the console would find it with this `--pack`."""
    folder = state_folder(pack)
    name, own = _with_pack(pack)
    owned = _read(folder, own)
    _mention_other_folders(folder)
    return renaming.for_a_backup(dataclasses.replace(owned, in_use=name or owned.in_use))


@holding_the_folder()
def restore(owned: Belongings, pack: str | None) -> str:
    """Returns the name of the pack in use. Packs that the backup lacks stay."""
    folder = state_folder(pack)
    name, named = _with_pack(pack)
    before = _read(folder, _kept())
    owned = renaming.for_the_computer(owned)
    new_packs = owned.packs | (
        {name: named[name]} if name in named and name not in owned.packs else {}
    )
    packs = shipped_packs() | before.packs | new_packs
    in_use = name or (owned.in_use if owned.in_use in packs else resources.DEFAULT_PACK)
    state = state_for(dataclasses.replace(owned, in_use=in_use), packs)
    safekeeping.keep_before_restoring(renaming.for_a_backup(before), "computer")
    _put_in_place(folder.resolve(), state, new_packs)
    drop_other_past_answers(folder)
    return in_use


def _with_pack(pack: str | None) -> tuple[str | None, dict[str, bytes]]:
    """The name that `--pack` stands for, and the player's own packs with that one."""
    if not pack or pack in resources.shipped_packs():
        return pack or None, _kept()
    if pack in kept_packs() and not Path(pack).is_file():
        return pack, _kept()
    [data] = payload.load_packs([pack]).values()
    name = kept_name(Path(pack))
    return name, _kept() | {name: data}


def _kept() -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in kept_packs().items()}


def _read(folder: Path, own: dict[str, bytes]) -> Belongings:
    bring_past_answers(folder)
    files = sorted(folder.iterdir()) if folder.exists() else []
    state = {file.name: file.read_bytes() for file in files if STATE_NAME.fullmatch(file.name)}
    return gather(state, dict.fromkeys(resources.shipped_packs()) | own)


def _mention_other_folders(folder: Path) -> None:
    usual = state_folder(None)
    others = [name for name in kept_packs() if state_folder(name) not in (folder, usual)]
    notes = [f"games of `--pack {shlex.quote(name)}`" for name in others]
    if folder != usual and usual.exists():
        notes.append("games of `--local`")
    for note in notes:
        print(f"The {note} are kept apart. That option backs them up.", file=sys.stderr)


def _put_in_place(folder: Path, state: dict[str, bytes], packs: dict[str, bytes]) -> None:
    """All is written before anything is replaced, so a full disk changes nothing."""
    folder.mkdir(parents=True, exist_ok=True)
    packs_folder = resources.data_dir() / "packs"
    packs_folder.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=folder.parent, prefix=".restore-") as beside_state,
        tempfile.TemporaryDirectory(dir=packs_folder, prefix=".restore-") as new_packs,
    ):
        new, old = Path(beside_state, "new"), Path(beside_state, "old")
        shutil.copytree(
            folder, new, ignore=lambda _, names: list(filter(STATE_NAME.fullmatch, names))
        )
        for name, data in state.items():
            write_atomically(new / name, data)
        for name, data in packs.items():
            write_atomically(Path(new_packs, name), data)
        kept = kept_packs()
        for name in packs:
            Path(new_packs, name).replace(
                kept.get(name, packs_folder / f"{name}{resources.PACK_SUFFIX}")
            )
        try:
            folder.rename(old)
            new.rename(folder)
        finally:
            if not folder.exists():
                old.rename(folder)

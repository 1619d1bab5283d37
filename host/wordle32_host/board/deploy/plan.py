"""Works out how to get from what a board holds to what it should hold. Touches nothing."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from wordle32_host.board.deploy import layout
from wordle32_host.board.deploy.inventory import Inventory

# littlefs keeps pointers in a file's blocks, and gives a folder two blocks.
_POINTER_BYTES = 32
_FOLDER_BLOCKS = 2
# For the journal, for folders that outgrow their blocks, and for saved games.
_SPARE_BLOCKS = 10

Step = tuple[str, ...]  # the name of a function of `os`, then its arguments


@dataclass(frozen=True)
class Plan:
    leftovers: list[str]  # of an earlier deploy, and of no use to this one
    uploads: dict[str, bytes]  # none of these paths is in use
    steps: list[Step]  # the journal, which puts the uploads to use
    launcher: str  # where the new main.py is until then

    def journal(self) -> bytes:
        return b"".join(layout.to_json(step) + b"\n" for step in self.steps)

    def blocks_needed(self, block_size: int, backup_size: int) -> int:
        sizes = [backup_size, *map(len, self.uploads.values())]
        file_blocks = sum(math.ceil(size / (block_size - _POINTER_BYTES)) for size in sizes)
        folders = _folders_of(self.uploads) | {s[1] for s in self.steps if s[0] == "mkdir"}
        return file_blocks + _FOLDER_BLOCKS * len(folders) + _SPARE_BLOCKS


def make_plan(wanted: Mapping[str, bytes], found: Inventory, unwanted: Iterable[str] = ()) -> Plan:
    digests = {path: layout.digest(data) for path, data in wanted.items()}
    changed = [path for path in wanted if found.digests.get(path) != digests[path]]
    places = {path: _landing_place(path, digests[path], found) for path in changed}
    steps = _tidying_steps(wanted, found)
    # Never a path that a later step fills: the journal may be run again from its start.
    steps += [("remove", path) for path in unwanted if path not in wanted]
    steps += [("rename", place, path) for path, place in places.items() if place != path]
    if steps or layout.INCOMING in found.folders:
        steps.append(("rmdir", layout.INCOMING))
    return Plan(
        leftovers=[p for p in found.files_in(layout.INCOMING) if p not in places.values()],
        uploads={
            place: wanted[path]
            for path, place in places.items()
            if found.digests.get(place) != digests[path]
        },
        steps=steps,
        launcher=places.get(layout.LAUNCHER, layout.LAUNCHER),
    )


def _landing_place(path: str, digest: str, found: Inventory) -> str:
    """Where a changed file is sent. The name lets a second try find what the first one sent."""
    # Renames are slow on real flash, and before the first deploy nothing starts what is in APP.
    first_deploy = layout.MANIFEST not in found.digests and not found.has_our_launcher
    if first_deploy and path.startswith(f"{layout.APP}/") and path != layout.MANIFEST:
        return path
    return f"{layout.INCOMING}/{layout.digest(f'{path} {digest}'.encode())}"


def _tidying_steps(wanted: Mapping[str, bytes], found: Inventory) -> list[Step]:
    """Strays must go: a stale .py, or a folder of the same name, hides a .mpy."""
    needed = _folders_of(wanted) | {layout.STATE}
    strays = [path for path in found.files_in(layout.APP) if path not in wanted]
    stray_folders = [f for f in found.folders - needed if f.startswith(f"{layout.APP}/")]
    return [
        *(("remove", path) for path in strays),
        *(("rmdir", folder) for folder in sorted(stray_folders, reverse=True)),
        *(("mkdir", folder) for folder in sorted(needed - found.folders)),
    ]


def _folders_of(paths: Iterable[str]) -> set[str]:
    return {str(folder) for path in paths for folder in PurePosixPath(path).parents} - {"/"}

"""The backup file: a zip of the player's files, with a manifest. docs/backup.md has the format."""

import hashlib
import io
import json
import re
import zipfile
import zlib
from datetime import datetime
from pathlib import Path
from typing import Any

from wordle32 import __version__
from wordle32_host import resources
from wordle32_host.console.backups.belongings import (
    PACK_NAME,
    STATE_NAME,
    Belongings,
)
from wordle32_host.console.backups.inspection import NewerError, UnsoundError, check
from wordle32_host.errors import CommandError
from wordle32_host.words.packing import write_atomically

FORMAT = 1
MANIFEST = "wordle32-backup.json"
MAX_BYTES = 16 << 20  # of the file, and of what it unpacks to
MAX_FILES = 1000

_PACK_FILE = re.compile(rf"packs/({PACK_NAME.pattern}){re.escape(resources.PACK_SUFFIX)}")
_STATE_FILE = re.compile(rf"state/({STATE_NAME.pattern})")
_TOO_LARGE = f"a backup holds at most {MAX_BYTES >> 20} MiB and {MAX_FILES:,} files"
# zipfile passes on whatever a damaged header leads to.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


def write_backup(path: Path, owned: Belongings) -> None:
    files = {f"state/{name}": data for name, data in owned.state.items()}
    files |= {f"packs/{name}{resources.PACK_SUFFIX}": data for name, data in owned.packs.items()}
    manifest = {
        "format": FORMAT,
        "wordle32": __version__,
        "made": datetime.now().astimezone().isoformat(timespec="seconds"),
        "pack": owned.in_use,
        "files": {name: hashlib.sha256(data).hexdigest() for name, data in files.items()},
    }
    files = {MANIFEST: json.dumps(manifest, indent=2, sort_keys=True).encode() + b"\n"} | files
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    if len(files) > MAX_FILES or max(packed.tell(), sum(map(len, files.values()))) > MAX_BYTES:
        raise CommandError(f"{path} was not written: {_TOO_LARGE}. Remove some packs.")
    write_atomically(path, packed.getvalue())


def read_backup(path: Path) -> Belongings:
    """Only once all of it has been found sound."""
    with path.open("rb") as file:
        packed = file.read(MAX_BYTES + 1)
    try:
        owned = _belongings_in(_unpack(packed))
        check(owned)
    except NewerError as error:
        raise CommandError(
            f"{path} cannot be restored: {error}. Nothing was changed. Upgrade wordle32 first."
        ) from None
    except UnsoundError as error:
        raise CommandError(f"{path} cannot be restored: {error}. Nothing was changed.") from None
    return owned


def _unpack(packed: bytes) -> dict[str, bytes]:
    if len(packed) > MAX_BYTES:
        raise UnsoundError(_TOO_LARGE)
    if not packed.startswith(b"PK"):
        raise UnsoundError("it is not a file that `wordle32 backup` made")
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            # A program that packs the files again adds an entry for each folder.
            members = [each for each in archive.infolist() if not each.filename.endswith("/")]
            if len(members) > MAX_FILES or sum(each.file_size for each in members) > MAX_BYTES:
                raise UnsoundError(_TOO_LARGE)
            files = {member.filename: _read_member(archive, member) for member in members}
    except _ZIP_ERRORS:
        raise UnsoundError("it is damaged, or cut short") from None
    if len(files) < len(members):
        raise UnsoundError("it holds two files of one name")
    return files


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Only for these methods does zipfile unpack no more than it is asked for."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnsoundError("it is damaged, or packed by another method than deflate")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _belongings_in(files: dict[str, bytes]) -> Belongings:
    if MANIFEST not in files:
        raise UnsoundError(f"it has no {MANIFEST}, so it is damaged or is not a wordle32 backup")
    digests, in_use = _read_manifest(files.pop(MANIFEST))
    state, packs = {}, {}
    for name, data in files.items():
        if match := _STATE_FILE.fullmatch(name):
            state[match[1]] = data
        elif match := _PACK_FILE.fullmatch(name):
            packs[match[1]] = data
        else:
            raise UnsoundError(f"it holds {name[:80]!a}, which is not a file of wordle32's")
        if digests.get(name) != hashlib.sha256(data).hexdigest():
            raise UnsoundError(f"{name} is not as it was backed up")
    if missing := sorted(digests.keys() - files.keys()):
        raise UnsoundError(f"{missing[0][:80]!a} is missing from it")
    return Belongings(state, packs, in_use)


def _read_manifest(data: bytes) -> tuple[dict[str, Any], str | None]:
    """Each file's digest, and the pack in use."""
    try:
        manifest = json.loads(data)
        if manifest["format"] > FORMAT:
            raise NewerError(f"its format, {manifest['format']}, is newer than this wordle32's")
        digests, in_use = manifest["files"], manifest["pack"]
        names_a_pack = in_use is None or PACK_NAME.fullmatch(in_use)
        if manifest["format"] == FORMAT and isinstance(digests, dict) and names_a_pack:
            return digests, in_use
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise UnsoundError(f"its {MANIFEST} is damaged")

"""The player's own packs: what each is called here, and the copies in the data folder."""

import os
import zlib
from pathlib import Path

from wordle32_host.resources import PACK_SUFFIX, data_dir, shipped_packs

_LONGEST_NAME_BYTES = 100  # it becomes part of other files' names


def name_of(path: Path) -> str:
    """Its file's stem, as one line of text. A byte that cannot be shown is written as in a URL."""
    stem = os.fsencode(path.stem)
    name = "".join(
        letter if letter.isprintable() else "".join(f"%{byte:02X}" for byte in os.fsencode(letter))
        for letter in stem.decode(errors="surrogateescape")
    )
    if len(name.encode()) > _LONGEST_NAME_BYTES:
        return f"{name[:20]}-{zlib.crc32(stem):08x}"
    return name


def kept_name(path: Path) -> str:
    """What it is called beside the shipped packs, which it must not hide."""
    name = name_of(path)
    return f"own-{name}" if name.lower() in shipped_packs() else name


def kept_packs() -> dict[str, Path]:
    """Those that were played from a file or restored from a backup, by name."""
    paths = sorted(data_dir().glob(f"packs/*{PACK_SUFFIX}"))
    return {kept_name(path): path for path in paths if path.is_file()}


def keep_copy(path: Path) -> None:
    """It replaces an earlier pack of that name, as on a board."""
    name, data = kept_name(path), path.read_bytes()
    copy = kept_packs().get(name, data_dir() / "packs" / f"{name}{PACK_SUFFIX}")
    if not copy.exists() or copy.read_bytes() != data:
        copy.parent.mkdir(exist_ok=True)
        draft = copy.with_suffix(".new")
        draft.write_bytes(data)
        draft.replace(copy)

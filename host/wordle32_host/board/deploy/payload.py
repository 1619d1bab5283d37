"""The files that a deploy should leave on a board."""

import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from wordle32 import __version__
from wordle32.errors import PackError
from wordle32.meanings import is_english
from wordle32.pack import Pack, open_pack
from wordle32_host import resources
from wordle32_host.board.deploy import layout
from wordle32_host.board.deploy.build import Target, build_code, launcher_source
from wordle32_host.board.deploy.names import NAMES_FILE, names_file
from wordle32_host.board.fonts import font_files
from wordle32_host.board.profiles import Profile
from wordle32_host.errors import CommandError, UsageError

MAX_PACK_NAME = 16


def load_packs(names_or_files: Sequence[str]) -> dict[str, bytes]:
    """Check the packs as the board will, and name them. With none given, the shipped ones."""
    packs: dict[str, bytes] = {}
    for name_or_file in names_or_files or resources.shipped_packs():
        path = resources.pack_path(name_or_file)
        try:
            open_pack(str(path)).close()
        except PackError as error:
            raise CommandError(f"{path}: {error}") from None
        name, data = pack_name(path), path.read_bytes()
        if packs.setdefault(name, data) != data:
            raise UsageError(f"Two packs would be called {name} on the board. Rename {path}.")
    return packs


def pack_name(path: Path) -> str:
    """A name that can be typed after /lang, and that littlefs and FAT store alike."""
    unaccented = unicodedata.normalize("NFKD", path.stem).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9_]+", unaccented.lower())
    return "-".join(words)[:MAX_PACK_NAME].rstrip("-") or "pack"


def board_files(
    target: Target, packs: Mapping[str, bytes], profile: Profile | None = None
) -> dict[str, bytes]:
    """Every file by its absolute path, in the order in which they are put to use."""
    app = build_code(target, profile)
    app[NAMES_FILE] = names_file(app)
    app |= {f"packs/{name}{resources.PACK_SUFFIX}": data for name, data in packs.items()}
    opened = [Pack(io.BytesIO(data)) for data in packs.values()]
    if any(map(is_english, opened)):
        meanings = resources.meanings_path()
        app[meanings.name] = meanings.read_bytes()
    config: dict[str, object] = {"packs": list(packs)}
    if profile:
        config["board"] = profile
        letters = "".join(pack.alphabet.letters for pack in opened)
        app |= font_files(profile, letters)
    app["config.json"] = layout.to_json(config)
    return with_manifest(app, launcher_source(), target)


def with_manifest(app: Mapping[str, bytes], launcher: bytes, target: Target) -> dict[str, bytes]:
    """The launcher follows what it launches, and the manifest is last.

    Until the launcher has been replaced, it is the old manifest that shows it to be ours.
    """
    digests = {path: layout.digest(data) for path, data in app.items()}
    manifest = layout.Manifest(__version__, target.mpy, layout.digest(launcher), digests)
    files = {f"{layout.APP}/{path}": data for path, data in app.items()}
    files[layout.SIGNPOST] = layout.SIGNPOST_TEXT
    return files | {layout.LAUNCHER: launcher, layout.MANIFEST: manifest.to_bytes()}

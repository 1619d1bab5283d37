"""Where things are: the firmware and packs that we ship, and the user's own folders."""

import os
from pathlib import Path

import platformdirs

from wordle32.meanings import FILE_NAME as MEANINGS_FILE
from wordle32_host.errors import CommandError

DEFAULT_PACK = "en"
PACK_SUFFIX = ".w32"
HOME_VARIABLE = "WORDLE32_HOME"

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries copies of the checkout's firmware/ and wordlists/ under data/.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data" / "firmware").is_dir() else _PACKAGE.parents[1]


def firmware_dir() -> Path:
    """The folder that holds main.py, wordle32/ and lib/."""
    return _ROOT / "firmware"


def shipped_packs() -> dict[str, Path]:
    """The shipped packs by name, the default first."""
    paths = (_ROOT / "wordlists").glob(f"*{PACK_SUFFIX}")
    return {p.stem: p for p in sorted(paths, key=lambda p: (p.stem != DEFAULT_PACK, p.stem))}


def meanings_path() -> Path:
    """The meanings of English words."""
    return _ROOT / "wordlists" / MEANINGS_FILE


def pack_path(name_or_file: str | Path) -> Path:
    """What `--pack` means: a shipped name, or else a file."""
    shipped = shipped_packs()
    path = shipped.get(str(name_or_file), Path(name_or_file))
    if not path.is_file():
        raise CommandError(
            f"There is no pack file {name_or_file}. Name a file made by `wordle32 pack`, "
            f"or one of: {', '.join(shipped)}."
        )
    return path


def data_dir() -> Path:
    """For what the user would miss: saved games and remembered boards. It may not exist yet."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home) if home else platformdirs.user_data_path("wordle32", appauthor=False)


def cache_dir() -> Path:
    """For what can be fetched or built again. It may not exist yet."""
    if os.environ.get(HOME_VARIABLE):
        return data_dir() / "cache"
    return platformdirs.user_cache_path("wordle32", appauthor=False)

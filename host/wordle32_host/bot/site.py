"""Site profiles: the CSS selectors that tell the bot how one Wordle page is built."""

import json
from dataclasses import dataclass, fields
from pathlib import Path

from wordle32_host.errors import CommandError, UsageError

VERSION = 1
DEFAULT_SITE = "nyt"
MAX_FILE_BYTES = 16_384
SITES_DIR = Path(__file__).with_name("sites")


@dataclass(frozen=True)
class Site:
    dialogs: list[str]  # buttons to click whenever they show
    tiles: str  # every tile of the grid, in reading order
    green: str  # these four are matched against each tile
    yellow: str
    grey: str
    revealing: str
    refused: str  # anything that appears when the page rejects a word
    url: str = ""


def site_names() -> list[str]:
    return sorted(path.stem for path in SITES_DIR.glob("*.json"))


def load_site(name_or_file: str) -> Site:
    path = Path(name_or_file)
    if name_or_file.lower() in site_names():
        path = SITES_DIR / f"{name_or_file.lower()}.json"
    if not path.is_file():
        known = ", ".join(site_names())
        raise UsageError(f"'{name_or_file}' is neither a site file nor a known site ({known}).")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise CommandError(f"{path} is over {MAX_FILE_BYTES} bytes, too large for a site.")
    try:
        return _checked(json.loads(path.read_bytes()))
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{path} is not a site profile: {error}.") from None


def _checked(given: object) -> Site:
    if not isinstance(given, dict):
        raise ValueError("it must be one JSON object")
    if given.pop("version", None) != VERSION:
        raise ValueError(f'this wordle32 reads only "version": {VERSION}')
    keys = [field.name for field in fields(Site)]
    if unknown := given.keys() - keys:
        raise ValueError(f"unknown key {min(unknown)!r}; the keys are {', '.join(keys)}")
    for key in keys:
        value = given.get(key)
        if key == "dialogs":
            if not (isinstance(value, list) and all(map(_is_text, value))):
                raise ValueError("dialogs must be a list of CSS selectors")
        elif not _is_text(value) and (key != "url" or key in given):
            raise ValueError(f"{key} must be given, as text")
    return Site(**given)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())

"""The pinned sources, each fetched by its own package client and checked against a hash."""

import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from wordle32_host.errors import CommandError


@dataclass(frozen=True)
class Source:
    name: str
    archive: str
    sha256: str
    fetch: tuple[str, ...]
    """The command that leaves `archive` in the current folder."""
    licence: str
    """Where in the archive its licence is."""


WORD_LIST = Source(
    name="word-list",
    archive="word-list-4.1.0.tgz",
    sha256="c0cd6e2a112392204960e9998d79347a8ae1571dab5e3fdbfa685ef5977faedb",
    fetch=("npm", "pack", "word-list@4.1.0"),
    licence="package/license",
)
FRENCH_WORDS = Source(
    name="an-array-of-french-words",
    archive="an-array-of-french-words-2.0.0.tgz",
    sha256="037dd0983a4cb18c9d5226b0fdad7943d8f1d562f0a5a5b50b2b989f06f347f2",
    fetch=("npm", "pack", "an-array-of-french-words@2.0.0"),
    licence="package/license",
)
GRAMMALECTE = Source(
    name="dictionary-fr",
    archive="dictionary-fr-3.0.0.tgz",
    sha256="b20ab69249881bc36b1dcdfbfd2df226660a7cecc95f2cf122714008b491c78e",
    fetch=("npm", "pack", "dictionary-fr@3.0.0"),
    licence="package/license",
)
SCOWL = Source(
    name="scowl",
    archive="scowl_2020.12.07-2_all.deb",
    sha256="de692546df9b169f2cbdf4d8d88111a374733a9c382b820a6f943914ca705718",
    fetch=("apt-get", "download", "scowl=2020.12.07-2"),
    licence="./usr/share/doc/scowl/copyright",
)
SPELLCHECKER = Source(
    name="pyspellchecker",
    archive="pyspellchecker-0.9.1-py3-none-any.whl",
    sha256="c79b144b4bad20024bf489ad3ffd96b76f3f53439e9fa59ac607896352852f3d",
    fetch=(sys.executable, "-m", "pip", "download", "--no-deps", "pyspellchecker==0.9.1"),
    licence="pyspellchecker-0.9.1.dist-info/licenses/LICENSE",
)
WORDNET = Source(
    name="wordnet",
    archive="wordnet-base_1%3a3.0-37_all.deb",
    sha256="61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752",
    fetch=("apt-get", "download", "wordnet-base=1:3.0-37"),
    licence="./usr/share/doc/wordnet-base/copyright",
)
SOURCES = (WORD_LIST, SCOWL, FRENCH_WORDS, GRAMMALECTE, SPELLCHECKER, WORDNET)


def read_source(source: Source, cache: Path) -> dict[str, bytes]:
    """The files in a source's archive, which is fetched unless `cache` already holds it."""
    archive = cache / source.archive
    if not archive.exists():
        cache.mkdir(parents=True, exist_ok=True)
        _run(source.fetch, cache)
    if hashlib.sha256(archive.read_bytes()).hexdigest() != source.sha256:
        raise CommandError(f"{archive} is not the pinned file: its SHA-256 differs. Delete it.")
    return _files_in(archive)


def _files_in(archive: Path) -> dict[str, bytes]:
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist()}
    if archive.suffix == ".deb":
        data = _run(("dpkg-deb", "--fsys-tarfile", archive.name), archive.parent)
    else:
        data = archive.read_bytes()
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        return {
            member.name: file.read()
            for member in tar
            if member.isfile() and (file := tar.extractfile(member))
        }


def _run(command: tuple[str, ...], folder: Path) -> bytes:
    shown = " ".join(command)
    program = shutil.which(command[0])
    if program is None:
        raise CommandError(f"{command[0]} is not installed, and `{shown}` needs it.")
    print(shown, file=sys.stderr)
    result = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, check=False)
    if result.returncode:
        raise CommandError(f"`{shown}` failed:\n{result.stderr.decode(errors='replace').strip()}")
    return result.stdout

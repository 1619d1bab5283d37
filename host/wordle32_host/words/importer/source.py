"""Gets a list's text from a file, standard input or a URL, whatever its encoding."""

import codecs
import gzip
import http.client
import io
import re
import sys
import urllib.parse
import urllib.request
import zlib
from pathlib import Path
from string import punctuation
from typing import IO

from tqdm import tqdm

from wordle32 import __version__
from wordle32_host.errors import UsageError

from .model import ListError, Report

MAX_INPUT_BYTES = 64 * 1024 * 1024
STANDARD_INPUT = "-"
TIMEOUT_SECONDS = 30
CHUNK_BYTES = 1024 * 1024

_GZIP_MAGIC = b"\x1f\x8b"
_TAR_MAGIC, _TAR_MAGIC_OFFSET = b"ustar", 257
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a workbook. Unzip it, or save it as CSV",
    b"\xd0\xcf\x11\xe0": "an Office document. Save it as CSV or as plain text",
    b"%PDF-": "a PDF. Save it as plain text",
    b"{\\rtf": "rich text. Save it as plain text",
    b"\xfd7zXZ\x00": "compressed with xz. Uncompress it first",
    b"BZh9": "compressed with bzip2. Uncompress it first",
}
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# Byte-order marks of joined files, zero-width spaces, direction marks, soft hyphens, the
# end-of-file mark of DOS, and terminal colours.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]|\x1b\\[[0-9;]{0,20}m")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ufffd]")
# Where Mac Roman and the code pages of DOS keep é, à and ç, Windows-1252 has rare signs or nothing.
_OLDER_LETTER = re.compile(b"[\x81-\x83\x86-\x8b\x8d-\x90]")
_WESTERN_LETTER = re.compile(b"[\xc0-\xff]")
_SAMPLE_LENGTH = 4096


def read_text(source: str, encoding: str | None, report: Report) -> str:
    """The text with plain line ends, and without characters that nobody can see."""
    data = _read_bytes(source)
    if data.startswith(_GZIP_MAGIC):
        data = _unzip(data)
    for magic, what in _NOT_TEXT.items():
        if data.startswith(magic):
            raise ListError(f"it is {what}.")
    if data.startswith(_TAR_MAGIC, _TAR_MAGIC_OFFSET) and b"\0" in data[:_TAR_MAGIC_OFFSET]:
        raise ListError("it is a tar archive. Unpack it first.")
    text = _decode(data, encoding) if encoding else _guess_and_decode(data, report)
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    sample = text[:_SAMPLE_LENGTH]
    if len(_CONTROL.findall(sample)) > len(sample) / 20 + 1:
        raise ListError("it is not text. If it is, name its encoding with --encoding.")
    # Fixed-width exports pad their fields with zero bytes.
    return text.replace("\0", "")


def _read_bytes(source: str) -> bytes:
    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise ListError("it is closed.")
        return _read_within_limit(sys.stdin.buffer)
    if re.match("https?://", source, re.IGNORECASE):
        return _download(source)
    try:
        with Path(source).open("rb") as file:
            return _read_within_limit(file)
    except OSError as error:
        raise ListError(f"{error.strerror}.") from None


def _download(url: str) -> bytes:
    try:
        # An address that is typed or pasted may have spaces and accents in its path.
        parts = urllib.parse.urlsplit(url)
        url = parts._replace(path=urllib.parse.quote(parts.path, safe=punctuation)).geturl()
        request = urllib.request.Request(url, headers={"User-Agent": f"wordle32/{__version__}"})
        with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            promised = response.length or 0
            _check_size(promised)
            data = _read_within_limit(response)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise ListError(f"the download failed: {error}.") from None
    if len(data) < promised:
        raise ListError(f"the download stopped after {len(data):,} of {promised:,} bytes.")
    return data


def _unzip(data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            return _read_within_limit(file)
    except (OSError, EOFError, zlib.error) as error:
        raise ListError(f"its gzip data is damaged: {error}.") from None


def _read_within_limit(file: IO[bytes] | gzip.GzipFile) -> bytes:
    data = bytearray()
    with tqdm(desc="Loading", unit="B", unit_scale=True, delay=1, leave=False, disable=None) as bar:
        while chunk := file.read(CHUNK_BYTES):
            data += chunk
            _check_size(len(data))
            bar.update(len(chunk))
    return bytes(data)


def _check_size(size: int) -> None:
    if size > MAX_INPUT_BYTES:
        raise ListError(f"it holds more than the limit of {MAX_INPUT_BYTES >> 20} MB.")


def _decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise UsageError(f"--encoding: there is no text encoding called {encoding!r}.") from None
    except UnicodeError as error:
        raise ListError(f"it is not all {encoding} ({error}). Check --encoding.") from None


def _guess_and_decode(data: bytes, report: Report) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return _decode(data, encoding)
    if encoding := _unmarked_utf16(data[:_SAMPLE_LENGTH]):
        return _decode(data, encoding)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _decode_western(data, report)


def _unmarked_utf16(sample: bytes) -> str:
    """In UTF-16, every space, line end and Latin letter has a zero byte on the same side."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) < max(len(sample) / 20, 10 * min(even, odd), 2):
        return ""
    return "utf-16-be" if even > odd else "utf-16-le"


def _decode_western(data: bytes, report: Report) -> str:
    """Windows-1252, but line by line, as a list may be joined from files of both encodings."""
    decoded = io.StringIO()
    for line in io.BytesIO(data):
        try:
            decoded.write(line.decode())
        except UnicodeDecodeError:
            decoded.write(line.decode("cp1252", errors="replace"))
    text = decoded.getvalue()
    # Another alphabet's code page comes out as nothing but accented letters.
    letters = [character for character in text[:_SAMPLE_LENGTH] if character.isalpha()]
    if sum(not letter.isascii() for letter in letters) > len(letters) / 2:
        raise ListError("it is neither UTF-8 nor Western text. Name its encoding with --encoding.")
    if _OLDER_LETTER.subn(b"", data)[1] > _WESTERN_LETTER.subn(b"", data)[1]:
        raise ListError(
            "it is neither UTF-8 nor Windows-1252. Name its encoding with --encoding: "
            "mac-roman for a Macintosh CSV, cp850 for an MS-DOS one."
        )
    report.notes.append("not UTF-8, so read as Windows-1252 (--encoding names another)")
    return text

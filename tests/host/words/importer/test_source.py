import gzip
import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import islice, product
from string import ascii_lowercase

import pytest

from support.importing import Imported
from wordle32_host.errors import UsageError
from wordle32_host.words.importer import ListError, import_wordlist

LIMIT = 64 * 1024 * 1024
LIST = b"about\ncrane\n"
# For each path: the status, the length that the server claims, and the body.
PAGES = {
    "/list.txt": (200, len(LIST), LIST),
    "/list.txt.gz": (200, None, gzip.compress(LIST, mtime=0)),
    "/mots%20fran%C3%A7ais.txt": (200, len(LIST), LIST),
    "/missing": (404, 0, b""),
    "/cut": (200, 100, LIST),
    "/huge": (200, LIMIT + 1, LIST),
}


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        status, length, body = PAGES[self.path]
        self.send_response(status)
        if length is not None:
            self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Pages) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("path", ["/list.txt", "/list.txt.gz", "/mots français.txt"])
def test_a_url_is_read_like_a_file(site, path):
    assert import_wordlist(site + path) == Imported(LIST).wordlist


@pytest.mark.parametrize(
    ("path", "cause"),
    [("/missing", "404"), ("/cut", "stopped after 12 of 100 bytes"), ("/huge", "64 MB")],
)
def test_a_bad_download_is_refused(site, path, cause):
    with pytest.raises(ListError, match=cause):
        import_wordlist(site + path)


def test_more_than_64_mb_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(LIMIT + 1)
    with pytest.raises(ListError, match="64 MB"):
        import_wordlist(tmp_path / "huge.txt")


def test_the_limit_holds_after_unzipping_too():
    with pytest.raises(ListError, match="64 MB"):
        Imported(gzip.compress(b"crane\n" * (1 << 20)) * 1000)


def test_65535_words_fit_and_one_more_does_not():
    words = ["".join(letters) for letters in islice(product(ascii_lowercase, repeat=5), 65536)]
    assert len(Imported("\n".join(words[1:])).words) == 65535
    with pytest.raises(ListError, match="more than 65,535"):
        Imported("\n".join(words))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(LIST, mtime=0)[:-6], "gzip data is damaged"),
        (b"PK\x03\x04about crane", "save it as CSV"),
        (bytes(range(128)) * 4, "not text"),
        (LIST.decode().encode("utf-16")[:-1], "not all utf-16"),
    ],
)
def test_what_is_not_text_is_named(content, cause):
    with pytest.raises(ListError, match=cause):
        Imported(content)


def test_another_alphabets_code_page_must_be_named():
    content = "слово\nкнига\n".encode("cp1251")
    with pytest.raises(ListError, match="--encoding"):
        Imported(content)
    assert Imported(content, encoding="cp1251").words == ["книга", "слово"]
    with pytest.raises(UsageError, match="no text encoding called 'klingon'"):
        Imported(content, encoding="klingon")


def test_a_tar_archive_is_named():
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        tar.addfile(tarfile.TarInfo("list.txt"))
    with pytest.raises(ListError, match="tar archive"):
        Imported(archive.getvalue())


def test_a_closed_standard_input_is_named(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(ListError, match="standard input: it is closed"):
        import_wordlist("-")

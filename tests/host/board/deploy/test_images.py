import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from support.rom_loader import make_image, make_program
from wordle32_host.board.deploy import images
from wordle32_host.errors import CommandError

C3 = images.CHIPS["ESP32-C3"]
C3_IMAGE = make_image("ESP32-C3")


@pytest.fixture
def server(monkeypatch):
    """Stands in for micropython.org: set `.reply`, and read `.requests`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            self.send_response(200 if server.reply else 404)
            self.end_headers()
            self.wfile.write(server.reply)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.reply, server.requests = C3_IMAGE, []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv(images.URL_VARIABLE, f"http://127.0.0.1:{server.server_port}/firmware/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def test_image_names_are_the_official_ones():
    assert [chip.image_name.partition("-")[0] for chip in images.CHIPS.values()] == [
        "ESP32_GENERIC",
        *(f"ESP32_GENERIC_{chip}" for chip in ("S2", "S3", "C3", "C6", "C5")),
    ]


def test_an_image_is_downloaded_once(server):
    assert images.official_image(C3).read_bytes() == C3_IMAGE
    assert images.official_image(C3).read_bytes() == C3_IMAGE
    assert server.requests == ["/firmware/ESP32_GENERIC_C3-20260824-v1.29.0.bin"]


def test_a_damaged_cache_is_downloaded_again(server):
    images.official_image(C3).write_bytes(C3_IMAGE[:-100])
    assert images.official_image(C3).read_bytes() == C3_IMAGE


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (b"", "Not Found"),
        (b"<html>Please log in to this hotel's network</html>", "is not an ESP32 image"),
        (C3_IMAGE[:70_000], "is cut short"),
        (make_image("ESP32-C6"), "is for the ESP32-C6"),
    ],
    ids=["missing", "portal", "cut", "other-chip"],
)
def test_a_bad_download_is_refused_and_not_kept(server, home, reply, cause):
    server.reply = reply
    with pytest.raises(CommandError, match=cause):
        images.official_image(C3)
    assert not list(home.rglob("*.bin"))


def test_with_no_network_it_says_what_to_fetch(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        folder = f"http://127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv(images.URL_VARIABLE, folder)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        with pytest.raises(CommandError) as failure:
            images.official_image(C3)
    cause, advice = str(failure.value).splitlines()
    assert "refused" in cause
    assert f"{folder}/{C3.image_name}" in advice
    assert "--micropython" in advice


@pytest.mark.parametrize("name", images.CHIPS)
def test_an_image_names_its_chip(tmp_path, name):
    (tmp_path / "image.bin").write_bytes(make_image(name))
    assert images.chip_of_file(tmp_path / "image.bin").name == name


def test_esptool_agrees_with_the_images_of_these_tests(tmp_path):
    (tmp_path / "app.bin").write_bytes(C3_IMAGE[0x10000:])
    command = [sys.executable, "-m", "esptool", "image-info", tmp_path / "app.bin"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "ESP32-C3" in report
    assert report.count("(valid)") == 2  # the checksum and the hash


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not an ESP32 image"),
        (b"UF2\nWQ]\x9e" + bytes(504), "is not an ESP32 image"),
        (make_program("ESP32-C3", bytes(100_000)), "only part of an image"),
        (C3_IMAGE[:100], "is cut short"),
        (C3_IMAGE[:0x9000], "is cut short"),
        (C3_IMAGE[:-1], "is cut short"),
        (C3_IMAGE[:-500] + b"?" + C3_IMAGE[-499:], "is damaged"),
        (make_image("ESP32-H2"), "is for none of ESP32, "),
    ],
    ids=["empty", "uf2", "app-bin", "cut-early", "cut-midway", "cut-late", "flipped", "h2"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "image.bin").write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        images.chip_of_file(tmp_path / "image.bin")

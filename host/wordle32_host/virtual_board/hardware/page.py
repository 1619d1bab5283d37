"""Serves a board's screen and controls to a browser on this computer."""

from __future__ import annotations

import io
import json
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

from wordle32_host.errors import CommandError

from .inputs import KEY_ROWS
from .labels import KEYS, button_uses
from .rig import Hardware

LOOPBACK = "127.0.0.1"
LARGEST_INPUT_BYTES = 200
# However quick a click is, the firmware gets this long to see each half of it.
SHORTEST_CONTACT_MS = 50
CONTACT_TIMEOUT_SECONDS = 2.0

_STATIC = Path(__file__).with_name("static")
_FILES = {
    "/": ("index.html", "text/html; charset=utf-8"),
    "/board.css": ("board.css", "text/css"),
    "/board.js": ("board.js", "text/javascript"),
}


class Status(NamedTuple):
    state: str
    why: str = ""
    command: str = ""  # that would put it right


RUNNING = Status("Running")


@contextmanager
def serve_page(
    hardware: Hardware, port: int = 0, status: Callable[[], Status] = lambda: RUNNING
) -> Iterator[str]:
    """Serve the page while the block runs, and give its address. Port 0 is any free one."""
    try:
        server = _Server(hardware, port, status)
    except OSError as error:
        raise CommandError(f"Cannot serve the page on port {port}: {error.strerror}.") from None
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}/"
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    def __init__(self, hardware: Hardware, port: int, status: Callable[[], Status]) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.hardware, self.status = hardware, status
        self.one_input = threading.Lock()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # which only means a closed tab
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        if not self._is_from_our_page():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path in _FILES:
            name, kind = _FILES[self.path]
            self._send((_STATIC / name).read_bytes(), kind)
        elif self.path == "/board.json":
            self._send(json.dumps(_describe(self.server.hardware)).encode(), "application/json")
        elif self.path == "/status.json":
            self._send(json.dumps(self.server.status()._asdict()).encode(), "application/json")
        elif self.path == "/screen.png":
            self._send_screen()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        if not self._is_from_our_page():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path != "/input":
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            try:
                self._apply(*self._read_input())
            except (TypeError, ValueError) as error:
                self.send_error(HTTPStatus.BAD_REQUEST, explain=str(error))
            else:
                self._send(b"", "text/plain")

    def _is_from_our_page(self) -> bool:
        """Other sites open in the same browser can reach loopback too, but must name themselves."""
        host = self.headers["Host"] or ""
        is_local = host.partition(":")[0] in (LOOPBACK, "localhost")
        return is_local and self.headers["Origin"] in (None, f"http://{host}")

    def _read_input(self) -> Any:
        size = int(self.headers["Content-Length"])
        if not 0 < size <= LARGEST_INPUT_BYTES:
            raise ValueError(f"an input is at most {LARGEST_INPUT_BYTES} bytes")
        return json.loads(self.rfile.read(size))

    def _apply(self, action: str, *arguments: object) -> None:
        hardware = self.server.hardware
        actions: dict[str, Callable[..., None]] = {
            "hold": hardware.hold,
            "release": hardware.release,
            "touch_down": hardware.touch_down,
            "touch_up": hardware.touch_up,
            "key_down": hardware.key_down,
            "key_up": hardware.key_up,
        }
        if action not in actions:
            raise ValueError("unknown action")
        with self.server.one_input:
            actions[action](*arguments)
            with suppress(TimeoutError):  # A board that runs no game is never seen to idle.
                hardware.advance(SHORTEST_CONTACT_MS, CONTACT_TIMEOUT_SECONDS)

    def _send_screen(self) -> None:
        screen = self.server.hardware.screenshot()
        tag = f'"{zlib.crc32(screen.tobytes()):08x}"'
        if self.headers["If-None-Match"] == tag:
            self.send_response(HTTPStatus.NOT_MODIFIED)
            self.end_headers()
            return
        png = io.BytesIO()
        screen.save(png, "PNG", compress_level=1)
        self._send(png.getvalue(), "image/png", ETag=tag)

    def _send(self, body: bytes, kind: str, **headers: str) -> None:
        self.send_response(HTTPStatus.OK)
        headers |= {"Content-Type": kind, "Content-Length": str(len(body))}
        for name, value in (headers | {"Cache-Control": "no-store"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """The page asks many times a second, which would flood the terminal."""


def _describe(hardware: Hardware) -> dict[str, object]:
    wiring, uses = hardware.wiring, button_uses(hardware.profile)
    return {
        "name": hardware.name,
        "controller": wiring.panel.controller.__name__.upper(),
        "size": hardware.size,
        "buttons": [{"gpio": gpio, "uses": uses.get(gpio, ())} for gpio in wiring.buttons],
        "touch": wiring.touch is not None,
        "keys": KEY_ROWS if wiring.keyboard else [],
        "key_uses": KEYS,
    }

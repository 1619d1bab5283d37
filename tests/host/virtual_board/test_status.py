"""Why the page's screen is dark, with the real game on the board."""

import pytest

from support.deployed import deployed_board, deployed_image
from support.serial_client import connect, expect, wait_until
from wordle32_host.virtual_board.hardware import Hardware, rig
from wordle32_host.virtual_board.status import Watch


@pytest.mark.parametrize(
    ("deployed_for", "state", "why"),
    [
        (None, "No display", "serial play only"),
        ("cardputer", "Another board's image", "M5Stack Cardputer"),
        ("cyd-2usb", "Another board's image", "Cheap Yellow Display"),
    ],
)
def test_an_image_for_other_hardware_is_named(tmp_path, deployed_for, state, why):
    image = deployed_image(tmp_path / "flash.img", board=deployed_for)
    status = Watch(Hardware("cyd"), image, "my port", "cyd").status()
    assert status.state == state
    assert why in status.why
    assert status.command == "wordle32 flash --port 'my port' --board cyd"


@pytest.mark.parametrize("content", [None, b"", b"\xff" * 8192, b"littlefs" * 1024])
def test_an_image_with_no_files_has_no_game(tmp_path, content):
    if content is not None:
        (tmp_path / "flash.img").write_bytes(content)
    assert Watch(Hardware("cyd"), tmp_path / "flash.img", "p", "cyd").status().state == "No game"


@pytest.mark.parametrize("name", ["oled", "t-display"])
def test_a_screen_sleeps_and_wakes_and_a_game_stops(virtual_board, tmp_path, monkeypatch, name):
    hardware = Hardware(name)
    board = deployed_board(virtual_board, tmp_path, board=name, hardware=hardware)
    watch = Watch(hardware, board.image, board.port, name)
    monkeypatch.setattr(rig, "LONGEST_SILENCE_SECONDS", 600)  # however busy this computer is
    hardware.settle()
    assert watch.status().state == "Running"
    hardware.skip(61_000)
    assert watch.status().why.endswith("after 60 s with no input. Press a button to wake it.")
    hardware.press(0)
    assert watch.status().state == "Running"
    with connect(board) as port:
        port.write(b"\x03")
        expect(port, b">>> ")
    monkeypatch.setattr(rig, "LONGEST_SILENCE_SECONDS", 0.1)
    wait_until(lambda: watch.status().state == "Game stopped")

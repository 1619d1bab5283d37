"""Boards with no usable MicroPython, with the real esptool against a stand-in ROM loader."""

import io
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.deployed import deployed_files
from support.flash_image import write_image
from support.owner import ask, boot_py_claiming, files_on, wordle32
from support.rom_loader import RomLoader, make_image
from wordle32_host.board import ports
from wordle32_host.board.deploy import images, provision, raw_repl, rom_loader
from wordle32_host.errors import CommandError

FLASH_SCRIPT = Path(__file__).parents[2] / "tools" / "flash.py"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in needs a pty")


@pytest.fixture(autouse=True)
def no_internet(monkeypatch, tmp_path):
    monkeypatch.setenv(images.URL_VARIABLE, (tmp_path / "nowhere").as_uri())


@pytest.fixture
def chip(tmp_path, monkeypatch):
    """Starts a stand-in. It answers at once or never, so the waits for real boards are cut."""
    monkeypatch.setattr(raw_repl, "WAKE_SECONDS", 0.01)
    monkeypatch.setattr(provision, "RESET_SECONDS", 0)
    with ExitStack() as stack:
        yield lambda name, **options: stack.enter_context(
            RomLoader(tmp_path / "port", name, **options)
        )


@pytest.fixture
def image_file(tmp_path):
    def write(name):
        path = tmp_path / f"{name} image.bin"
        path.write_bytes(make_image(name))
        return path

    return write


def test_one_command_takes_a_board_from_its_box_to_a_game(chip, virtual_board, home):
    after_first_boot = virtual_board()
    loader = chip("ESP32", next_port=after_first_boot.port, chatter=b"invalid header: 0xffffffff\n")
    cached = home / "cache" / "micropython" / images.CHIPS["ESP32"].image_name
    cached.parent.mkdir(parents=True)
    cached.write_bytes(make_image("ESP32"))
    command = [sys.executable, FLASH_SCRIPT, "--port", loader.port]
    done = subprocess.run(command, input="y\n", capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert "invalid header" in done.stderr
    assert "Erase the ESP32" in done.stderr
    assert "to the ESP32 at 0x1000" in done.stdout
    assert ask(after_first_boot, "/play 1", "crane")[1]["turn"] == 1
    # Another process built these, so this also shows that a build is repeatable.
    assert files_on(after_first_boot) == deployed_files()


@pytest.mark.parametrize(
    ("name", "offset"),
    [
        ("ESP32", 0x1000),
        ("ESP32-S2", 0x1000),
        ("ESP32-S3", 0),
        ("ESP32-C3", 0),
        ("ESP32-C6", 0),
        ("ESP32-C5", 0x2000),
    ],
)
def test_each_chip_is_erased_and_written_at_its_offset(chip, image_file, name, offset):
    loader = chip(name)
    provision.install_micropython(loader.port, "it stays silent", image_file(name), yes=True)
    expected = (b"\xff" * offset + make_image(name)).ljust(len(loader.flash), b"\xff")
    written_as_expected = loader.flash == expected  # too long for pytest to show
    assert written_as_expected


def test_a_board_on_native_usb_is_followed_to_its_new_port(chip, image_file, monkeypatch, tmp_path):
    loader = chip("ESP32-S3")
    bystander = ports.Port(str(tmp_path / "other"), "303a:4001:11", "Espressif USB", likely=True)
    returned = ports.Port(str(tmp_path / "new"), "303a:4001:22", "Espressif USB", likely=True)
    plugged_in = [bystander]

    def reset(*_):
        Path(loader.port).rename(returned.device)
        plugged_in.append(returned)

    monkeypatch.setattr(ports, "usb_ports", lambda: plugged_in)
    monkeypatch.setattr(rom_loader, "erase_and_write", reset)
    device = provision.install_micropython(loader.port, "", image_file("ESP32-S3"), yes=True)
    assert device == returned.device


def test_a_bridge_that_cannot_go_fast_is_written_slowly(chip, image_file):
    loader = chip("ESP32-C3", fastest_baud=115200)
    rom_loader.erase_and_write(loader.port, images.CHIPS["ESP32-C3"], image_file("ESP32-C3"))
    assert loader.flash.startswith(make_image("ESP32-C3"))


def test_a_failed_write_gives_esptools_reason(chip, image_file):
    loader = chip("ESP32-C6")
    with pytest.raises(CommandError, match="write MicroPython: This chip is ESP32-C6"):
        rom_loader.erase_and_write(loader.port, images.CHIPS["ESP32-C3"], image_file("ESP32-C3"))


def test_nothing_is_erased_without_a_yes(chip, image_file, monkeypatch):
    loader = chip("ESP32", chatter=b"Temperature: 21.5 C\r\n")
    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    outcome = wordle32("flash", loader, "--micropython", image_file("ESP32"))
    assert outcome.status == 1
    assert "says 'Temperature: 21.5 C'" in outcome.err
    assert "--yes" in outcome.error
    assert loader.untouched


def test_ctrl_c_at_the_question_starts_the_boards_own_program_again(monkeypatch):
    def interrupted(question):
        raise KeyboardInterrupt

    left = []
    monkeypatch.setattr(rom_loader, "identify_chip", lambda device: "ESP32")
    monkeypatch.setattr(rom_loader, "leave_loader", left.append)
    monkeypatch.setattr(ports, "confirm", interrupted)
    with pytest.raises(KeyboardInterrupt):
        provision.install_micropython("COM3", "it stays silent", None, yes=False)
    assert left == ["COM3"]


@pytest.mark.parametrize(
    ("name", "image", "cause"),
    [
        ("ESP32-S3", "ESP32", r"(?s)is for the ESP32, but this chip is an ESP32-S3.*GENERIC_S3"),
        ("ESP32-S3", None, r"(?s)Could not download.*ESP32_GENERIC_S3.*--micropython"),
        ("ESP32-H2", None, "This chip is an ESP32-H2"),
    ],
    ids=["wrong-image", "no-download", "unknown-chip"],
)
def test_nothing_is_erased_without_the_right_image(chip, image_file, name, image, cause):
    loader = chip(name)
    with pytest.raises(CommandError, match=cause):
        provision.install_micropython(loader.port, "", image and image_file(image), yes=True)
    assert loader.untouched


def test_a_port_where_nothing_answers_gets_two_lines_of_advice(chip):
    ours, theirs = os.openpty()
    outcome = wordle32("flash", SimpleNamespace(port=os.ttyname(theirs)), "--yes")
    os.close(ours)
    os.close(theirs)
    cause, advice = outcome.error.splitlines()
    assert outcome.status == 1
    assert "it stays silent" in cause
    assert "BOOT" in advice
    assert "--no-dtr-rts" in advice


def test_doctor_names_the_chip_of_a_board_with_other_firmware(chip):
    loader = chip("ESP32-C3", chatter=b"\x00\xf8\x80\xfe")
    outcome = wordle32("doctor", loader)
    assert outcome.status == 1
    assert "ESP32-C3" in outcome.out
    assert "not text at 115200 baud" in outcome.out
    assert loader.untouched


@pytest.mark.parametrize(
    ("boot_py", "seen"),
    [
        (boot_py_claiming("circuitpython", (9, 2, 1)), "it runs circuitpython 9.2.1"),
        (boot_py_claiming(version=(1, 19, 1)), "MicroPython 1.19.1, and 1.22 or later is needed"),
        (b"import vfs; vfs.umount('/')", "no file system at / (UIFlow"),
    ],
    ids=["circuitpython", "too-old", "uiflow"],
)
def test_another_python_is_named_and_not_written_to(
    virtual_board, tmp_path, monkeypatch, boot_py, seen
):
    board = virtual_board(image=write_image(tmp_path / "flash.img", {"/boot.py": boot_py}))
    monkeypatch.setattr(rom_loader, "identify_chip", lambda device: None)
    outcome = wordle32("flash", board)
    assert outcome.status == 1
    assert seen in outcome.error
    assert files_on(board) == {"/boot.py": boot_py}

"""The whole path: MicroPython, the stubs, the channel, the circuit and the test API."""

import json
import socket
import struct
from contextlib import ExitStack

import pytest

from support.probe_firmware import running_probe
from wordle32_host.board import profiles
from wordle32_host.virtual_board.hardware import Hardware
from wordle32_host.virtual_board.hardware.channel import MARK, read_requests
from wordle32_host.virtual_board.hardware.wiring import BOARDS


@pytest.fixture
def start(virtual_board, tmp_path):
    with ExitStack() as stack:
        yield lambda name, **options: stack.enter_context(
            running_probe(virtual_board, tmp_path, name, **options)
        )


def run_at_prompt(probe, *lines):
    probe.port.write(b"\x03")
    probe.port.read_until(b">>> ")
    for line in lines:
        probe.port.write(line.encode() + b"\r")
        output = probe.port.read_until(b"\n>>> ")
    return output.decode().splitlines()[-2]


@pytest.mark.parametrize("ms", [10, 80, 1500])
def test_a_press_lasts_exactly_as_long_as_asked(start, ms):
    hardware, probe, _ = start("oled")
    hardware.press(0, ms)
    (_, down, pressed_at), (_, up, released_at) = probe.report(), probe.report()
    assert (down, up, released_at - pressed_at) == (True, False, ms)


def test_the_stepped_clock_moves_only_by_sleeps_and_steps(start):
    hardware, probe, _ = start("oled")
    before = probe.evaluate("time.ticks_ms()")
    assert probe.evaluate("time.sleep(3600) or time.ticks_ms()") == before + 3_600_000
    hardware.advance(25)
    assert probe.evaluate("time.ticks_ms()") == before + 3_600_025


def test_ticks_wrap_as_on_the_chip(start):
    hardware, probe, _ = start("oled")
    hardware.skip(2**30 - 1000)
    before = probe.evaluate("time.ticks_ms()")
    hardware.skip(2000)
    after = probe.evaluate("time.ticks_ms()")
    assert after < before
    assert probe.evaluate(f"time.ticks_diff({after}, {before})") == 2050


def test_a_live_clock_runs_by_itself(start):
    _, probe, _ = start("oled", live=True)
    before = probe.evaluate("time.ticks_us()")
    assert probe.evaluate("time.sleep_ms(30) or time.ticks_us()") - before >= 30_000


def test_drawing_shows_and_is_counted_and_a_power_cycle_wipes_it(start):
    hardware, _, board = start("oled")
    assert hardware.screenshot().getbbox() is None
    hardware.press(0)
    assert hardware.screenshot().getcolors() == [(128 * 64, (255, 255, 255))]
    assert [hardware.take_traffic().bytes, hardware.take_traffic().bytes] == [6, 0]
    board.power_cycle()
    hardware.settle()
    assert hardware.screenshot().getbbox() is None


def test_an_unplugged_oled_stops_answering_and_returns_reset(start):
    hardware, probe, _ = start("oled")
    hardware.press(0)
    probe.report(), probe.report()
    hardware.unplug()
    assert probe.evaluate("i2c.scan()") == []
    assert run_at_prompt(probe, "paint()") == "OSError: [Errno 19] ENODEV"
    hardware.plug()
    assert hardware.screenshot().getbbox() is None
    assert run_at_prompt(probe, "i2c.scan()") == "[60]"


def test_a_refusal_is_raised_on_the_board_with_its_reason(start):
    hardware, probe, _ = start("oled")
    assert run_at_prompt(probe, "Pin(21, Pin.OUT)") == "ValueError: GPIO 21 belongs to I2C(0)"
    with pytest.raises(TimeoutError, match="has it stopped"):
        hardware.advance(10, timeout=0.05)


def test_a_soft_reset_frees_the_pins_and_leaves_the_picture(start):
    hardware, probe, _ = start("oled")
    hardware.press(0)
    run_at_prompt(probe, "import os; os.remove('main.py')")
    probe.port.write(b"\x04")
    probe.port.read_until(b">>> ")
    scan = "SoftI2C(Pin(22), Pin(21)).scan()"
    assert run_at_prompt(probe, "from machine import Pin, SoftI2C", scan) == "[60]"
    assert hardware.screenshot().getbbox() == (0, 0, 128, 64)


def test_pins_buses_and_clock_allocate_nothing(start):
    _, probe, _ = start("cyd")
    work = "heap_lock(), light(1), irq(), spi.write(b'\\0'), time.ticks_ms(), heap_unlock()"
    lines = "from micropython import *", f"f = lambda: ({work})", "len(f())"
    assert run_at_prompt(probe, *lines) == "6"


def test_touch_readings_span_the_real_panels_range(start):
    hardware, probe, _ = start("cyd")
    for pixel, readings in [((0, 0), [3793, 205]), ((239, 319), [247, 3695])]:
        hardware.touch(*pixel)
        assert [probe.report()[1], probe.report()[1]] == [readings, None]


def test_keys_sit_where_the_cardputer_has_them(start):
    hardware, probe, _ = start("cardputer")
    for key, code in {"`": 67, "q": 62, "a": 55, "m": 20, "enter": 1, "backspace": 3}.items():
        hardware.key(key, 10)
        assert [probe.report()[1], probe.report()[1]] == [code, None]


@pytest.mark.parametrize(
    ("name", "call", "reason"),
    [
        ("oled", ("hold", 35), "no button on GPIO 35"),
        ("oled", ("touch_down", 0, 0), "no touch screen"),
        ("cyd", ("touch_down", 240, 0), "off the 240x320 screen"),
        ("cyd", ("key_down", "a"), "no keyboard"),
        ("cardputer", ("key_down", "é"), "no key 'é'"),
    ],
)
def test_a_control_that_the_board_lacks_is_an_error(name, call, reason):
    with pytest.raises(ValueError, match=reason):
        getattr(Hardware(name), call[0])(*call[1:])


def test_every_named_board_has_its_own_wiring():
    assert sorted(BOARDS) == profiles.names()


def test_an_owners_profile_is_wired_as_it_says(tmp_path):
    panel = {"controller": "st7789", "width": 135, "height": 240, "rotation": 270}
    pins = {"sck": 4, "mosi": 6, "cs": 7, "dc": 2}
    path = tmp_path / "mine.json"
    path.write_text(json.dumps({"version": 1, "chip": "esp32c3", "panel": panel | pins}))
    hardware = Hardware(path)
    assert hardware.screenshot().size == (240, 135)
    assert (hardware.wiring.panel.clock, hardware.wiring.buttons) == (4, ())


def test_data_cut_off_by_ctrl_c_is_not_taken_for_the_next_request():
    board, host = socket.socketpair()
    with board, host:
        board.sendall(b"lost" + b"kept" + MARK + struct.pack("4q", 7, 1, 2, 4))
        board.shutdown(socket.SHUT_WR)
        assert list(read_requests(host)) == [(7, 1, 2, b"kept")]

"""A small program for the virtual board that reports each input and lights the screen for it."""

import json
from contextlib import contextmanager

import serial

from support.flash_image import write_image
from wordle32_host.virtual_board.hardware import Hardware

# Every board: prints [name, state, ticks_ms] when an input changes, and paints at each press.
MAIN = """
import json, select, sys, time
from machine import I2C, SPI, Pin, SoftSPI

{setup}

poll = select.poll()
poll.register(sys.stdin, select.POLLIN)
seen = dict(button=False, other=None)
button = Pin(0, Pin.IN)
print('"ready"')
while True:
    if poll.poll(10):
        print(json.dumps(eval(sys.stdin.readline())))
    for name, state in (("button", not button()), ("other", other())):
        if state != seen[name]:
            seen[name] = state
            if state:
                paint()
            print(json.dumps([name, state, time.ticks_ms()]))
"""
OLED = """
i2c = I2C(0, scl=Pin(22), sda=Pin(21))
def paint():
    i2c.writevto(0x3C, (b"\\x00", b"\\x8d\\x14\\xa5\\xaf"))
def other():
    return None
"""
BACKLIT = """
light = Pin({backlight}, Pin.OUT)
spi = SPI(1, 20_000_000, sck=Pin({sck}), mosi=Pin({mosi}), miso=None)
Pin({cs}, Pin.OUT, value=0)
Pin({dc}, Pin.OUT, value=0)
def paint():
    light.on()
"""
TOUCH = """
bus = SoftSPI(sck=Pin(25), mosi=Pin(32), miso=Pin(39))
cs, irq = Pin(33, Pin.OUT, value=0), Pin(36, Pin.IN)
def convert(command):
    answer = bytearray(3)
    bus.write_readinto(bytes([command, 0, 0]), answer)
    return (answer[1] << 8 | answer[2]) >> 3
def other():
    return None if irq() else [convert(0xD0), convert(0x90)]
"""
# Gives the key codes of MicroHydra's devices/CARDPUTER/lib/userinput/_keys.py.
KEYS = """
lines = [Pin(n, Pin.OUT) for n in (8, 9, 11)]
inputs = [Pin(n, Pin.IN, Pin.PULL_UP) for n in (7, 6, 5, 4, 3, 15, 13)]
def other():
    for line in range(8):
        for bit, pin in enumerate(lines):
            pin(line >> bit & 1)
        for column, pin in enumerate(inputs):
            if not pin():
                return column * 10 + line
"""
SETUPS = {
    "oled": OLED,
    "cyd": BACKLIT.format(backlight=21, sck=14, mosi=13, cs=15, dc=2) + TOUCH,
    "cardputer": BACKLIT.format(backlight=38, sck=36, mosi=35, cs=37, dc=34) + KEYS,
}


def probe_image(folder, name):
    main = MAIN.format(setup=SETUPS[name])
    return write_image(folder / "probe.img", {"/main.py": main.encode()})


class Probe:
    def __init__(self, port):
        self.port = port

    def report(self):
        # Opening the port discards what came before, which may be only the start of that line.
        while b'"ready"\r\n'.endswith(line := self.port.readline()) and line:
            pass
        return json.loads(line)

    def evaluate(self, expression):
        self.port.write(expression.encode() + b"\n")
        return self.report()


@contextmanager
def running_probe(virtual_board, folder, name, **options):
    """Gives the hardware, the probe and the board."""
    hardware = Hardware(name, **options)
    board = virtual_board(hardware=hardware, image=probe_image(folder, name))
    with serial.Serial(board.port, timeout=20) as port:
        hardware.settle()
        yield hardware, Probe(port), board

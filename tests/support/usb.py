"""USB serial devices for the operating system to seem to have."""

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo


def usb_device(device, usb_id="10c4:ea60", serial_number="A1", location="1-1", product=None):
    info = ListPortInfo(str(device), skip_link_detection=True)
    info.vid, info.pid = (int(part, 16) for part in usb_id.split(":"))
    info.serial_number, info.location, info.product = serial_number, location, product
    return info


def plug_in(monkeypatch, *devices):
    monkeypatch.setattr(list_ports, "comports", lambda: list(devices))

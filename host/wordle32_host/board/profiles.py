"""Board profiles: which panel and controls a board has, and on which pins.

A profile is a small JSON file (docs/formats.md). The firmware trusts what it is given, so
every check is made here, and `load` fills in each default.
"""

from __future__ import annotations

import difflib
import json
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordle32_host.errors import CommandError, UsageError

Profile = dict[str, Any]
Check = Callable[[Any], str | None]  # what the value should have been, if it is wrong

VERSION = 1
MAX_FILE_BYTES = 16_384
BOARDS_DIR = Path(__file__).parent / "boards"
OLED_CONTROLLERS = ("ssd1306", "sh1106")
GLASS_SIZES = {"st7789": ((135, 240), (240, 320)), "ili9341": ((240, 320),)}
REQUIRED = object()


@dataclass(frozen=True)
class Chip:
    """The GPIO numbers that a program may use: those of the flash chip are left out."""

    pins: Collection[int]
    input_only: Collection[int] = ()
    console: Collection[int] = ()


CHIPS = {
    "esp32": Chip(
        {*range(6), *range(12, 24), 25, 26, 27, *range(32, 40)}, range(34, 40), console=(1, 3)
    ),
    "esp32s2": Chip({*range(22), *range(33, 47)}, input_only=(46,), console=(43, 44)),
    "esp32s3": Chip({*range(22), *range(33, 49)}, console=(43, 44)),
    "esp32c3": Chip({*range(11), *range(18, 22)}, console=(20, 21)),
    "esp32c5": Chip({*range(15), *range(23, 29)}, console=(11, 12)),
    "esp32c6": Chip(range(24), console=(16, 17)),
}


class _ProfileError(Exception):
    """What is wrong, without the file's name."""


def names() -> list[str]:
    """The boards known by name."""
    return sorted(path.stem for path in BOARDS_DIR.glob("*.json"))


def load(name_or_file: str | Path) -> Profile:
    """Read and check the profile of a named board, or an owner's file."""
    if str(name_or_file).lower() in names():
        path = BOARDS_DIR / f"{str(name_or_file).lower()}.json"
    else:
        path = Path(name_or_file)
    if not path.is_file():
        raise UsageError(
            f"'{name_or_file}' is neither a profile file nor a known board ({', '.join(names())})."
        )
    try:
        return _checked(_read(path))
    except _ProfileError as error:
        raise CommandError(f"{path}: {error}") from None


def check(profile: object) -> Profile:
    """Check a profile that is not in a file, such as the one that a board keeps."""
    try:
        return _checked(profile)
    except _ProfileError as error:
        raise CommandError(f"The board's profile: {error}") from None


def screen_size(profile: Profile) -> tuple[int, int]:
    """Width and height of the picture, as the player holds the board."""
    panel = profile["panel"]
    size = panel["width"], panel["height"]
    return size[::-1] if panel["rotation"] % 180 else size


def unused_modules(profile: Profile | None) -> tuple[str, ...]:
    """The modules and folders under firmware/wordle32 that this board never imports.

    Each is a path from that folder, with no suffix. `None` stands for a board with no display.
    """
    if profile is None:
        return ("display",)
    is_oled = profile["panel"]["controller"] in OLED_CONTROLLERS
    has_letter_keys = profile["touch"] or profile["keyboard"]
    used = {
        "display/devices/oled": is_oled,
        "display/devices/tft": not is_oled,
        "display/painters/mono": is_oled,
        "display/painters/colour": not is_oled,
        "display/painters/palette": not is_oled,
        "display/speller": not profile["touch"],
        "display/devices/buttons": profile["buttons"] or not has_letter_keys,
        "display/devices/touch": profile["touch"],
        "display/devices/keyboard": profile["keyboard"],
    }
    return tuple(module for module, is_used in used.items() if not is_used)


def is_needed(source: str, profile: Profile | None) -> bool:
    """Whether a deploy must send `source`, a POSIX path from firmware/wordle32."""
    module = source.rsplit(".", 1)[0]
    return not any(f"{module}/".startswith(f"{name}/") for name in unused_modules(profile))


def _read(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _ProfileError(f"cannot be read ({error.strerror}).") from None
    if len(data) > MAX_FILE_BYTES:
        raise _ProfileError(f"is over {MAX_FILE_BYTES} bytes, too large for a profile.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _ProfileError(f"line {error.lineno} is not valid JSON ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise _ProfileError("is not a profile.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    section: dict[str, Any] = {}
    for key, value in pairs:
        if key in section:
            raise _ProfileError(f"{key!r} is given twice.")
        section[key] = value
    return section


def _of_type(kind: type, expected: str) -> Check:
    return lambda value: None if type(value) is kind else expected


def _between(low: int, high: int) -> Check:
    expected = f"a whole number from {low} to {high}"
    return lambda value: None if type(value) is int and low <= value <= high else expected


def _one_of(*choices: object) -> Check:
    expected = "one of " + ", ".join(map(str, choices))
    return lambda value: None if type(value) is type(choices[0]) and value in choices else expected


def _list_of(item: Check, lengths: Collection[int], expected: str) -> Check:
    def check_list(value: Any) -> str | None:
        fits = type(value) is list and len(value) in lengths and not any(map(item, value))
        return None if fits else expected

    return check_list


_PIN = _of_type(int, "a GPIO number")
_FLAG = _of_type(bool, "true or false")
_OBJECT = _of_type(dict, "an object in { }")
_EDGES = _list_of(_between(0, 4095), (2,), "two readings from 0 to 4095")
_CONTROLLER = _one_of(*OLED_CONTROLLERS, *GLASS_SIZES)

Fields = dict[str, tuple[Check, Any]]  # key: (check, default)
_TOP: Fields = {
    "version": (_one_of(VERSION), REQUIRED),
    "name": (_of_type(str, "text"), "own wiring"),
    "chip": (_one_of(*CHIPS), REQUIRED),
    "panel": (_OBJECT, REQUIRED),
    "buttons": (_list_of(_PIN, range(4), "a list of up to three GPIO numbers"), []),
    "touch": (_OBJECT, None),
    "keyboard": (_OBJECT, None),
    "idle_seconds": (_between(0, 86_400), 60),
}
_OLED: Fields = {
    "controller": (_CONTROLLER, REQUIRED),
    "width": (_one_of(128), 128),
    "height": (_one_of(64), 64),
    "rotation": (_one_of(0, 180), 0),
    "scl": (_PIN, REQUIRED),
    "sda": (_PIN, REQUIRED),
    "reset": (_PIN, None),
    "address": (_one_of(60, 61), 60),
    "frequency": (_between(10_000, 1_000_000), 400_000),
}
_TFT: Fields = {
    "controller": (_CONTROLLER, REQUIRED),
    "width": (_between(1, 320), REQUIRED),
    "height": (_between(1, 320), REQUIRED),
    "rotation": (_one_of(0, 90, 180, 270), 0),
    "invert": (_FLAG, False),
    "bgr": (_FLAG, False),
    "sck": (_PIN, REQUIRED),
    "mosi": (_PIN, REQUIRED),
    "cs": (_PIN, REQUIRED),
    "dc": (_PIN, REQUIRED),
    "reset": (_PIN, None),
    "backlight": (_PIN, None),
    # The most that an ESP32 allows on pins other than the bus's own.
    "frequency": (_between(1_000_000, 80_000_000), 26_666_666),
}
_TOUCH: Fields = {
    "controller": (_one_of("xpt2046"), REQUIRED),
    "sck": (_PIN, REQUIRED),
    "mosi": (_PIN, REQUIRED),
    "miso": (_PIN, REQUIRED),
    "cs": (_PIN, REQUIRED),
    "irq": (_PIN, REQUIRED),
    "x": (_EDGES, REQUIRED),
    "y": (_EDGES, REQUIRED),
    "swap": (_FLAG, False),
}
_KEYBOARD: Fields = {
    "layout": (_one_of("cardputer"), REQUIRED),
    "select": (_list_of(_PIN, (3,), "a list of three GPIO numbers"), REQUIRED),
    "inputs": (_list_of(_PIN, (7,), "a list of seven GPIO numbers"), REQUIRED),
}


def _section(given: dict[str, Any], fields: Fields, prefix: str = "") -> dict[str, Any]:
    for key in given:
        if key not in fields:
            close = difflib.get_close_matches(key.lower(), fields, n=1)
            advice = f"Did you mean {close[0]!r}?" if close else f"Known: {', '.join(fields)}."
            raise _ProfileError(f"unknown key {prefix + key!r}. {advice}")
    return {key: _value(given, key, *field, prefix) for key, field in fields.items()}


def _value(given: dict[str, Any], key: str, test: Check, default: Any, prefix: str) -> Any:
    value = given.get(key)
    if value is None:
        if default is REQUIRED:
            raise _ProfileError(f"{prefix}{key} is missing.")
        return default
    if expected := test(value):
        raise _ProfileError(f"{prefix}{key} must be {expected}, not {json.dumps(value)[:40]}.")
    return value


def _checked(given: Any) -> Profile:
    if not isinstance(given, dict):
        raise _ProfileError("a profile is one JSON object, in { }.")
    version = given.get("version")
    if type(version) is int and version > VERSION:
        raise _ProfileError(f"profile version {version} needs a newer wordle32.")
    profile = _section(given, _TOP)
    profile["panel"] = _checked_panel(profile["panel"])
    for name, fields in (("touch", _TOUCH), ("keyboard", _KEYBOARD)):
        if profile[name] is not None:
            profile[name] = _section(profile[name], fields, f"{name}.")
    if profile["touch"]:
        _check_touch(profile)
    _check_pins(profile)
    return profile


def _checked_panel(given: dict[str, Any]) -> dict[str, Any]:
    controller = _value(given, "controller", _CONTROLLER, REQUIRED, "panel.")
    if controller in OLED_CONTROLLERS:
        return _section(given, _OLED, "panel.")
    panel = _section(given, _TFT, "panel.")
    if (panel["width"], panel["height"]) not in GLASS_SIZES[controller]:
        sizes = " or ".join(f"{width}x{height}" for width, height in GLASS_SIZES[controller])
        raise _ProfileError(
            f"width and height of an {controller} must be {sizes}; panel.rotation turns it."
        )
    return panel


def _check_touch(profile: Profile) -> None:
    if screen_size(profile) != (240, 320):
        raise _ProfileError("touch needs a 240x320 panel held upright (rotation 0 or 180).")
    for axis in "xy":
        first, last = profile["touch"][axis]
        if first == last:
            raise _ProfileError(f"touch.{axis} needs two different readings.")


def _pin_uses(profile: Profile) -> Iterator[tuple[str, int, bool]]:
    """Each pin's role, its number, and whether it needs an output driver or a pull-up."""
    for section in ("panel", "touch"):
        for key in ("scl", "sda", "sck", "mosi", "miso", "cs", "dc", "reset", "backlight", "irq"):
            pin = (profile[section] or {}).get(key)
            if pin is not None:
                yield f"{section}.{key}", pin, key not in ("miso", "irq")
    for number, pin in enumerate(profile["buttons"], 1):
        yield f"button {number}", pin, False
    for key in ("select", "inputs") if profile["keyboard"] else ():
        for pin in profile["keyboard"][key]:
            yield f"keyboard.{key}", pin, True


def _check_pins(profile: Profile) -> None:
    chip_name = profile["chip"]
    chip = CHIPS[chip_name]
    taken = dict.fromkeys(chip.console, "the serial console")
    for role, pin, driven in _pin_uses(profile):
        if pin not in chip.pins:
            raise _ProfileError(
                f"{role}: an {chip_name} has no GPIO {pin}, or keeps it for its flash memory."
            )
        if driven and pin in chip.input_only:
            raise _ProfileError(f"{role}: GPIO {pin} of an {chip_name} is only an input.")
        if pin in taken:
            raise _ProfileError(f"GPIO {pin} is used twice: for {taken[pin]} and for {role}.")
        taken[pin] = role

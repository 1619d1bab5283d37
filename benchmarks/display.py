"""Counts presses per word and bus bytes, and estimates drawing times. See docs/displays.md."""

import argparse
import functools
import json
import random
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

from tqdm import tqdm

from display_player import Gesture, Player
from timing.estimator import Estimator, Work
from wordle32.display.events import NEXT
from wordle32.pack import Pack
from wordle32.session import Session
from wordle32_host import resources
from wordle32_host.board import profiles
from wordle32_host.board.fonts import font_files
from wordle32_host.errors import CommandError

JOB = Path(__file__).with_name("on_board_display.py")
BOARDS = ("oled", "t-display", "cardputer", "cyd")
OPENING = ("crane", "moist")
# The clock is raised only while the session handles a line.
DRAWING_HZ = 160_000_000
# Assumed: what ESP-IDF's drivers spend on starting and ending one transfer.
TRANSFER_SECONDS = 50e-6
# Holds about as many 64-bit objects as an ESP32's 160K holds of its own.
HEAP = "240K"


@dataclass(frozen=True)
class Scene:
    kind: str
    lines: list[str]
    gestures: list[Gesture | None]
    hasty: bool = False


def open_session(pack: Path) -> Session:
    session = Session([("pack", str(pack))], lambda: 0)
    remember_blocks(session.pack)
    return session


def remember_blocks(pack: Pack) -> None:
    """CPython takes long to decode a pack, and each letter spelled would decode it again."""
    decode = pack.read_block

    @functools.cache
    def decoded(block: int) -> Any:
        return pack.block[: decode(block)]

    def read_block(block: int) -> int:
        entries = decoded(block)
        pack.block[: len(entries)] = entries
        return len(entries)

    pack.read_block = read_block  # type: ignore[method-assign]


def print_presses(pack: Path, games: int) -> None:
    session = open_session(pack)
    letters = session.pack.alphabet.letters
    counts: dict[str, list[int]] = defaultdict(list)
    for seed in tqdm(random.Random(1).sample(range(10**6), games), unit=" words", disable=None):
        session.handle(f"/play {seed}")
        word = session.pack.alphabet.decode(session.game.answers[0])
        counts["one button, letters from A to Z"].append(
            sum(letters.index(letter) + 1 for letter in word) + 1
        )
        for title, board in (("one button", "oled"), ("two buttons", "t-display")):
            for when, rows in (("first guess", ()), ("after two rows", OPENING)):
                for line in (f"/play {seed}", *(row + "!" for row in rows if row != word)):
                    session.handle(line)
                player = Player(profiles.load(board), session)
                player.spell(word)
                counts[f"{title}, {when}"].append(len(player.gestures) + 1)
    print(f"Presses to spell and play a word, over {games} answers\n{'':34}mean  median  most")
    for title, presses in counts.items():
        mean, median = statistics.mean(presses), statistics.median(presses)
        print(f"{title:33}{mean:5.1f}{median:8.0f}{max(presses):6}")


def scenes(profile: profiles.Profile, pack: Path) -> Iterator[Scene]:
    """Presses in a game, a crowded Quordle, the solver and the menu, and each screen afresh."""
    crowded = ["/quordle 1", *OPENING, "bulky", "hedge", "waltz", "proxy"]
    for where, lines in (("", ["/play 1", *OPENING]), (" in Quordle", crowded)):
        player = start(profile, pack, lines)
        player.guess("shape")
        *spelling, _ = player.gestures
        for count in range(1, len(spelling) + 1):
            yield Scene("letter" + where, lines, [*spelling[:count]])
            if profile["buttons"] and not where:
                yield Scene("letter, with no pause", lines, [*spelling[:count]], hasty=True)
        yield Scene("guess played" + where, lines, [*player.gestures])
        yield Scene("full redraw" + where, lines, [*spelling, None])
    lines = ["/opener crane", "/solve"]
    player = start(profile, pack, lines)
    player.colour("=+-=+", send=False)
    for count in range(1, len(player.gestures) + 1):
        yield Scene("colour", lines, [*player.gestures[:count]])
    lines = ["/play 1", *OPENING]
    player = start(profile, pack, lines)
    player.open_menu()
    yield Scene("menu opened", lines, [*player.gestures])
    if not profile["touch"]:
        yield Scene("menu step", lines, [*player.gestures, NEXT])


def start(profile: profiles.Profile, pack: Path, lines: list[str]) -> Player:
    session = open_session(pack)
    for line in lines:
        session.handle(line)
    return Player(profile, session)


def wire_seconds(panel: dict[str, Any], size: int, transfers: int) -> float:
    bits_a_byte = 9 if "sda" in panel else 8  # I2C acknowledges each byte
    return float(size * bits_a_byte / panel["frequency"]) + transfers * TRANSFER_SECONDS


def print_times(board: str, pack: Path, folder: Path) -> None:
    profile = profiles.load(board)
    contents = font_files(profile, open_session(pack).pack.alphabet.letters)
    contents["profile.json"] = json.dumps(profile | {"idle_seconds": 0}).encode()
    files = {"pack.w32": pack}
    for name, data in contents.items():
        path = files[Path(name).name] = folder / Path(name).name
        path.write_bytes(data)
    works: dict[str, list[Work]] = defaultdict(list)
    larger_heap = patch("timing.estimator._BOARD_HEAP", HEAP)
    with larger_heap, Estimator(JOB, files) as estimator:
        for scene in tqdm(list(scenes(profile, pack)), desc=board, disable=None, leave=False):
            works[scene.kind].append(estimator.measure(vars(scene)))
        model = estimator.models()[0]
    model = replace(model, chip=replace(model.chip, hertz=DRAWING_HZ))
    print(f"\n{board:24}bytes: median    most   estimated ms: median  most  (bus)")
    for kind, group in works.items():
        sizes = [work.result[0] for work in group]
        wires = [1000 * wire_seconds(profile["panel"], *work.result) for work in group]
        times = [
            1000 * model.estimate(w).total + wire for w, wire in zip(group, wires, strict=True)
        ]
        print(
            f"{kind:24}{statistics.median(sizes):13,.0f}{max(sizes):8,}"
            f"{statistics.median(times):23.0f}{max(times):6.0f}{max(wires):7.0f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", nargs="*", default=BOARDS, help="names or profile files")
    parser.add_argument("--words", type=int, default=100, help="for counting presses (0: none)")
    args = parser.parse_args()
    pack = resources.pack_path(resources.DEFAULT_PACK)
    if args.words > 0:
        print_presses(pack, args.words)
    with tempfile.TemporaryDirectory() as folder:
        for board in args.boards:
            print_times(board, pack, Path(folder))
    print("\nTimes are estimates for an ESP32 at 160 MHz. No figure is from a real board.")


if __name__ == "__main__":
    try:
        main()
    except CommandError as error:
        sys.exit(str(error))

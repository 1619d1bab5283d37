"""Counts presses and bus bytes, and estimates the time of a press.

docs/figures.md has the method.
"""

import argparse
import functools
import random
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from display_player import Gesture, Player
from firmware_rig import DISPLAYS, HEAP_K, PAUSE, REDRAW, Rig, Step, open_rig, typed
from timing.chips import ESP32
from timing.estimator import Model, Work
from wordle32.display.devices import NEXT
from wordle32.pack import NOT_A_CANDIDATE, Pack
from wordle32.rules import SOLVED, WORD_LENGTH, format_feedback, score
from wordle32.session import Session
from wordle32_host import resources
from wordle32_host.board import profiles
from wordle32_host.errors import CommandError

OPENING = ("crane", "moist")


@dataclass(frozen=True)
class Scene:
    kind: str
    steps: list[Step]  # the last is timed
    turn: int  # the rows that the board should then have


def open_session(pack: Path) -> Session:
    session = Session([("pack", str(pack))], lambda: 0)
    remember_blocks(session.pack)
    return session


def remember_blocks(pack: Pack) -> None:
    """CPython takes long to decode a pack, and each letter spelled would decode it again."""
    decode = pack.read_block

    @functools.cache
    def decoded(block: int, flag: int) -> Any:
        return pack.block[: decode(block, flag)]

    def read_block(block: int, flag: int = NOT_A_CANDIDATE) -> int:
        entries = decoded(block, flag)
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


def solver_presses(profile: profiles.Profile, session: Session, answer: int) -> dict[str, int]:
    """For a round that takes each suggestion, and for its last row alone."""
    session.handle("/solve")
    player = Player(profile, session)
    while (feedback := score(player.play.word(), answer)) != SOLVED:
        player.colour(format_feedback(feedback))
        player.close()
    before = len(player.gestures)
    player.mark_solved()
    return {"a whole round": len(player.gestures), "its green row": len(player.gestures) - before}


def mending_presses(
    profile: profiles.Profile, session: Session, answer: int, chance: random.Random
) -> dict[str, int]:
    """For one wrong tile in two rows of the player's own words, if some word still fits them."""
    right = [format_feedback(score(session.pack.alphabet.encode(word), answer)) for word in OPENING]
    counts = {}
    for way, row in (("mend row 1 of 2", 0), ("mend row 2 of 2", 1), ("the same by Undo", 1)):
        if way.startswith("mend"):
            tile, typed = chance.randrange(WORD_LENGTH), list(right)
            sign = chance.choice("-=+".replace(right[row][tile], ""))
            typed[row] = right[row][:tile] + sign + right[row][tile + 1 :]
        lines = ["/solve", *map(" ".join, zip(OPENING, typed, strict=True))]
        if "+++++" in typed + right or not all(session.handle(line)["ok"] for line in lines):
            continue
        player = Player(profile, session)
        if way.startswith("mend"):
            player.take_up_row(row + 1)
        else:
            player.pick("Undo")
        player.colour(right[row])
        if [shown[-WORD_LENGTH:] for shown in session.handle("/show")["rows"][0]] != right:
            raise CommandError(f"The tile was not mended: {lines}.")
        counts[way] = len(player.gestures)
    return counts


def print_solver_presses(pack: Path, boards: Sequence[str], rounds: int) -> None:
    session = open_session(pack)
    counts: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    places = random.Random(1).choices(range(session.pack.answer_count), k=rounds)
    for place in tqdm(places, unit=" rounds", disable=None):
        for board in boards:
            profile, answer = profiles.load(board), session.pack.word_at(place)
            found = solver_presses(profile, session, answer)
            found |= mending_presses(profile, session, answer, random.Random(place))
            for task, count in found.items():
                counts[task][board].append(count)
    print(f"\nPresses in the solver, over {rounds} answers: mean and most")
    print(" " * 18 + "".join(f"{Path(board).stem:>12}" for board in boards))
    for task, by_board in counts.items():
        cells = (f"{statistics.mean(each):8.1f}{max(each):4}" for each in by_board.values())
        print(f"{task:18}" + "".join(cells))


def presses(lines: Sequence[str], gestures: Sequence[Gesture], hasty: bool = False) -> list[Step]:
    """Unless it is `hasty`, the board has had time to think ahead before the last."""
    *earlier, last = [("press", gesture) for gesture in gestures]
    lines = [lines[0], *lines]  # again, in case the last scene's game has to be given up
    return [*typed(*lines), *earlier, *([] if hasty else [PAUSE]), last]


def scenes(profile: profiles.Profile, pack: Path) -> Iterator[Scene]:
    """Presses in a game, a crowded Quordle, the solver and the menu, and each screen afresh."""
    game, crowded = (
        ["/play 1", *OPENING],
        ["/quordle 1", *OPENING, "bulky", "hedge", "waltz", "proxy"],
    )
    for where, lines in (("", game), (" in Quordle", crowded)):
        player, turn = start(profile, pack, lines), len(lines) - 1
        player.guess("shape")
        *spelling, _ = player.gestures
        for count in range(1, len(spelling) + 1):
            yield Scene("letter" + where, presses(lines, spelling[:count]), turn)
            if profile["buttons"] and not where:
                yield Scene("letter, with no pause", presses(lines, spelling[:count], True), turn)
        yield Scene("guess played" + where, presses(lines, player.gestures), turn + 1)
        yield Scene("full redraw" + where, [*presses(lines, spelling), PAUSE, REDRAW], turn)
    lines = ["/play 1", "/opener crane", "/solve"]  # a new game first, or the old colours stay
    player = start(profile, pack, lines)
    player.colour("-=+-=")
    for count in range(1, len(player.gestures)):
        yield Scene("colour", presses(lines, player.gestures[:count]), 0)
    yield Scene("solver row sent", presses(lines, player.gestures), 1)
    player = start(profile, pack, game)
    player.open_menu()
    yield Scene("menu opened", presses(game, player.gestures), len(OPENING))
    if not profile["touch"]:
        yield Scene("menu step", presses(game, [*player.gestures, NEXT]), len(OPENING))


def start(profile: profiles.Profile, pack: Path, lines: list[str]) -> Player:
    session = open_session(pack)
    for line in lines:
        session.handle(line)
    return Player(profile, session)


def measure(rig: Rig, board: str, all_scenes: list[Scene]) -> dict[str, list[Work]]:
    works = defaultdict(list)
    for scene in tqdm(all_scenes, desc=board, disable=None, leave=False):
        work = rig.measure(*scene.steps)
        if work.result["turn"] != scene.turn:
            raise CommandError(f"{board}, {scene.kind}: the board is out of step with the player.")
        works[scene.kind].append(work)
    return works


def print_times(
    board: str, rig: Rig, model: Model, first: dict[str, list[Work]], later: dict[str, list[Work]]
) -> None:
    def ms(work: Work) -> float:
        return 1000 * rig.seconds(model, work).total

    def ms_to_picture(work: Work) -> float:
        """The console is told of a move only after it has been drawn."""
        telling = model.estimate(work.within("telling the console")).total
        return ms(work) - 1000 * (telling + rig.waits(work)["the serial line"])

    print(f"\n{board:24}{'bus bytes':>16}{'estimated ms':>16}")
    parts_heading = "most = kernels + bytecode + flash + waits"
    print(f"{'':26}median    most  median    {parts_heading}  to picture  first time")
    for kind, group in later.items():
        sizes = [work.result["waits"]["bus_bytes"] for work in group]
        slowest = max(group, key=ms)
        parts = [1000 * part for part in astuple(rig.seconds(model, slowest))]
        print(
            f"{kind:24}{statistics.median(sizes):8,.0f}{max(sizes):8,}"
            f"{statistics.median(map(ms, group)):8.0f}{ms(slowest):8.0f}"
            + "{:10.0f}{:11.0f}{:8.0f}{:8.0f}".format(*parts)
            + f"{max(map(ms_to_picture, group)):12.0f}{max(map(ms, first[kind])):12.0f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", nargs="*", default=DISPLAYS, help="names or profile files")
    parser.add_argument("--words", type=int, default=100, help="for counting presses (0: none)")
    parser.add_argument("--rounds", type=int, default=30, help="likewise, in the solver")
    parser.add_argument("--no-times", action="store_true", help="only count presses")
    parser.add_argument("--heap", type=int, default=HEAP_K, metavar="K", help="the virtual heap")
    args = parser.parse_args()
    pack = resources.pack_path(resources.DEFAULT_PACK)
    if args.words > 0:
        print_presses(pack, args.words)
    if args.rounds > 0:
        print_solver_presses(pack, args.boards, args.rounds)
    if args.no_times:
        return
    model = Model(ESP32, {})
    for board in args.boards:
        all_scenes = list(scenes(profiles.load(board), pack))
        with open_rig(board, heap_k=args.heap) as rig:
            # The first time through, the code for each kind of press has to be loaded.
            first, later = measure(rig, board, all_scenes), measure(rig, board, all_scenes)
            model = rig.estimator.extend(model)
        print_times(board, rig, model, first, later)
    print("\nTimes are estimates for an ESP32. No figure is from a real board.")


if __name__ == "__main__":
    try:
        main()
    except CommandError as error:
        sys.exit(str(error))

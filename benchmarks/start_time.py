"""Estimates an ESP32's time from main.py to the prompt. docs/figures.md has the method."""

import argparse
import sys

from tqdm import tqdm

from firmware_rig import DISPLAYS, START, Rig, open_rig, typed
from timing.chips import ESP32
from timing.estimator import Model, Work
from wordle32_host.errors import CommandError

SERIAL = "serial"
QUORDLE = ("/quordle 1", "crane", "moist", "bulky", "hedge", "waltz", "proxy", "fight", "jumbo")
# One board goes through these in turn, and is started after each.
SAVED = {
    "nothing": (),
    "an entropy round": ("/strategy entropy", "/solve"),
    "both languages, and Quordle": (
        *("/strategy best", "/lang fr", "/play 1", "tarie", "/solve", "tarie -----"),
        *("/lang en", "/solve", "crane -----", "moist -----", *QUORDLE),
    ),
}
MODULES_SHOWN = 12
REPEATS = 9  # there are few starts to measure, so no median evens out the noise


def measure_starts(rig: Rig) -> dict[str, Work]:
    starts = {}
    for saved, lines in SAVED.items():
        if lines:
            rig.measure(*typed(*lines))
            rig.estimator.restart()
        starts[saved] = rig.measure(START)
    return starts


def by_stage(work: Work) -> tuple[dict[str, Work], dict[str, Work]]:
    """The stages, with all imports as one; and each import, without those that it makes."""
    names = list(dict.fromkeys(part.stage for part in work.parts))
    modules = [name for name in names if name and " " not in name]
    stages = {"main.py itself": work.within(""), "loading modules": work.within(*modules)}
    stages |= {name: work.within(name) for name in names if " " in name}
    return stages, {name: work.within(name) for name in modules}


def print_row(title: str, model: Model, work: Work, waits: float = 0) -> None:
    busy = model.estimate(work)
    print(
        f"{title:34}{busy.total + waits:7.2f}{busy.kernels:10.2f}{busy.bytecode:11.2f}"
        f"{busy.flash:8.2f}{waits:8.2f}{work.reads:9,}"
    )


def print_board(board: str, rig: Rig, model: Model, starts: dict[str, Work], detail: bool) -> None:
    print(
        f"\n{board + ', with this saved':34}seconds = kernels + bytecode + flash + waits    reads"
    )
    for saved, work in starts.items():
        print_row(saved, model, work, rig.seconds(model, work).waits)
    slowest = max(starts.values(), key=lambda work: rig.seconds(model, work).total)
    stages, modules = by_stage(slowest)
    print("The slowest, by stage")
    for stage, work in stages.items():
        print_row(f"  {stage}", model, work)
    for cause, seconds in rig.waits(slowest).items():
        print_row(f"  waiting for {cause}", model, slowest.within(), seconds)
    if detail:
        print("Its dearest imports, by the name in the import statement")
        for name in sorted(modules, key=lambda n: -model.estimate(modules[n]).total)[
            :MODULES_SHOWN
        ]:
            print_row(f"  {name}", model, modules[name])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--boards", nargs="+", default=[SERIAL, *DISPLAYS], help=f"names, profiles or '{SERIAL}'"
    )
    parser.add_argument("--imports", action="store_true", help="list the dearest imports too")
    args = parser.parse_args()
    model = Model(ESP32, {})
    for board in tqdm(args.boards, unit=" boards", disable=None, leave=False):
        with open_rig(None if board == SERIAL else board, repeats=REPEATS) as rig:
            starts = measure_starts(rig)
            model = rig.estimator.extend(model)
        with tqdm.external_write_mode():
            print_board(board, rig, model, starts, args.imports)
    print("\nTimes are estimates for an ESP32. No figure is from a real board.")


if __name__ == "__main__":
    try:
        main()
    except CommandError as error:
        sys.exit(str(error))

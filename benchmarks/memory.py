"""Finds the least heap in which game and solver run on the virtual board, and what takes it."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from wordle32.pack import open_pack
from wordle32.rules import MAX_TURNS, format_feedback, score
from wordle32_host import resources
from wordle32_host.board.deploy import layout, payload
from wordle32_host.board.link import Link, Reply, open_port
from wordle32_host.errors import CommandError
from wordle32_host.virtual_board.board import VirtualBoard

TARGET_K, AMPLE_K, TOO_SMALL_K = 64, 160, 32
GAMES = 4
LISTED_WORDS = 2000

# Each stage runs on the board after the one before it, and is charged with what it keeps.
STAGES = {
    "MicroPython and the virtual board": "import os; os.chdir('{app}')",
    "the lasting code": "import wordle32.app as app",
    "the open pack": "pack = app.open_pack('{pack}')",
    "the set of candidates": "solver = app.Solver(pack)",
    "the search, code and buffers": "advice = solver.advise([(0, 0)])",
}


def python(*arguments: str | Path) -> str:
    done = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True)
    if done.returncode:
        raise CommandError(f"{arguments[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def build_pack(folder: Path) -> Path:
    if "WORDLE32_LISTS" not in os.environ:
        raise CommandError("Give --pack, or set WORDLE32_LISTS to the folder of the game's lists.")
    lists, pack = Path(os.environ["WORDLE32_LISTS"]), folder / "nyt.w32"
    sources = (lists / "nyt-accepted.txt", "--answers", lists / "nyt-answers.txt")
    python("wordle32_host", "pack", *sources, "--no-book", "-o", pack)
    return pack


class Trials:
    """Every trial starts from a copy of one freshly deployed flash image."""

    def __init__(self, folder: Path, pack_path: Path) -> None:
        self.folder, self.image = folder, folder / "deployed.img"
        self.pack_on_board = f"{layout.PACKS}/{payload.pack_name(pack_path)}{resources.PACK_SUFFIX}"
        with closing(open_pack(str(pack_path))) as pack:
            self.size, self.alphabet = pack.size, pack.alphabet
            # The last tier's words make poor guesses, which leave the solver the most to do.
            spaced = range(pack.size - 1, 0, -max(1, pack.size // 50))
            self.guesses = [pack.alphabet.decode(pack.word_at(i)) for i in spaced[:MAX_TURNS]]
        with VirtualBoard(folder / "port", image=self.image) as board:
            python("wordle32_host", "flash", "--yes", "--port", board.port, "--pack", pack_path)

    def board(self, heap_k: int) -> VirtualBoard:
        image = Path(shutil.copy(self.image, self.folder / "trial.img"))
        return VirtualBoard(self.folder / "port", image=image, heap=f"{heap_k}K")

    def failure(self, heap_k: int) -> str | None:
        """Why the games cannot be played in this heap, or None if they can."""
        try:
            with self.board(heap_k) as board, open_port(board.port) as port, Link(port) as link:
                for seed in range(GAMES):
                    self.solve(link, self.play(link, seed), self.guesses[seed] if seed else None)
                ask(link, "/solve")
                ask(link, f"/list {LISTED_WORDS}")
                if warnings := ask(link, "/info")["warnings"]:
                    raise CommandError(warnings[0])
        except CommandError as error:
            return str(error)
        return None

    def play(self, link: Link, seed: int) -> str:
        """A practice game, to its end. Returns the answer."""
        ask(link, f"/play {seed}")
        for guess in self.guesses:
            reply = ask(link, guess)
            if "answer" in reply:
                break
        return str(reply["answer"])

    def solve(self, link: Link, answer: str, opener: str | None) -> None:
        suggested = ask(link, "/solve")["suggest"]
        guesses = [opener] if opener else suggested
        while guesses:
            feedback = score(self.alphabet.encode(guesses[0]), self.alphabet.encode(answer))
            guesses = ask(link, f"{guesses[0]} {format_feedback(feedback)}")["suggest"]

    def least_heap_k(self) -> int:
        """By bisection, so a heap a little larger can still fail, if it fragments worse."""
        fails, works = TOO_SMALL_K, AMPLE_K
        if failure := self.failure(works):
            raise CommandError(f"The games fail even in {works}K: {failure}")
        for _ in tqdm(range((works - fails - 1).bit_length()), unit="trial", disable=None):
            middle = (fails + works) // 2
            fails, works = (middle, works) if self.failure(middle) else (fails, middle)
        return works

    def stages(self) -> tuple[dict[str, int], float]:
        """The bytes that each stage keeps, and the share of a heap that the collector takes."""
        steps = (step.format(app=layout.APP, pack=self.pack_on_board) for step in STAGES.values())
        script = "".join(f"{step}; gc.collect(); print(gc.mem_alloc())\n" for step in steps)
        with self.board(AMPLE_K) as board:
            code = f"import gc\n{script}print(gc.mem_alloc() + gc.mem_free())"
            *used, usable = map(
                int, python("mpremote", "connect", board.port, "exec", code).split()
            )
        kept = [after - before for before, after in zip([0, *used], used, strict=False)]
        return dict(zip(STAGES, kept, strict=True)), 1 - usable / (AMPLE_K * 1024)


def ask(link: Link, line: str) -> Reply:
    reply = link.request(line)
    if not reply["ok"]:
        raise CommandError(f"{line}: {reply['error']}")
    return reply


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pack", help="by default, one of the 14,855 words in $WORDLE32_LISTS")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ[resources.HOME_VARIABLE] = name  # so that the deploy is not remembered
        trials = Trials(folder, resources.pack_path(args.pack) if args.pack else build_pack(folder))
        least = trials.least_heap_k()
        failure = trials.failure(TARGET_K)
        stages, collector_share = trials.stages()

    stages["the collector's own tables"] = round(least * 1024 * collector_share)
    stages["commands, games, working room and gaps"] = least * 1024 - sum(stages.values())
    print(f"With {trials.size:,} words on the virtual board (64-bit), the least heap is {least}K.")
    print(f"In {TARGET_K}K: {failure or 'everything runs.'}\n")
    for stage, size in stages.items():
        print(f"{size:8,}  {stage}")


if __name__ == "__main__":
    try:
        main()
    except CommandError as error:
        sys.exit(str(error))

"""Plays the firmware's solver against many answers, under MicroPython where there is one."""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from wordle32.errors import InputError
from wordle32.pack import open_pack
from wordle32.rules import MAX_TURNS
from wordle32.state import VOCABULARIES
from wordle32_host import micropython_runner
from wordle32_host.errors import CommandError

_SCRIPT = Path(__file__).with_name("on_board_sweep.py")


@dataclass(frozen=True)
class Results:
    games: tuple[tuple[str, int], ...]
    """Each target, and the guesses that it took."""

    @property
    def total(self) -> int:
        return sum(guesses for _, guesses in self.games)

    @property
    def lost(self) -> list[str]:
        return sorted(word for word, guesses in self.games if guesses > MAX_TURNS)

    @property
    def distribution(self) -> Counter[int]:
        return Counter(guesses for _, guesses in self.games)

    def summary(self) -> dict[str, object]:
        return {
            "games": len(self.games),
            "total": self.total,
            "mean": self.total / len(self.games),
            "worst": max(self.distribution),
            "lost": self.lost,
            "distribution": dict(sorted(self.distribution.items())),
        }


def sweep(
    pack_path: Path,
    targets: Sequence[str] | None = None,
    *,
    strategy: str = "best",
    opener: str | None = None,
    hard: bool = False,
    progress: bool = False,
    seen: Iterable[str] = (),
    vocabulary: str = "familiar",
    rolling: bool = False,
) -> Results:
    """Play each of `targets`, or else each of the pack's answers.

    `seen` are past answers. If they are `rolling`, each target joins them once it has been played.
    """
    if vocabulary not in VOCABULARIES:
        raise InputError(f"The vocabulary cannot be {vocabulary}.")
    with closing(open_pack(str(pack_path))) as pack:
        alphabet = pack.alphabet
        if targets is None:
            words = [word for tier in pack.tiers if tier.answers for word in pack.words(tier)]
        else:
            words = [alphabet.encode(target) for target in targets]
    job = {
        "pack": str(pack_path),
        "targets": words,
        "strategy": strategy,
        "opener": alphabet.encode(opener) if opener else None,
        "hard": hard,
        "seen": [alphabet.encode(word) for word in seen],
        "vocabulary": vocabulary,
        "rolling": rolling,
    }
    games = []
    with tqdm(total=len(words), unit="game", disable=None if progress else True) as bar:
        for line in run_job(_SCRIPT, job):
            word, guesses = map(int, line.split())
            games.append((alphabet.decode(word), guesses))
            bar.update()
    return Results(tuple(games))


def run_job(script: Path, job: Mapping[str, object]) -> Iterator[str]:
    """Run a script that takes the path of a JSON file, and yield its lines as they come."""
    with tempfile.TemporaryDirectory() as folder:
        job_path = Path(folder, "job.json")
        job_path.write_text(json.dumps(job), encoding="utf-8")
        with _start(script, job_path) as player:
            assert player.stdout is not None
            yield from player.stdout
    if player.returncode:
        raise CommandError("The solver stopped before the last game.")


def _start(script: Path, job: Path) -> subprocess.Popen[str]:
    if micropython_runner.find_micropython():
        command = micropython_runner.script_command(script, [str(job)], heap="8M")
        environment = micropython_runner.script_environment()
    else:
        command, environment = [sys.executable, "-u", str(script), str(job)], None
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

"""Measures `wordle32 pack --no-book` on generated dictionaries of two sizes. Linux only.

python benchmarks/importing.py
"""

import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from string import ascii_lowercase

from tqdm import tqdm

SIZES = (130_000, 1_300_000)
LENGTHS = range(3, 14)
# As in a real dictionary, about one word in twenty-five has five letters.
LENGTH_WEIGHTS = (1, 2, 4, 8, 13, 16, 16, 15, 11, 8, 6)

FORMS: dict[str, Callable[[list[str]], str]] = {
    "one to a line": "\n".join,
    "CSV with counts": lambda words: "".join(f"{word},{n * 7}\n" for n, word in enumerate(words)),
    "hunspell": lambda words: f"{len(words)}\n" + "".join(f"{word}/S\n" for word in words),
    "JSON array": json.dumps,
    "script": lambda words: f"var words={json.dumps(words)};",
}

# A child starts with its parent's peak memory, so a new, small parent runs each measurement.
MEASURE = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


def dictionary(size: int) -> list[str]:
    rng = random.Random(size)
    lengths = rng.choices(LENGTHS, LENGTH_WEIGHTS, k=size)
    return ["".join(rng.choices(ascii_lowercase, k=length)) for length in lengths]


def measure(data: bytes, expected_status: int = 0) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "list")
        path.write_bytes(data)
        pack = ["-m", "wordle32_host", "pack", str(path), "--no-book", "-o", os.devnull]
        output = subprocess.check_output([sys.executable, "-c", MEASURE, sys.executable, *pack])
    status, seconds, kilobytes = output.split()
    if int(status) != expected_status:
        sys.exit(f"`wordle32 pack` ended with status {int(status)}, not {expected_status}.")
    return f"{float(seconds):.1f} s, {int(kilobytes) // 1024} MB"


def main() -> None:
    dictionaries = [dictionary(size) for size in SIZES]
    rows = [
        [name, *(measure(write(words).encode()) for words in dictionaries)]
        for name, write in tqdm(FORMS.items(), leave=False)
    ]
    print("| form |", *(f"{size:,} entries |" for size in SIZES))
    print("|---|---|---|")
    for row in rows:
        print("|", " | ".join(row), "|")
    bomb = gzip.compress(b"crane\n" * 1_000_000) * 1000
    print("\nRefusing 6 GB of gzipped words:", measure(bomb, expected_status=1))
    too_many = "\n".join(word[:5] for word in dictionaries[-1])
    print("Refusing a million different words:", measure(too_many.encode(), expected_status=1))


if __name__ == "__main__":
    main()

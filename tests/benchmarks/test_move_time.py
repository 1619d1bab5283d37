"""The benchmark's own bookkeeping. How long a move takes is for the benchmark to say."""

import runpy
import sys
from pathlib import Path

import pytest

from support.packs import make_pack_bytes

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "move_time.py"
WORDS = ["bight", "eight", "fight", "flame", "light", "might", "night", "right", "sight", "tight"]


@pytest.fixture(scope="module")
def benchmark():
    return runpy.run_path(str(SCRIPT))


def test_a_percentile_weights_each_move_by_how_often_it_is_met(benchmark):
    moves = [benchmark["Move"]([], False, met, None) for met in (2, 97, 1)]
    seconds = [5.0, 1.0, 9.0]
    found = [benchmark["percentile"](seconds, moves, share) for share in (0.5, 0.98, 0.995)]
    assert found == [1.0, 5.0, 9.0]


def test_it_reports_on_both_chips(benchmark, tmp_path, monkeypatch, capsys):
    pack = tmp_path / "small.w32"
    pack.write_bytes(make_pack_bytes(WORDS))
    monkeypatch.setattr(sys, "argv", ["move_time.py", "--pack", str(pack), "--openers", "bight"])
    benchmark["main"]()
    lines = capsys.readouterr().out.splitlines()
    # bight leaves the other -ight words, or flame.
    esp32, c3 = (line.split()[2:] for line in lines if line.startswith("  2nd guess"))
    assert esp32[0] == c3[0] == "2"
    total, *parts = map(float, esp32[4:])
    assert total == pytest.approx(sum(parts), abs=0.003)
    assert total > 0
    assert sum("in a saved round" in line for line in lines) == 2
    assert sum(line.startswith("/bench: ") for line in lines) == 2

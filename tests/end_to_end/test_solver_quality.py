"""The solver's totals on the game's real lists, against the best that have been published."""

import csv
from statistics import mean

import pytest

from support.packs import real_pack_bytes
from support.planned import original_pack
from wordle32_host.lab.bench import sweep
from wordle32_host.resources import pack_path

pytestmark = pytest.mark.usefixtures("micropython")

MISSES_SURE_WINS = pytest.mark.xfail(reason="a known miss: see docs/figures.md", strict=True)
LISTS = {
    "original": ("original-accepted", "original-answers"),
    "nyt": ("nyt-accepted", "nyt-answers"),
    "likely": ("nyt-accepted", "nyt-likely"),
}


def play_openers(lists, folder, column, openers=None):
    """With no book: each opener's total as a share above the optimum, and its lost games."""
    name, _, hard = column.partition("_")
    pack = folder / "no-book.w32"
    pack.write_bytes(real_pack_bytes(lists, *LISTS[name]))
    with (lists / "optima.csv").open() as file:
        optima = {row["opener"]: int(row[column]) for row in csv.DictReader(file) if row[column]}
    results = {word: sweep(pack, opener=word, hard=bool(hard)) for word in openers or optima}
    above = [result.total / optima[word] - 1 for word, result in results.items()]
    lost = {word: len(result.lost) for word, result in results.items() if result.lost}
    print(f"\n{column}: mean {mean(above):.3%}, most {max(above):.3%}, lost {lost}")
    return above, lost


@pytest.mark.parametrize(("hard", "optimum"), [(False, 7920), (True, 8122)])
def test_the_planned_pack_equals_the_optimum(lists, hard, optimum):
    pack = original_pack(lists)
    results = sweep(pack, hard=hard)
    assert (len(results.games), results.total, results.lost) == (2315, optimum, [])
    assert pack.stat().st_size <= 16_384


@pytest.mark.parametrize(
    ("columns", "openers"),
    [
        (["original"], ["crane", "adieu", "ghost"]),
        pytest.param(LISTS, None, marks=pytest.mark.sweep),
    ],
)
def test_other_openers_come_close_with_no_book(lists, tmp_path, columns, openers):
    played = [play_openers(lists, tmp_path, column, openers) for column in columns]
    assert [lost for _, lost in played if lost] == []
    above = [share for shares, _ in played for share in shares]
    assert 0 <= min(above) <= max(above) <= 0.003
    assert mean(above) <= 0.001


@pytest.mark.parametrize(
    ("column", "openers"),
    [
        ("nyt_hard", ["crane", "about"]),
        pytest.param("nyt_hard", None, marks=pytest.mark.sweep),
        pytest.param("likely_hard", None, marks=[pytest.mark.sweep, MISSES_SURE_WINS]),
    ],
)
def test_other_openers_come_close_in_hard_mode(lists, tmp_path, column, openers):
    above, lost = play_openers(lists, tmp_path, column, openers)
    assert lost == {}
    assert min(above) >= 0
    assert mean(above) <= 0.003


def test_the_shipped_pack_wins_the_real_games_history(lists):
    history = (lists / "nyt-history-to-2024.txt").read_text().split()[1::2]
    results = sweep(pack_path("en"), history)
    assert results.lost == []
    assert results.total <= 3.5 * len(history)

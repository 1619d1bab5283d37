"""`wordle32 compare` and `wordle32 openers`."""

import csv
import json
from collections import Counter
from itertools import product

import pytest
from PIL import Image

from support.packs import make_pack_bytes
from wordle32.solver import STRATEGIES
from wordle32_host.cli import main
from wordle32_host.lab.bench import sweep
from wordle32_host.lab.comparison import Player, compare, summarise

FAMILY = [letter + "ight" for letter in "beflmnrstw"]
ANSWERS = FAMILY + [a + b + "ck" + c for a, b, c in product("dlpst", "aiu", "sky")]


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    path = tmp_path_factory.mktemp("compare") / "small.w32"
    path.write_bytes(make_pack_bytes([*ANSWERS, "flame", "brown", "fuzzy"], ANSWERS))
    return path


@pytest.fixture
def run(pack, capsys):
    def run(command, *arguments):
        status = main([command, "--pack", str(pack), *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def test_all_strategies_are_ranked_in_a_table_a_file_and_a_picture(run, tmp_path):
    sheet, picture = tmp_path / "out.csv", tmp_path / "out.PNG"
    status, out, _ = run("compare", "--runs", 12, "--csv", sheet, "--picture", picture)
    assert status == 0
    rows = list(csv.DictReader(sheet.read_text().splitlines()))
    assert sorted(row["strategy"] for row in rows) == sorted(STRATEGIES)
    assert [line.split()[0] for line in out.splitlines()[1:]] == [row["strategy"] for row in rows]
    assert [float(row["lost"]) for row in rows] == sorted(float(row["lost"]) for row in rows)
    for row in rows:
        is_random = row["strategy"] in ("random", "distinct")
        assert (row["runs"], float(row["mean_spread"]) > 0) == (
            "12" if is_random else "1",
            is_random,
        )
        games = [float(row[name]) for name in row if name.startswith(("won_in_", "lost"))]
        assert sum(games) == pytest.approx(len(ANSWERS), abs=0.001)
    with Image.open(picture) as image:
        assert (215, 48, 31) in {colour for _, colour in image.convert("RGB").getcolors(1 << 20)}


@pytest.mark.parametrize("opener", [None, "flame"])
@pytest.mark.parametrize("strategy", ["random", "distinct"])
def test_a_random_run_is_the_one_that_the_board_plays(pack, strategy, opener):
    (standing,) = compare(pack, [Player(strategy, opener)], hard=False, seeds=1)
    assert standing.distribution == sweep(pack, strategy=strategy, opener=opener).distribution


def test_figures_over_runs():
    standing = summarise(Player("random"), [Counter({2: 3, 8: 1}), Counter({3: 2, 6: 2})])
    assert (standing.games, standing.won, standing.won_spread, standing.worst) == (4, 3.5, 0.5, 8)
    assert (standing.total, standing.mean, standing.mean_spread) == (16, 4, 0.5)
    assert standing.mean_when_won == 24 / 7
    assert standing.outcomes() == [0, 1.5, 1, 0, 0, 1, 0.5]


@pytest.mark.parametrize("hard", [False, True])
def test_given_openers_get_the_totals_of_bench(run, pack, hard):
    _, out, _ = run("openers", "TIGHT", "flame", "tight", "--json", *["--hard"] * hard)
    results = json.loads(out)["results"]
    assert [(result["opener"], result["total"]) for result in results] == [
        (opener, sweep(pack, opener=opener, hard=hard).total) for opener in ("flame", "tight")
    ]


def test_the_opener_that_is_found_is_as_good_as_any(run):
    found = json.loads(run("openers", "--json")[1])["results"]
    tried = json.loads(run("openers", "--json", *ANSWERS[::6], "flame", "brown")[1])["results"]
    assert found[0]["total"] <= tried[0]["total"] < tried[-1]["total"]


def test_an_opener_that_the_pack_lacks_is_played_with_a_remark(run):
    status, out, err = run("compare", "entropy", "--opener", "crane", "--json")
    assert (status, json.loads(out)["results"][0]["opener"]) == (0, "crane")
    assert "crane is not in the pack" in err


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["compare", "clever"], 2, "no strategy clever"),
        (["compare", "--runs", "0"], 2, "--runs"),
        (["compare", "--picture", "out.bmp"], 2, "out.bmp"),
        (["compare", "--opener", ""], 2, "five letters"),
        (["compare", "--csv", "no/such/folder.csv"], 1, "no folder"),
        (["openers", "flame", "four"], 2, "four: A word has five letters"),
    ],
)
def test_a_wrong_call_is_refused_before_any_game(run, arguments, status, cause):
    result, out, err = run(*arguments)
    assert (result, out) == (status, "")
    assert cause in err

from contextlib import closing

from support.deployed import SHORT_HEAP, deployed_board
from support.serial_client import ask, connect
from wordle32.pack import open_pack
from wordle32.solver import STRATEGIES, Solver
from wordle32_host.resources import pack_path


def test_every_strategy_fits_a_short_heap(virtual_board, tmp_path):
    board = deployed_board(virtual_board, tmp_path, heap=SHORT_HEAP)
    with connect(board) as port, closing(open_pack(str(pack_path("en")))) as pack:
        ask(port, "/json on")
        for name in STRATEGIES:
            assert ask(port, f"/strategy {name}")["ok"]
            for rows in ("", "crane:-----"):
                assert ask(port, f"/suggest {rows}").get("suggest"), (name, rows)
        rows = [(pack.alphabet.encode("crane"), 0)]
        assert ask(port, "/strategy rescored")["ok"]
        expected = Solver(pack).suggest(rows, strategy="rescored")
        assert ask(port, "/suggest crane:-----")["suggest"] == list(
            map(pack.alphabet.decode, expected)
        )

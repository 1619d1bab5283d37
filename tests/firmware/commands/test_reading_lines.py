"""Lines that could be read in two ways, or that have two faults."""

import pytest

from support.player import Player, write_pack


@pytest.fixture
def player(tmp_path):
    return Player(write_pack(tmp_path))


def test_a_date_in_june_is_not_a_share_grids_heading(player):
    assert player.ask("/daily", "2026/6/1")["date"] == "2026-06-01"


@pytest.mark.parametrize("line", ["crane", "cran", "==---"])
def test_a_finished_game_says_so_whatever_is_typed(player, line):
    player.ask("/giveup")
    assert player.refused(line).startswith("This game is over.")


def test_a_rows_word_is_faulted_before_its_marks(player):
    player.ask("/solve dordle")
    assert "five letters" in player.refused("abc -++++")

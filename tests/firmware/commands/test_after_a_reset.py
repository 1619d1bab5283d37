"""Marks or a 0 with no word are about the suggestion that was shown, even after a reset."""

import pytest

from support.player import Player
from wordle32_host import resources


class Impatient:
    def begin(self): ...
    def end(self): ...
    def look(self):
        return True


def advised_before_a_reset(folder, strategy, watcher=None):
    player = Player(resources.pack_path("en"), state=folder)
    player.ask("/solve", "crane ----=", "moist ---=-")
    player.session.player.pulse.watcher = watcher
    shown = player.ask(f"/strategy {strategy}")["suggest"][0]
    player.restart()
    return player, shown


@pytest.mark.parametrize("strategy", ["best", "entropy"])
@pytest.mark.parametrize("watcher", [None, Impatient()], ids=["patient", "hurried"])
def test_a_bare_reply_is_about_the_word_that_was_shown(tmp_path, strategy, watcher):
    player, shown = advised_before_a_reset(tmp_path, strategy, watcher)
    assert player.ask("0")["message"] == f"Leaving out {shown}."


@pytest.mark.parametrize("strategy", ["random", "distinct"])
def test_a_word_that_was_drawn_by_lot_must_be_typed(tmp_path, strategy):
    player, _ = advised_before_a_reset(tmp_path, strategy)
    assert "Type the word you played" in player.refused("-----")
    assert player.ask("/undo")["message"] == "Took back moist."

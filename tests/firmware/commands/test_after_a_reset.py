"""Marks or a 0 with no word are about the suggestion that was shown, even after a reset."""

import pytest

from support.player import Player
from wordle32_host import resources


class Impatient:
    def begin(self): ...
    def end(self): ...
    def look(self):
        return True


@pytest.mark.parametrize("strategy", ["best", "random", "distinct", "entropy"])
@pytest.mark.parametrize("watcher", [None, Impatient()], ids=["patient", "hurried"])
def test_a_bare_reply_is_about_the_word_that_was_shown(tmp_path, strategy, watcher):
    player = Player(resources.pack_path("en"), state=tmp_path)
    player.ask("/solve", "crane ----=", "moist ---=-")
    player.session.player.pulse.watcher = watcher
    shown = player.ask(f"/strategy {strategy}")["suggest"][0]
    player.restart()
    assert player.ask("0")["message"] == f"Leaving out {shown}."

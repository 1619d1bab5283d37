"""What follows an action: its result is shown, or the error that refused it."""

from __future__ import annotations

from ..compat import const
from ..errors import ConflictError, RefusedError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..actions.practice import Opening
    from ..coach.hints import Hint
    from ..errors import InputError
    from .scene import Errand, Scene


def show_refusal(scene: Scene, error: InputError, errand: Errand) -> None:
    scene.message = str(error)
    if isinstance(error, ConflictError):
        play = scene.current_play()
        play.conflict = error.slips
        if error.board:
            play.turn_to(error.board - 1)
        if error.slips:
            scene.call("mending.offer_slips", error.slips, True)
    elif isinstance(error, RefusedError) and error.reason == "trap":
        scene.warned_of = scene.player.state.game.guesses + [errand[1][0]]
    elif isinstance(error, RefusedError) and error.reason == "give up":
        scene.call("starting.ask_to_give_up", errand)


def show_opening(scene: Scene, opening: Opening | None) -> None:
    if opening and ". " in opening.text:  # it says more than the header does
        scene.message = opening.text
    # It may look just like the one before, whose typed letters must go all the same.
    scene.current_play().position = ()


def show_round(scene: Scene, _: object, row: tuple[int, list[int]] | None = None) -> None:
    """`row` was undone, or set aside while an earlier one was fixed."""
    if scene.current_play().fixing:  # a fix that changed nothing is over too
        scene.current_play().position = ()
    play = scene.current_play()
    if not (row and play.bring_back(*row)) and play.puzzle.slips:
        scene.call("mending.offer_slips", play.puzzle.slips, False)


def show_hint(scene: Scene, hint: Hint, board: str) -> None:
    scene.message = board * bool(hint.letter) + hint.text

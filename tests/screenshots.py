"""Plays on virtual boards, and saves what their screens show in docs/images/.

Run it as `python tests/screenshots.py`. It is here to use the tests' way of pressing buttons.
"""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from PIL import Image, ImageDraw
from tqdm import tqdm

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))  # as pytest does

from support.handheld import Handheld, local_session
from wordle32_host.virtual_board.board import VirtualBoard

IMAGES = Path(__file__).parents[1] / "docs" / "images"
BOARDS = ("cyd", "t-display", "cardputer", "oled")
CASE, OLED_GLOW = (38, 40, 46, 255), (150, 225, 255)
HEAP = "256K"  # ample, since these are no test of it
BEZEL, GAP = 9, 14
MISSES = ("slate", "round", "chimp", "badge", "fluky")


def history(session):
    """Lines that fill the statistics with a few weeks of games."""
    for seed, turns in enumerate((3, 4, 4, 2, 5, 4, 3, 6, 4, 3, 4, 5, 3, 4, 5), 100):
        session.handle(f"/play {seed}")
        answer = session.pack.alphabet.decode(session.game.answers[0])
        yield from (f"/play {seed}", *(word for word in MISSES[: turns - 1] if word != answer))
        yield answer


def tour(handheld):
    """The name of each screen, once it is up."""
    player = handheld.player
    answer = player.session.pack.alphabet.decode(player.session.game.answers[0])
    for word in ("moist", "rumor"):
        player.guess(word)
    player.spell(answer[:3])
    yield "game"
    player.spell(answer[3:])
    player.enter()
    yield "won"
    player.choose("Review")
    if player.ui.layout.height < 320:  # where the first move has a screen of its own
        player.next_screen()
    yield "review"
    player.pick("Statistics")
    if player.ui.layout.mono:
        player.next_screen()
    yield "statistics"
    player.open_menu()
    yield "menu"
    player.pick("Solver", "Wordle")
    player.colour("-=--+")
    player.colour("-=---", send=False)
    yield "solver"
    handheld.send("/seen femur", "/solve", "audio -----", "perst -+=--", "mercy =+=--")
    player.pick("Mistyped")
    yield "slips"
    player.pick("Row 1: U")
    yield "past answer"
    handheld.send("/quordle 3", "crane", "moist", "bulky")
    handheld.send(player.session.pack.alphabet.decode(player.session.game.answers[1]))
    player.spell("sh")
    yield "quordle"
    player.pick("History")
    yield "history"
    player.close()
    player.pick("Progress")
    yield "progress"
    player.close()
    player.pick("Give up", "Give it up")
    player.choose("Meaning")
    yield "meaning"
    player.close()
    player.pick("New game", "Set a secret word")
    player.send_letters("gho", send=False)
    yield "secret"


def photograph(name):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def virtual_board(**options):
            return stack.enter_context(VirtualBoard(folder / "port", **options))

        lines = [*history(local_session(["en"])), "/play 7", "crane"]
        handheld = Handheld(virtual_board, folder, name, ["en", "fr"], lines, HEAP)
        return {screen: handheld.screenshot() for screen in tour(handheld)}


def framed(shot, zoom):
    if shot.size == (128, 64):
        lit = shot.convert("L").point(lambda level: 255 * (level > 0))
        shot = Image.composite(Image.new("RGB", shot.size, OLED_GLOW), shot, lit)
    width, height = shot.width * zoom, shot.height * zoom
    frame = Image.new("RGBA", (width + 4 * BEZEL, height + 4 * BEZEL))
    draw = ImageDraw.Draw(frame)
    draw.rounded_rectangle((0, 0, frame.width - 1, frame.height - 1), 2 * BEZEL, CASE)
    glass = BEZEL, BEZEL, frame.width - BEZEL - 1, frame.height - BEZEL - 1
    draw.rounded_rectangle(glass, BEZEL, "black")
    frame.paste(shot.resize((width, height), Image.Resampling.NEAREST), (2 * BEZEL, 2 * BEZEL))
    return frame


def side_by_side(images):
    width = sum(image.width + GAP for image in images) - GAP
    strip = Image.new("RGBA", (width, max(image.height for image in images)))
    x = 0
    for image in images:
        strip.paste(image, (x, (strip.height - image.height) // 2))
        x += image.width + GAP
    return strip


def stacked(images):
    flipped = [image.transpose(Image.Transpose.TRANSPOSE) for image in images]
    return side_by_side(flipped).transpose(Image.Transpose.TRANSPOSE)


def main():
    IMAGES.mkdir(exist_ok=True)
    shots = {name: photograph(name) for name in tqdm(BOARDS, unit=" boards")}
    for name, screens in shots.items():
        zoom = 2 if name == "oled" else 1
        frames = [framed(shot, zoom) for screen, shot in screens.items() if screen != "won"]
        rows = [frames[at : at + 4] for at in range(0, len(frames), 4)]
        sheet = stacked([side_by_side(row) for row in rows])
        sheet.save(IMAGES / f"{name}.png", optimize=True)
    small = stacked([framed(shots["cardputer"]["review"], 2), framed(shots["oled"]["won"], 4)])
    composite = side_by_side(
        [framed(shots["cyd"]["game"], 2), framed(shots["t-display"]["solver"], 2), small]
    )
    composite.save(IMAGES / "screens.png", optimize=True)


if __name__ == "__main__":
    main()

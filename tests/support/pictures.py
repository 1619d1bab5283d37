"""Compares a test's screenshots with a stored sheet of them.

After a change to the screens, look at the new sheets that this writes, and commit them:

    WORDLE32_REFRESH_PICTURES=1 python3 tools/test.py tests/end_to_end/test_displays.py
"""

import os
from pathlib import Path

from PIL import Image, ImageChops

STORED = Path(__file__).parents[1] / "end_to_end" / "pictures"
MARGIN = 4
COLUMNS = 6
BACKGROUND = (90, 90, 130)


class Album:
    def __init__(self, handheld, folder):
        self._handheld, self._folder = handheld, folder
        self._shots = {}

    def take(self, name, *hidden):
        """`hidden` are rectangles whose content rests on the solver's tuning."""
        shot = self._shots[name] = self._handheld.screenshot()
        for x, y, width, height in hidden:
            shot.paste(BACKGROUND, (x, y, x + width, y + height))

    def compare(self, name):
        sheet, places = self._sheet()
        path = STORED / f"{name}.png"
        if os.environ.get("WORDLE32_REFRESH_PICTURES"):
            sheet.save(path, optimize=True)
        stored = Image.open(path).convert("RGB")
        wrong = [
            shot
            for shot, box in places.items()
            if ImageChops.difference(sheet.crop(box), stored.crop(box)).getbbox()
        ]
        if wrong:
            sheet.save(self._folder / path.name)
        assert not wrong, f"{wrong} differ from {path}; see {self._folder / path.name}"
        assert sheet.size == stored.size

    def _sheet(self):
        width, height = (side + MARGIN for side in self._handheld.hardware.size)
        rows = -(-len(self._shots) // COLUMNS)
        sheet = Image.new("RGB", (COLUMNS * width, rows * height), BACKGROUND)
        places = {}
        for i, (name, shot) in enumerate(self._shots.items()):
            x, y = i % COLUMNS * width, i // COLUMNS * height
            sheet.paste(shot, (x, y))
            places[name] = x, y, x + shot.width, y + shot.height
        return sheet, places

"""The wheel's order: which letters can continue a word, and how common each is.

Packs are sorted by last letter, so this takes a pass over all the words. The pass can be made
ahead of time, a few blocks at once, while the player is still looking at the letter before.
"""

from __future__ import annotations

from ..compat import const
from ..kernels import clear, zeros
from ..kernels.tallies import tally_next_letters
from ..rules import GREEN, GREY, WORD_LENGTH, letter_at, mark_at, word_of
from .styles import OPEN_MENU, PLAY_IT, RUB_OUT, TURN_PAGE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..pack import Pack
    from ..rules import Rows

_BLOCKS_AT_ONCE = const(6)


class Speller:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._blocks = [(tier.blocks, tier.weight + 1) for tier in pack.tiers if not tier.blocked]
        self._tallies = zeros("I", 32)
        self._prefix: bytes | None = None  # of the pass under way
        self._next_block = 0
        self._found: dict[int, tuple[bytes, bytes]] = {}  # by length, the last prefix and result

    def wheel(
        self, prefix: bytes, rows: Rows, known: bytearray, has_pages: bool
    ) -> tuple[list[int | str], int]:
        """With how many at its start lead to a word. The others are for a word the pack lacks."""
        if len(prefix) == WORD_LENGTH:
            return [PLAY_IT, RUB_OUT, OPEN_MENU], 0
        wheel: list[int | str] = [TURN_PAGE] * (has_pages and not prefix)
        wheel.extend(self._best_first(prefix, rows, known))
        useful = len(wheel)
        wheel.extend([RUB_OUT] * bool(prefix))
        wheel.extend([letter for letter in range(len(known)) if letter not in wheel])
        return wheel, useful

    def _best_first(self, prefix: bytes, rows: Rows, known: bytearray) -> list[int]:
        """The letters that follow `prefix` in some word, commonest first.

        A green for this place goes ahead of them, and letters known to be grey behind. That uses
        only what the screen shows, so the order gives nothing away.
        """
        while not self.prepare(prefix):
            pass
        place = len(prefix)
        green = [letter_at(word, place) for word, marks in rows if mark_at(marks, place) == GREEN]
        groups: tuple[list[int], ...] = [], [], []
        for letter in self._found[place][1]:
            groups[0 if letter in green else 2 if known[letter] == GREY else 1].append(letter)
        return groups[0] + groups[1] + groups[2]

    def prepare(self, prefix: bytes) -> bool:
        """Do a little of the work for `wheel`. True once it is all done."""
        found = self._found.get(len(prefix))
        if found and found[0] == prefix:
            return True
        pack, tallies = self._pack, self._tallies
        if prefix != self._prefix:
            self._prefix, self._next_block = prefix, 0
            clear(tallies)
        first = self._next_block
        self._next_block += _BLOCKS_AT_ONCE
        start = word_of(prefix)
        for blocks, weight in self._blocks:
            for block in range(max(first, blocks.start), min(self._next_block, blocks.stop)):
                count = pack.read_block(block)
                tally_next_letters(tallies, pack.block, count, start, len(prefix), weight)
        if self._next_block < pack.block_count:
            return False
        ranked = sorted((-tallies[letter], letter) for letter in range(32) if tallies[letter])
        self._found[len(prefix)] = prefix, bytes(letter for _, letter in ranked)
        self._prefix = None
        return True

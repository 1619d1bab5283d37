"""/drill: a game whose first row is given, and leads to a position that trips people up."""

from __future__ import annotations

from ..chance import draw, draw_answers
from ..compat import const
from ..errors import InputError
from ..game import Game
from ..rules import GREY, WORD_LENGTH, letter_at, mark_at, score
from .practice import read_seed, start

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..pack import Pack
    from ..session import Reply, Session

_SAMPLE_SIZE = const(30)
_ENDING = const(0xFFFFF)  # a word's last four letters
_LARGE_FAMILY = const(6)
_SMALLEST_FAMILY = const(4)


def do_drill(session: Session, argument: str) -> Reply:
    seed = read_seed(session, argument)
    pack = session.pack
    sample = draw_answers(pack, seed, min(_SAMPLE_SIZE, pack.answer_count))
    drills = [("family", _rhyming_family), ("double", _doubled_letter)]
    if seed % 2:
        drills.reverse()
    for name, find in drills:
        found = find(pack, sample, seed)
        if found:
            given, answer, advice = found
            game = Game("drill", [answer], seed)
            game.guess(given)
            reply = start(session, game, f"Drill {seed}. {advice}")
            reply.update(seed=seed, drill=name, given=pack.alphabet.decode(given))
            return reply
    raise InputError("This word list has no rhyming family or doubled letter to drill.")


def _rhyming_family(pack: Pack, sample: list[int], seed: int) -> tuple[int, int, str] | None:
    """A first row with four greens, and several words to fill the gap."""
    families: dict[int, list[int]] = {word & _ENDING: [] for word in sample}
    for word in _answers(pack):
        if word & _ENDING in families:
            families[word & _ENDING].append(word)
    family: list[int] = []
    for word in sample:
        if len(family) < min(_LARGE_FAMILY, len(families[word & _ENDING])):
            family = families[word & _ENDING]
    if len(family) < _SMALLEST_FAMILY:
        return None
    given = family.pop(draw(seed, -1) % len(family))
    answer = family[draw(seed, -2) % len(family)]
    return given, answer, "Many words end like this. Test several first letters in one guess."


def _doubled_letter(pack: Pack, sample: list[int], seed: int) -> tuple[int, int, str] | None:
    """A first row that finds the doubled letter once, and as many of the others as can be."""
    doubled = [word for word in sample if len(_letters(word)) == WORD_LENGTH - 1]
    if not doubled:
        return None
    answer = doubled[draw(seed, -1) % len(doubled)]
    best, most_found = None, 1
    for word in _answers(pack):
        feedback = score(word, answer)
        found = sum(mark_at(feedback, i) != GREY for i in range(WORD_LENGTH))
        if found > most_found and len(_letters(word)) == WORD_LENGTH:
            best, most_found = word, found
            if found == WORD_LENGTH - 1:
                break
    if best is None:
        return None
    return best, answer, "When no new letter seems to fit, an old one may be there twice."


def _letters(word: int) -> set[int]:
    return {letter_at(word, i) for i in range(WORD_LENGTH)}


def _answers(pack: Pack) -> Iterator[int]:
    for tier in pack.tiers:
        if tier.answers:
            yield from pack.words(tier)

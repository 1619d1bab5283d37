"""/hint: first how many words are left, then a useful letter, then a good guess."""

from __future__ import annotations

from ..compat import const
from ..errors import InputError
from ..puzzle import letter_marks
from ..rules import GREEN, WORD_LENGTH, letter_at, mark_at
from . import no_argument

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..rules import Rows
    from ..session import Reply, Session
    from ..solver import Advice

_LAST_STEP = const(3)
_SAMPLE_SIZE = const(100)  # of the likeliest words, to weigh a letter by


def do_hint(session: Session, argument: str) -> Reply:
    """Hints come from the rows alone, never from the answer."""
    no_argument(argument)
    mode = session.mode
    if mode.state != "playing":
        raise InputError("This game is over. /review looks back at it.")
    step = min(mode.hint_step + 1, _LAST_STEP)
    refused = session.round.refused if session.solving and session.round else []
    reply = (_count, _letter, _guess)[step - 1](session, refused)
    mode.hint_step = reply["step"] = step
    if not session.solving:
        session.game.hinted = True
    if step < _LAST_STEP:
        reply["text"] = ("/hint again gives " + ("a letter." if step == 1 else "a guess."),)
    return reply


def _count(session: Session, refused: list[int]) -> Reply:
    mode = session.mode
    sentences = []
    for board in mode.open_boards():
        candidates = session.solver.select(mode.boards[board], refused)
        left, likely = candidates.left(), candidates.likely()
        sentences.append(
            (f"Board {board + 1}: " if len(mode.boards) > 1 else "")
            + (f"{left} words fit" if left != 1 else "1 word fits")
            + (f", {likely} likely." if likely < left else ".")
        )
    return {"hint": " ".join(sentences)}


def _letter(session: Session, refused: list[int]) -> Reply:
    """The untried letter that comes nearest to halving the likeliest words."""
    mode = session.mode
    rows = mode.boards[mode.open_boards()[0]]
    candidates = session.solver.select(rows, refused)
    count = min(_SAMPLE_SIZE, candidates.likely() or candidates.left())
    # Spread over the words, because neighbours in a pack share their endings.
    stride = max(1, candidates.likely() // _SAMPLE_SIZE)
    words = [w for i, w in zip(range(count * stride), candidates.words()) if i % stride == 0]
    if not words:
        return {"hint": "No word in this list fits."}
    tried = letter_marks(rows)
    holders: dict[int, int] = {}
    for word in words:
        for letter in {letter_at(word, i) for i in range(WORD_LENGTH)}:
            if letter not in tried:
                holders[letter] = holders.get(letter, 0) + 1
    if not holders:
        return _place(session, rows, words[0])
    best = min((abs(2 * held - len(words)), letter) for letter, held in holders.items())[1]
    name = session.pack.alphabet.letters[best]
    return {"hint": f"Try a word with the letter {name}.", "letter": name}


def _place(session: Session, rows: Rows, word: int) -> Reply:
    """When no new letter is left to find: where an old one might go."""
    unknown = [i for i in range(WORD_LENGTH) if all(mark_at(f, i) != GREEN for _, f in rows)]
    place = unknown[0] if unknown else 0
    name = session.pack.alphabet.letters[letter_at(word, place)]
    return {
        "hint": f"You have found every letter. Try {name} in place {place + 1}.",
        "letter": name,
    }


def _guess(session: Session, refused: list[int]) -> Reply:
    mode = session.mode
    if mode.kind in ("wordle", "daily", "drill"):
        return {"search": (mode.boards[0], session.in_hard_mode(), refused, "best")}
    from .variants import advise_variant

    return name_guess(session, advise_variant(session, mode, refused))


def name_guess(session: Session, advice: Advice) -> Reply:
    if not advice.suggest:
        return {"hint": "No word in this list fits."}
    word = session.pack.alphabet.decode(advice.suggest[0])
    return {"hint": f"A good guess is {word}.", "guess": word}

"""The code for a word that one player sets for another. It hides the word only from a glance."""

from __future__ import annotations

from binascii import crc32

from .compat import const
from .errors import InputError
from .rules import WORD_MASK, letters_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .alphabet import Alphabet

CODE_LETTERS = const("abcdefghjkmnpqrstuvwxyz")  # none that looks like 1 or 0
CODE_LENGTH = const(7)
# A code, as a number, leaves its alphabet's remainder when it is divided by this prime. So one
# wrong letter, or two that are swapped, are always noticed.
_CHECK = const(101)
# Multiplying by one undoes the other, in 25 bits. It makes the codes of like words unlike.
_SCRAMBLE = const(20_737_779)
_UNSCRAMBLE = const(32_201_275)


def code_for(alphabet: Alphabet, word: int) -> str:
    """Codes are passed between boards and releases, so this may never change."""
    number, code = _mixed(word, _SCRAMBLE) * _CHECK + _remainder(alphabet), ""
    for _ in range(CODE_LENGTH):
        number, digit = divmod(number, len(CODE_LETTERS))
        code += CODE_LETTERS[digit : digit + 1]
    return code


def word_for(alphabet: Alphabet, code: str) -> int:
    digits = [CODE_LETTERS.find(code[at : at + 1].lower()) for at in range(len(code))]
    number = sum(digit * len(CODE_LETTERS) ** at for at, digit in enumerate(digits))
    mixed, remainder = divmod(number, _CHECK)
    word = _mixed(mixed, _UNSCRAMBLE)
    if (
        len(digits) != CODE_LENGTH
        or min(digits) < 0
        or mixed > WORD_MASK
        or remainder != _remainder(alphabet)
        or max(letters_of(word)) >= len(alphabet.letters)
    ):
        raise InputError("That code is mistyped, or is for a word list with other letters.")
    return word


def _mixed(bits: int, factor: int) -> int:
    """A product spreads low bits upwards, and the shift, which is its own inverse, downwards."""
    bits = bits * factor & WORD_MASK
    return (bits ^ bits >> 13) * factor & WORD_MASK


def _remainder(alphabet: Alphabet) -> int:
    return int(crc32(alphabet.letters.encode()) % _CHECK)

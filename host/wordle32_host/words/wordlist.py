"""What goes into a pack: words in weighted tiers, a language's letters, and opening books."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Tier:
    """Words that are equally likely as answers."""

    weight: int
    words: tuple[str, ...]
    answers: bool = False
    """Practice games draw from this tier."""
    blocked: bool = False
    """Accepted when typed, but suggested only when nothing else fits."""


@dataclass(frozen=True)
class WordList:
    """Tiers come heaviest first, with the answers leading and a blocked one last."""

    language: str
    letters: str
    folds: Mapping[str, str]
    """What a typed character other than `letters` and A to Z stands for: É for e, œ for oe."""
    tiers: tuple[Tier, ...]

    def folds_text(self) -> str:
        """The folds as a pack stores them, and as the firmware's Alphabet takes them."""
        return "".join(f"{source}\t{target}\n" for source, target in sorted(self.folds.items()))


@dataclass(frozen=True)
class BookMove:
    """A planned guess, and the planned reply to each feedback that has one."""

    guess: str
    replies: Mapping[int, "BookMove"] = field(default_factory=dict)


@dataclass(frozen=True)
class Books:
    normal: BookMove | None = None
    hard: BookMove | None = None

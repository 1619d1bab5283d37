"""Trims a WordNet definition to one plain line."""

import re

USUAL_LENGTH = 90
"""A longer clause is cut, if it has a place where a phrase ends."""
_LEAST_AFTER_A_CUT = 36

_ASIDE = re.compile(r" *\([^()]*(?:\)|$)")
_PLAINER = (
    (r"[\s_]+", " "),
    ("`", "'"),
    (r",(?=[a-z])", ", "),
    (r"\binformal terms for\b", "informal term for"),
)
_NEW_PHRASE = re.compile(
    r",? (?:(?:and|or|but) )?(?=(?:that|which|who|whose|where|when|while|with|having|used|usually"
    r"|especially|typically|often|sometimes|such as|as in|as by|consisting|containing|including"
    r"|resembling|characterized|in which|on which|by which|from which|through which|in order"
    r"|so that|so as)\b)"
)
# A phrase is not over after one of these.
_UNFINISHED = re.compile(
    r"\b(?:a|an|the|and|or|but|of|to|in|on|at|by|as|for|from|with|into|through|is|are|be|that"
    r"|which|who|so|such|not|usually|especially|typically|often|sometimes|\w+ed|made|worn|\w+ing)$"
)


def clauses(definition: str) -> list[str]:
    """The alternative wordings, without what is in brackets."""
    while _ASIDE.search(definition):
        definition = _ASIDE.sub("", definition)
    for wording, plainer in _PLAINER:
        definition = re.sub(wording, plainer, definition)
    parts = (part.strip(" ,.:") for part in definition.split(";"))
    return [re.sub(r"\betc$", "etc.", part) for part in parts if part]


def shortened(clause: str) -> str:
    if len(clause) <= USUAL_LENGTH:
        return clause
    cuts = [clause[: match.start()] for match in _NEW_PHRASE.finditer(clause)]
    whole = [cut for cut in cuts if len(cut) >= _LEAST_AFTER_A_CUT and not _UNFINISHED.search(cut)]
    short = [cut for cut in whole if len(cut) <= USUAL_LENGTH]
    return short[-1] if short else whole[0] if whole else clause

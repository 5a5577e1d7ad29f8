"""The notations in which people write a word's morphemes."""

import re

from unmorph.core.errors import InputError
from unmorph.core.formats.sigmorphon import MARK, parse_sigmorphon
from unmorph.core.notation import parse_notation
from unmorph.core.tree import Label

#: In order of precedence, since a morpheme may hold a later one: `ice cream @@s`.
SEPARATORS = (MARK, "+", "|", "·", "/", "-", "=", " ")

_LEIPZIG = re.compile("[-=]")


def parse_segmentation(
    text: str, word: str = ""
) -> tuple[tuple[str, ...], tuple[Label, ...] | None]:
    """Read morphemes, and labels if they are marked.

    The separator is the first that `text` has more of than the word does, so that the hyphen of
    well-being is not taken for one.
    """
    separator = next((s for s in SEPARATORS if text.count(s) > word.count(s)), None)
    if separator == "+" or "\\+" in text:
        return parse_notation(text)
    if separator is None:
        return (text,), None
    if separator == " ":
        pieces = text.split()
    elif separator in "-=":
        # Either joins morphemes (un-kind=s), or marks the affixes among spaced ones (un- kind).
        pieces = _LEIPZIG.split(re.sub(r"-\s+-", "-", text))
    elif separator == MARK and len(marked := parse_sigmorphon(text)) > 1:
        pieces = list(filter(None, marked))
    else:
        pieces = text.split(separator)
    morphemes = tuple(piece.strip() for piece in pieces)
    if not all(morphemes):
        raise InputError(f"{text!r:.80} has an empty morpheme")
    return morphemes, None

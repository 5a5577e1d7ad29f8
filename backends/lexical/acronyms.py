"""What a word's capitals say about its parts."""

import re
from collections.abc import Sequence

from unmorph.backends.lexical.lexicon import Lexicon
from unmorph.core.tree import Mono, MorphTree, Split
from unmorph.core.types import Decomposition

_CAPITALS_THEN_ENDING = re.compile(r"([A-Z][A-Z0-9&]+)('?[a-z]+)")
# In a word this common, a second capital is a slip of the shift key: WHen.
_SLIP_ZIPF = 4.5
# Capitals are also used for stress.
_CONFIDENCE_IN_TEXT = 0.9


def inflected_acronym(typed: str, words: Lexicon) -> MorphTree | None:
    """Return the tree of a word such as URLs or DMed, whose capitals mark out its root."""
    if not (match := _CAPITALS_THEN_ENDING.fullmatch(typed)):
        return None
    text, root = typed.lower(), match[1].lower()
    ending = words.inventory.affix(match[2], "inflection")
    if ending.entry is None or words.zipf(words.find(text)) >= _SLIP_ZIPF:
        return None
    return Split(Mono(root), ending, text, len(root))


def with_acronyms(
    results: list[Decomposition], sentences: Sequence[Sequence[str]], acronyms: frozenset[str]
) -> list[Decomposition]:
    """Make the acronyms whole among the results for some sentences: LED is no past tense."""
    start = 0
    for words in sentences:
        if not acronyms.isdisjoint(words):
            for at, word in enumerate(words):
                if word in acronyms and _stands_out(words, at):
                    whole = Decomposition.from_tree(word, Mono(word.lower()), _CONFIDENCE_IN_TEXT)
                    results[start + at] = whole
        start += len(words)
    return results


def _stands_out(words: Sequence[str], at: int) -> bool:
    """Tell whether a word's capitals are its own, and not those of a heading."""
    neighbours = words[max(at - 1, 0) : at + 2]
    return any(word != word.upper() for word in neighbours)

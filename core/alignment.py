"""Find where canonical morphemes lie in a word that may spell them differently."""

import functools
from collections.abc import Sequence
from itertools import accumulate, pairwise

from unmorph.core.tree import Label

# How many more letters than its canonical form a morpheme can take up (s in "quizzes").
_MAX_GROWTH = 4


def align(
    word: str, morphemes: Sequence[str], labels: Sequence[Label]
) -> tuple[tuple[int, int], ...]:
    """Return one span for each morpheme. The spans are in order and cover the word.

    An inflection that the word does not spell (went is go+ed) gets an empty span.
    """
    if len(morphemes) < 2:
        return ((0, len(word)),) * len(morphemes)
    stem = "".join(morphemes)
    if stem == word:
        return _end_to_end(*map(len, morphemes))
    spans, end = [], len(word)
    for index in range(len(morphemes) - 1, 0, -1):
        surface, morpheme = word[:end], morphemes[index]
        stem = stem.removesuffix(morpheme)
        is_unspelt = labels[index] == "inflection" and _is_unspelt(surface, stem, morpheme)
        cut = end if is_unspelt else _best_cut(surface, stem, morpheme)
        spans.append((cut, end))
        end = cut
    return ((0, end), *reversed(spans))


def _is_unspelt(surface: str, stem: str, inflection: str) -> bool:
    """Tell whether the word lacks the ending, or is another word than its stem: is for be."""
    has_ending = surface.endswith(inflection[-1:]) or surface[-1:] == inflection[:1] == "'"
    return not has_ending or set(surface[: -len(inflection)]).isdisjoint(stem)


@functools.lru_cache(maxsize=4096)
def _end_to_end(*lengths: int) -> tuple[tuple[int, int], ...]:
    return tuple(pairwise(accumulate(lengths, initial=0)))


def _best_cut(surface: str, stem: str, last: str) -> int:
    """Cut `surface` so that its two sides are closest to `stem` and `last`."""
    from rapidfuzz.distance import Levenshtein  # slow to import, and a graph's words come cut

    def cost(cut: int) -> tuple[int, bool, int]:
        edits = Levenshtein.distance(surface[:cut], stem) + Levenshtein.distance(
            surface[cut:], last
        )
        # Ties keep a doubled letter together (runn|ing), then go to the earlier cut (box|es).
        return edits, surface[cut - 1 : cut] == surface[cut : cut + 1], cut

    spelt = len(surface) - len(last)
    earliest = max(spelt - _MAX_GROWTH, 1 if surface else 0)
    best = cost(likeliest := max(earliest, spelt))
    # A cut costs at least what the two sides' lengths are out by, so few can rival that one.
    centre, edits = len(stem) + spelt, best[0]
    for cut in range((centre - edits + 1) // 2, (centre + edits) // 2 + 1):
        if cut != likeliest and earliest <= cut <= len(surface):
            best = min(best, cost(cut))
    return best[2]

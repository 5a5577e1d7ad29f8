"""Find where canonical morphemes lie in a word that may spell them differently."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from unmorph.core.tree import Label

# How many more letters than its canonical form a morpheme can take up (s in "quizzes").
_MAX_GROWTH = 4


def align(word: str, morphemes: Sequence[str], labels: Sequence[Label]) -> list[tuple[int, int]]:
    """Return one span for each morpheme. The spans are in order and cover the word.

    An inflection that the word does not spell (went is go+ed) gets an empty span.
    """
    if len(morphemes) < 2:
        return [(0, len(word))] * len(morphemes)
    canonical = "".join(morphemes)
    starts = [0, *accumulate(map(len, morphemes))]
    if canonical == word:
        return list(pairwise(starts))
    cuts = [len(word)]
    for index in range(len(morphemes) - 1, 0, -1):
        surface, morpheme = word[: cuts[-1]], morphemes[index]
        if labels[index] == "inflection" and surface[-1:] != morpheme[-1:]:
            cuts.append(len(surface))
        else:
            cuts.append(_best_cut(surface, canonical[: starts[index]], morpheme))
    return list(pairwise([0, *reversed(cuts)]))


def _best_cut(surface: str, stem: str, last: str) -> int:
    """Cut `surface` so that its two sides are closest to `stem` and `last`."""

    def cost(cut: int) -> tuple[int, bool]:
        edits = Levenshtein.distance(surface[:cut], stem) + Levenshtein.distance(
            surface[cut:], last
        )
        # Ties keep a doubled letter together (runn|ing), then go to the earlier cut (box|es).
        return edits, surface[cut - 1 : cut] == surface[cut : cut + 1]

    earliest = max(min(1, len(surface)), len(surface) - len(last) - _MAX_GROWTH)
    return min(range(earliest, len(surface) + 1), key=cost)

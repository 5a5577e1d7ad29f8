"""The stems inside a word, from its lemma down to its root."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from unmorph.core.types import Decomposition
from unmorph.core.words import normalise

#: Stems lose at most this many affixes from each end; the root is reached in any case.
_MAX_STEPS = 6


class Stem(NamedTuple):
    """A word with some of its affixes taken off."""

    form: str
    kind: Literal["exact", "lemma", "stem", "root"]
    removed: tuple[str, ...]
    #: False if it lost a prefix and kept a suffix. Such a form may be an unrelated word, as
    #: former is to reformer.
    is_sure: bool


def stems_of(result: Decomposition, root: int | None = None) -> Iterator[Stem]:
    """Yield the word, its lemma, each stem and its root, nearest first.

    Each holds all the word's roots. `root`, an index among the morphemes, asks for that root alone.
    """
    morphemes, labels, spans = result.morphemes, result.labels, result.spans
    roots = [i for i, label in enumerate(labels) if label == "root"]
    if not roots:
        return
    first, last = (roots[0], roots[-1]) if root is None else (root, root)
    is_woven = "pattern" in labels
    if is_woven:
        # The pattern makes the stem out of the root, so it stays until only the root is left.
        first, last = min(first, labels.index("pattern")), max(last, labels.index("pattern"))
    whole = lemma = len(morphemes) - 1
    while lemma > last and labels[lemma] == "inflection":
        lemma -= 1

    def stem(start: int, end: int) -> Stem:
        # The word's own spelling holds inside a stem (decis|ion), but not at its end (hop|ing).
        if start == end and whole:
            form = morphemes[end]
        elif end == whole or labels[end] == "inflection" or (is_woven and end == last):
            form = normalise(result.word[spans[start][0] : spans[end][1]])
        else:
            form = normalise(result.word[spans[start][0] : spans[end][0]]) + morphemes[end]
        removed = morphemes[:start] + morphemes[end + 1 :]
        if start == 0 and end >= lemma:
            return Stem(form, "lemma" if removed else "exact", removed, True)
        return Stem(form, "root" if start == end else "stem", removed, start == 0 or end == last)

    starts = {*range(min(first, _MAX_STEPS)), first}
    ends = {*range(max(last, lemma - _MAX_STEPS), lemma + 1), last}
    stretches = [(0, end) for end in range(whole, max(lemma, whole - _MAX_STEPS), -1)]
    stretches += sorted(((s, e) for s in starts for e in ends), key=lambda s: (s[0] - s[1], s[0]))
    yield from (stem(start, end) for start, end in stretches)
    if is_woven:
        yield Stem(morphemes[roots[0]], "root", morphemes[:first] + morphemes[last + 1 :], True)

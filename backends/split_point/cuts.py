"""A flat analysis as the series of binary cuts that the model makes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from unmorph.core.alignment import align
from unmorph.core.tree import Label


class Edit(NamedTuple):
    """Restores the left side of a cut: (1, "y") makes happy of happi."""

    strip: int
    append: str

    def apply(self, left: str) -> str:
        """Return the restored text. It is left alone if none of it would remain."""
        return left[: len(left) - self.strip] + self.append if self.strip < len(left) else left


NO_EDIT = Edit(0, "")


class Cut(NamedTuple):
    """How to divide a text. The label is the affix's, or "root" between a compound's halves."""

    position: int
    label: Label
    #: None where no edit of the left side gives the gold, as in went.
    edit: Edit | None


def cuts_of(
    word: str, morphemes: Sequence[str], labels: Sequence[Label]
) -> Iterator[tuple[str, Cut | None]]:
    """Yield the word and each stem inside it, with its cut, or None if it is one morpheme."""
    if len(morphemes) == 1:
        yield word, None
        return
    label: Label
    if labels[-1] in ("suffix", "inflection"):
        at, label = len(morphemes) - 1, labels[-1]
    elif labels[0] == "prefix":
        at, label = 1, "prefix"
    else:
        at, label = len(morphemes) - 1, "root"
    starts = [start for start, _ in align(word, morphemes, labels)]
    left = word[: starts[at - 1]] + morphemes[at - 1]
    right = word[starts[at] :] if at + 1 < len(starts) else morphemes[at]

    if word.endswith(right) and len(right) < len(word):
        position = len(word) - len(right)
        kept = Prefix.similarity(word[:position], left)
        yield word, Cut(position, label, Edit(position - kept, left[kept:]) if kept else None)
    else:
        yield word, Cut(min(starts[at], len(word) - 1), label, None)
    if label != "prefix":
        yield from cuts_of(left, morphemes[:at], labels[:at])
    if label in ("prefix", "root"):
        yield from cuts_of(right, morphemes[at:], labels[at:])

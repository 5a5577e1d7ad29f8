"""Results and training examples."""

from __future__ import annotations

from typing import TypeAlias

from attrs import frozen

from unmorph.core.alignment import align
from unmorph.core.tree import Label, MorphTree, build_tree, flatten_tree
from unmorph.core.words import normalise_with_offsets

Span: TypeAlias = tuple[int, int]


@frozen
class Decomposition:
    """A word taken apart. `spans` index `word`, which is the word as it was given."""

    word: str
    morphemes: tuple[str, ...]
    labels: tuple[Label, ...]
    spans: tuple[Span, ...]
    confidence: float

    def __attrs_post_init__(self) -> None:
        if not len(self.morphemes) == len(self.labels) == len(self.spans):
            raise ValueError(f"{self.word!r} needs one label and one span for each morpheme")

    @property
    def roots(self) -> tuple[str, ...]:
        """The morphemes labelled as roots: one for most words, several for a compound."""
        pairs = zip(self.morphemes, self.labels, strict=True)
        return tuple([morpheme for morpheme, label in pairs if label == "root"])

    @property
    def tree(self) -> MorphTree:
        """The same analysis as a binary tree."""
        return build_tree(self.morphemes, self.labels)

    @classmethod
    def from_tree(cls, word: str, tree: MorphTree, confidence: float = 1.0) -> Decomposition:
        """Flatten a tree and align its morphemes to the word."""
        morphemes, labels = flatten_tree(tree)
        text, offsets = normalise_with_offsets(word)
        spans = tuple((offsets[a], offsets[b]) for a, b in align(text, morphemes, labels))
        return cls(word, morphemes, labels, spans, confidence)


@frozen
class Analysis:
    """A model's reading of a normalised word, before it is aligned to what the user typed."""

    morphemes: tuple[str, ...]
    labels: tuple[Label, ...]
    confidence: float


@frozen
class Example:
    """A word with its gold morphemes. `labels` is None where the source gives none."""

    word: str
    morphemes: tuple[str, ...]
    labels: tuple[Label, ...] | None = None
    kind: str = ""

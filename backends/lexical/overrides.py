"""A user's own analyses, which win over the model's."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import attrs

from unmorph.backends.lexical.recipes import Reading
from unmorph.backends.lexical.rules import Affix
from unmorph.backends.shared.inventory import Inventory
from unmorph.core.formats.overrides import read_overrides
from unmorph.core.tree import Label, MorphTree, Split, leaves
from unmorph.core.types import Analysis, Decomposition


class Overrides:
    """An override also holds inside longer words: one for business settles businesses."""

    def __init__(
        self,
        path: Path,
        affixes: Sequence[Affix],
        inventory: Inventory,
        analyse: Callable[[Sequence[str], int], list[list[Analysis]]],
    ) -> None:
        self._analyses: dict[str, Analysis] = {}
        given = read_overrides(path)
        # The commonest affixes come first, and their labels are the ones to keep.
        prefixes = {affix.morpheme for affix in affixes if affix.label == "prefix"}
        endings: dict[str, Label] = {
            affix.morpheme: affix.label for affix in reversed(affixes) if affix.label != "prefix"
        }
        ranks = {affix.morpheme: -rank for rank, affix in reversed(list(enumerate(affixes)))}
        #: The overrides by the morphemes that the model gives their words.
        self._replaced: dict[tuple[str, ...], list[str]] = {}
        for word, (own, *_) in zip(given, analyse(list(given), 1), strict=True):
            morphemes, labels = given[word]
            if labels is None and morphemes == own.morphemes:
                labels = own.labels
            labels = labels or _label(morphemes, prefixes, endings, ranks)
            is_same = (morphemes, labels) == (own.morphemes, own.labels)
            tree = own.tree if is_same else _tree(word, morphemes, labels, inventory)
            self._analyses[word] = Analysis(morphemes, labels, 1.0, tree)
            self._replaced.setdefault(own.morphemes, []).append(word)

    def __contains__(self, word: str) -> bool:
        return word in self._analyses

    def __iter__(self) -> Iterator[str]:
        return iter(self._analyses)

    def apply(self, word: str, ranked: list[Analysis]) -> list[Analysis]:
        """Put a word's analyses in line with the overrides."""
        word = word.lower()
        if word in self._analyses:
            return [self._analyses[word]]
        distinct: dict[object, Analysis] = {}
        for analysis in ranked:
            changed = self._within(word, analysis)
            distinct.setdefault(changed.tree or changed.morphemes, changed)
        return list(distinct.values())

    def related_roots(self, root: str) -> set[str]:
        """Return the model's roots for the words that may have this root after the overrides."""
        return {root}.union(
            *(
                own
                for own, words in self._replaced.items()
                if any(root in self._analyses[word].morphemes for word in words)
            )
        )

    def _within(self, word: str, analysis: Analysis) -> Analysis:
        """Replace the longest run of morphemes that the model also gives an overridden word."""
        reading = Reading(analysis.morphemes, analysis.labels)
        count = len(reading.morphemes)
        for size in range(count - 1, 0, -1):
            for start in range(count - size + 1):
                run = reading.part(start, start + size)
                for stem in self._replaced.get(run.morphemes, ()):
                    # A suffix may change its stem's last letter.
                    if "root" in run.labels and stem[:-1] in word:
                        before, after = reading.part(None, start), reading.part(start + size, None)
                        given = self._analyses[stem]
                        changed = before.then(Reading(given.morphemes, given.labels)).then(after)
                        tree = _grafted(analysis.tree, start, size, given.tree)
                        return Analysis(*changed, analysis.confidence, tree)
        return analysis


def _tree(
    word: str, morphemes: tuple[str, ...], labels: tuple[Label, ...], inventory: Inventory
) -> MorphTree:
    """Return the conventional tree of an override, with its steps spelt."""
    return Decomposition.from_tree(word, inventory.bracket(morphemes, labels)).tree


def _grafted(
    tree: MorphTree | None, start: int, size: int, stem: MorphTree | None
) -> MorphTree | None:
    """Put a stem in the place of a run of morphemes, if that run is one step of the tree."""
    if tree and not start and size == len(leaves(tree)):
        return stem
    if not isinstance(tree, Split):
        return None
    middle = len(leaves(tree.left))
    if start < middle:
        left = _grafted(tree.left, start, size, stem)
        return left and attrs.evolve(tree, left=left)
    right = _grafted(tree.right, start - middle, size, stem)
    return right and attrs.evolve(tree, right=right)


def _label(
    morphemes: tuple[str, ...], prefixes: set[str], endings: dict[str, Label], ranks: dict[str, int]
) -> tuple[Label, ...]:
    """Take the least affix-like morpheme as a root, and label the rest as the model's affixes."""
    root = min(
        morphemes, key=lambda morpheme: (ranks.get(morpheme, -len(ranks) - 1e9), -len(morpheme))
    )
    at = morphemes.index(root)
    before: list[Label] = ["prefix" if part in prefixes else "root" for part in morphemes[:at]]
    return (*before, "root", *(endings.get(part, "root") for part in morphemes[at + 1 :]))

"""The steps by which the search took a word apart, and the tree that they give."""

from typing import NamedTuple, TypeAlias

from unmorph.backends.lexical.bound_bases import BoundBaseParser
from unmorph.backends.lexical.graph import cut_between
from unmorph.backends.lexical.lexicon import Lexicon
from unmorph.backends.lexical.recipes import Reading
from unmorph.backends.lexical.rules import FIRST_AFFIX, SPLIT_KNOWN, WHOLE
from unmorph.core.derivation import as_derived, join, join_under_inflection
from unmorph.core.tree import Mono, MorphTree


class Taken(NamedTuple):
    """A step from a text to its stem. If the stem `is_known`, the lexicon reads the rest."""

    text: str
    affix: int
    stem: str
    is_known: bool


#: The outermost step comes first.
Trail: TypeAlias = tuple[Taken, ...]


class Retracer:
    """Takes a trail's steps again, outwards. With a `parser`, it looks into unknown roots too."""

    def __init__(
        self, affixes: list[Reading], words: Lexicon, full: bool, parser: BoundBaseParser | None
    ) -> None:
        self._affixes, self._words, self._full, self._parser = affixes, words, full, parser

    def tree(self, trail: Trail) -> MorphTree | None:
        """Return the trail's tree. There is none if the lexicon has none for one of its stems."""
        tree = self._stem(trail[-1].stem, trail[-1].is_known)
        for step in reversed(trail):
            if tree and step.affix != WHOLE:
                tree = self._built_on(tree, step)
        return tree

    def _stem(self, text: str, is_known: bool) -> MorphTree | None:
        if is_known or self._has_history(text):
            return self._words.analysis(text, self._words.find(text), self._full).tree
        return (self._parser and self._parser.parse(text)) or Mono(text)

    def _built_on(self, tree: MorphTree, step: Taken) -> MorphTree | None:
        text, affix, stem, _ = step
        if affix < FIRST_AFFIX:
            cut = len(text) - len(stem)
            left = self._stem(text[:cut], affix == SPLIT_KNOWN)
            return left and join_under_inflection(left, as_derived(tree), text, cut)
        (morpheme,), (label,) = self._affixes[affix]
        inventory = self._words.inventory
        mono = inventory.affix(morpheme, label)
        if label == "prefix":
            cut = cut_between(text, morpheme, stem, "root")
            return join_under_inflection(mono, as_derived(tree), text, cut)
        cut = cut_between(text, stem, morpheme, label)
        return join(tree, mono, text, cut, inventory.name_change(stem, morpheme, text))

    def _has_history(self, text: str) -> bool:
        """Tell whether a root that the ranker left whole is a word that full depth may go into."""
        words, entry = self._words, self._words.find(text)
        is_listed = self._parser is not None and words.is_listed(entry)
        return is_listed and len(words.reading(text, entry).morphemes) == 1

"""Read MorphyNet's two English files as steps from a source word to a target word."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from unmorph.core.formats.text import read_lines
from unmorph.core.tree import Label
from unmorph.core.words import normalise

_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*'?")


class Step(NamedTuple):
    """One affix added to a source word. `affix` is empty where the file gives no segmentation."""

    source: str
    target: str
    affix: str
    label: Label


@frozen
class Rows:
    """MorphyNet's content, with no trace of its row order."""

    steps: frozenset[Step]
    #: Every lemma of the inflection file, and those among them that are nouns.
    lemmas: frozenset[str]
    nouns: frozenset[str]


def is_word(text: str) -> bool:
    """Tell whether the text is letters, with at most hyphens and apostrophes among them."""
    return _WORD.fullmatch(text) is not None


def _fields(path: Path, count: int) -> Iterator[list[str]]:
    for line in read_lines(path):
        fields = normalise(line).split("\t")
        if len(fields) == count and is_word(fields[0]) and is_word(fields[1]):
            yield fields


def read_rows(derivational: Path, inflectional: Path) -> Rows:
    """Read both files, leaving out rows that are not about words."""
    steps, lemmas, nouns = set(), set(), set()
    for source, target, _, _, affix, side in _fields(derivational, 6):
        if source != target and is_word(affix):
            steps.add(Step(source, target, affix, "prefix" if side == "prefix" else "suffix"))
    for lemma, form, features, segmentation in _fields(inflectional, 4):
        lemmas.add(lemma)
        if features == "n;sg":
            nouns.add(lemma)
        if lemma != form:
            ending = segmentation.partition("|")[2]
            steps.add(Step(lemma, form, ending if ending.isalpha() else "", "inflection"))
    return Rows(frozenset(steps), frozenset(lemmas), frozenset(nouns))

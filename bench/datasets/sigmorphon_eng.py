"""English from the SIGMORPHON 2022 task: the official test set, with other training data.

The official training file is not used. Its place is taken by most of the official dev file, and by
`morphynet-en` without any word of the official dev and test files.
"""

import functools
from collections import Counter
from collections.abc import Mapping
from typing import Any

import attrs

from unmorph.bench.dataset import SPLITS, Dataset
from unmorph.bench.datasets import morphynet
from unmorph.bench.datasets.sigmorphon import task_file
from unmorph.bench.english import english_resources
from unmorph.bench.sigmorphon import read_examples
from unmorph.core.tree import Label
from unmorph.core.types import Example
from unmorph.core.words import normalise

NAME = "sigmorphon-eng"
_OFFICIAL_DEV = task_file(
    "eng.word.dev.tsv", "c153babf32993fda8aa9ed5d64c36ee49bee3d7962f1b1d4bebb7c9fd4f506b8"
)
_OFFICIAL_TEST = task_file(
    "eng.word.test.gold.tsv", "fe2e2ad0a9fddb3dc2ed4a2edb62641826fb80d8762f0db870f82f71ebb04c46"
)
# One in this many words of the official dev file stays a dev word.
_DEV_STEP = 20


def _load(split: str) -> list[Example]:
    if split == "test":
        return read_examples(_OFFICIAL_TEST.require(NAME))
    if split == "dev":
        return read_examples(_OFFICIAL_DEV.require(NAME))[::_DEV_STEP]
    official, background = _training_parts()
    return official + background


@functools.cache
def _training_parts() -> tuple[list[Example], list[Example]]:
    """Return the training words from the official dev file, and those from MorphyNet."""
    taken = {normalise(example.word) for split in SPLITS[1:] for example in _load(split)}
    official = [
        example
        for example in read_examples(_OFFICIAL_DEV.require(NAME))
        if normalise(example.word) not in taken and all(example.morphemes)
    ]
    taken.update(normalise(example.word) for example in official)
    background = [
        example
        for split in SPLITS
        for example in morphynet.DATASETS[0].load(split)
        if example.word not in taken
    ]
    uses = Counter(
        (morpheme, label == "prefix")
        for example in background
        for morpheme, label in zip(example.morphemes, example.labels or (), strict=True)
        if label != "root"
    )
    return [_labelled(example, uses) for example in official], background


def _labelled(example: Example, uses: Counter[tuple[str, bool]]) -> Example:
    """Label a word by its category, and by how often MorphyNet has its morphemes as affixes."""
    morphemes = [normalise(morpheme) for morpheme in example.morphemes]
    ending: list[Label] = ["inflection"] * ("inflected" in example.kind and len(morphemes) > 1)
    size = len(morphemes) - len(ending)

    def affix_likeness(at: int) -> tuple[int, int]:
        as_prefix = uses[morphemes[at], True] * (at < size - 1)
        return as_prefix + uses[morphemes[at], False] * (at > 0), -len(morphemes[at])

    roots = sorted(range(size), key=affix_likeness)[: 2 if "compound" in example.kind else 1]
    labels: list[Label] = [
        "root" if at in roots else "prefix" if at < min(roots) else "suffix" for at in range(size)
    ]
    return attrs.evolve(example, labels=(*labels, *ending))


def _resources() -> Mapping[str, Any]:
    background = {example.word for example in _training_parts()[1]}
    return {**english_resources(), "background": background, "capitals_mark_names": True}


DATASETS = (
    Dataset(
        NAME,
        "English with compounds and names; trains on MorphyNet and the official dev file",
        "en",
        "CC BY-SA 3.0",
        (_OFFICIAL_DEV, _OFFICIAL_TEST),
        _load,
        task="sigmorphon",
        resources=_resources,
    ),
)

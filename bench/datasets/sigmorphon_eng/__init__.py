"""English from the SIGMORPHON 2022 task: the official test set, with other training data.

The official training file is not used. Its place is taken by most of the official dev file, by the
words of the task's sentences, by MorphyNet and, where it is on the machine, by the morphemepiece
lookup of Wiktionary's analyses, all without any test word.
"""

import functools
from collections import Counter, defaultdict

import attrs

from unmorph.bench.dataset import SPLITS, Dataset
from unmorph.bench.datasets import morphynet
from unmorph.bench.datasets.morphynet.rows import read_rows
from unmorph.bench.datasets.sigmorphon import task_file
from unmorph.bench.datasets.sigmorphon_eng.wiktionary import LOOKUP, extended, read_lookup
from unmorph.bench.english import english_resources
from unmorph.bench.sigmorphon import read_examples
from unmorph.core.resources import TrainingResources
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
_SENTENCES = (
    task_file(
        "eng.sentence.train.tsv", "99ec24ad8f8eaefcd5f440e6c1af63f27cf8384488b38d3792b871c299cb7d83"
    ),
    task_file(
        "eng.sentence.dev.tsv", "d57c4200d805c6c59d273c9064912dd9ec5290b5e4ad2e7762938c1cda2dd9be"
    ),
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
    """Return the training words in the task's convention, and the background words."""
    taken = {normalise(example.word) for split in SPLITS[1:] for example in _load(split)}
    official = [
        example
        for example in read_examples(_OFFICIAL_DEV.require(NAME))
        if normalise(example.word) not in taken and all(example.morphemes)
    ]
    taken.update(normalise(example.word) for example in official)
    official += [example for example in _sentence_words() if example.word not in taken]
    taken.update(example.word for example in official)
    background = _morphynet_words()
    if lookup := LOOKUP.find():
        background = extended(background, read_lookup(lookup, without=taken))
    background = [example for example in background if example.word not in taken]
    uses = Counter(
        (morpheme, label == "prefix")
        for example in background
        for morpheme, label in zip(example.morphemes, example.labels or (), strict=True)
        if label != "root"
    )
    return [_labelled(example, uses) for example in official], background


def _morphynet_words() -> list[Example]:
    """Return the words of `morphynet-en`, chained from the rows as they were before its repairs.

    The task's gold was made from those rows, faults and all: it has flow+er and separate+ion+ive.
    """
    steps = defaultdict(list)
    for step in sorted(read_rows(*(file.require(NAME) for file in morphynet.FILES)).steps):
        if step.affix:
            steps[step.target].append(step)

    entered = set()

    @functools.cache
    def chain(word: str) -> list[tuple[str, Label]]:
        entered.add(word)
        # A step back to a word that is being chained would be a cycle.
        chains = [
            [(affix, label), *chain(source)]
            if label == "prefix"
            else [*chain(source), (affix, label)]
            for source, _, affix, label in steps.get(word, ())
            if source not in entered
        ]
        entered.remove(word)
        return min(
            chains, key=lambda own: (own[-1][1] != "inflection", len(own)), default=[(word, "root")]
        )

    def unrepaired(word: str) -> Example:
        morphemes, labels = zip(*chain(word), strict=True)
        return Example(word, morphemes, labels)

    return [
        unrepaired(example.word) if example.word in steps and "-" not in example.word else example
        for split in SPLITS
        for example in morphynet.DATASETS[0].load(split)
    ]


def _sentence_words() -> list[Example]:
    """Return the distinct lower-case words of the sentences, which follow the same convention."""
    found: dict[str, str] = {}
    for file in _SENTENCES:
        for sentence in read_examples(file.require(NAME)):
            words, analyses = sentence.word.split(" "), "\t".join(sentence.morphemes).split(" ")
            if len(words) == len(analyses):
                found.update(zip(words, analyses, strict=True))
    return [
        Example(word, morphemes, kind="inflected" if morphemes[-1] in ("s", "ed", "ing") else "")
        for word, analysis in found.items()
        if word.isalpha() and word.islower()
        if all(map(str.isalpha, morphemes := tuple(analysis.split("\t"))))
    ]


def _labelled(example: Example, uses: Counter[tuple[str, bool]]) -> Example:
    """Label a word by its category, and by how often MorphyNet has its morphemes as affixes."""
    morphemes = [normalise(morpheme) for morpheme in example.morphemes]
    ending: list[Label] = (
        ["inflection"] if "inflected" in example.kind and len(morphemes) > 1 else []
    )
    size = len(morphemes) - len(ending)

    def affix_likeness(at: int) -> tuple[int, int]:
        as_prefix = uses[morphemes[at], True] if at < size - 1 else 0
        as_suffix = uses[morphemes[at], False] if at > 0 else 0
        return as_prefix + as_suffix, -len(morphemes[at])

    roots = sorted(range(size), key=affix_likeness)[: 2 if "compound" in example.kind else 1]
    labels: list[Label] = [
        "root" if at in roots else "prefix" if at < min(roots) else "suffix" for at in range(size)
    ]
    return attrs.evolve(example, labels=(*labels, *ending))


def _resources() -> TrainingResources:
    background = {example.word for example in _training_parts()[1]}
    plain = english_resources()
    # The sources are shown in every score's signature.
    sources = f"{plain.sources},morphemepiece-analyses" if LOOKUP.find() else plain.sources
    return attrs.evolve(plain, sources=sources, background=background, capitals_mark_names=True)


DATASETS = (
    Dataset(
        NAME,
        "English with compounds and names; trains on MorphyNet and the task's other files",
        "en",
        "CC BY-SA 3.0",
        (_OFFICIAL_DEV, _OFFICIAL_TEST, *_SENTENCES, *morphynet.FILES),
        _load,
        task="sigmorphon",
        resources=_resources,
    ),
)

"""List the training morphemes, and fit how much a reading gains by keeping to them."""

import math
from collections import Counter
from collections.abc import Container, Iterable, Sequence

import marisa_trie
import numpy as np

from unmorph.backends.pointer_gen.stems import (
    FEATURES,
    NAME,
    UNTUNED,
    StemScorer,
    morpheme_key,
    runs,
)
from unmorph.backends.shared.fitting import Array, minimise
from unmorph.backends.shared.groups import Groups
from unmorph.core.types import Analysis, Example


def known_parts(examples: Iterable[Example], names: Iterable[str]) -> marisa_trie.Trie:
    """Return the examples' morphemes and their short runs, and the names."""
    keys = {NAME + name for name in names}
    for example in examples:
        labels = example.labels or ()
        keys.update(map(morpheme_key, example.morphemes, labels))
        keys.update(run for run, _ in runs(example.morphemes, labels))
    return marisa_trie.Trie(sorted(keys))


def fit_stem_weights(
    known: Container[str], readings: Sequence[list[Analysis]], gold: Sequence[Example]
) -> list[float]:
    """Return the weights under which held-out words' right readings are likeliest."""
    scorer = StemScorer(known)

    def row(reading: Analysis) -> list[float]:
        counts = Counter(scorer.evidence(reading))
        return [math.log(reading.confidence), *(counts[name] for name in FEATURES[1:])]

    rows: list[list[float]] = []
    owners, is_right = [], []
    for number, (choices, example) in enumerate(zip(readings, gold, strict=True)):
        verdicts = [reading.morphemes == example.morphemes for reading in choices]
        if len(choices) > 1 and any(verdicts):
            rows += map(row, choices)
            owners += [number] * len(choices)
            is_right += verdicts
    if not rows:
        return list(UNTUNED)
    features, right, words = np.array(rows), np.array(is_right), Groups.of(np.array(owners))

    def objective(weights: Array) -> tuple[float, Array]:
        chances, drift = words.softmax(features @ weights), weights - UNTUNED
        loss = drift @ drift / 2 - np.log(chances[right]).sum()
        return float(loss), drift + (chances - right) @ features

    weights = minimise(objective, np.array(UNTUNED), 1 + np.square(features).sum(axis=0) / 4)
    return [round(weight, 4) for weight in weights.tolist()]

"""List the training morphemes, and fit how much a reading gains by keeping to them."""

import json
from collections.abc import Iterable, Sequence

import numpy as np

from unmorph.backends.pointer_gen.stems import UNTUNED, StemScorer
from unmorph.backends.shared.fitting import Array, minimise
from unmorph.backends.shared.groups import Groups
from unmorph.core.types import Analysis, Example


def morpheme_list(examples: Iterable[Example]) -> bytes:
    """Return the file of the examples' roots and affixes. It holds no word's analysis."""
    pairs = {pair for e in examples for pair in zip(e.morphemes, e.labels or (), strict=True)}
    roots = sorted(morpheme for morpheme, label in pairs if label == "root")
    affixes = sorted({morpheme for morpheme, label in pairs if label != "root"})
    return json.dumps({"roots": roots, "affixes": affixes}, ensure_ascii=False).encode()


def fit_stem_weights(
    morphemes: bytes, readings: Sequence[list[Analysis]], gold: Sequence[Example]
) -> list[float]:
    """Return the weights under which held-out words' right readings are likeliest."""
    scorer = StemScorer(morphemes)
    rows: list[tuple[float, ...]] = []
    owners, is_right = [], []
    for number, (choices, example) in enumerate(zip(readings, gold, strict=True)):
        verdicts = [reading.morphemes == example.morphemes for reading in choices]
        if len(choices) > 1 and any(verdicts):
            rows += map(scorer.features, choices)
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

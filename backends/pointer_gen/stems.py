"""Prefer, among the network's readings, those whose morphemes it met in training.

The network spells stems from their sound, and so writes many that are not words: entreate+ed.
"""

import json
import math
from collections.abc import Iterable, Sequence
from operator import mul

import numpy as np

from unmorph.core.types import Analysis, Example

MORPHEMES_FILE = "morphemes.json"
#: How many readings to choose among.
READINGS = 4
#: A reading less likely than this is not followed, which keeps the search near greedy speed.
LEAST_PROBABILITY = 0.01

_UNTUNED = (1.0, 0.0, 0.0, 0.0, 0.0)
_FITTING_STEPS = 500


def morpheme_list(examples: Iterable[Example]) -> bytes:
    """Return the file of the examples' roots and affixes. It holds no word's analysis."""
    pairs = {pair for e in examples for pair in zip(e.morphemes, e.labels or (), strict=True)}
    roots = sorted(morpheme for morpheme, label in pairs if label == "root")
    affixes = sorted({morpheme for morpheme, label in pairs if label != "root"})
    return json.dumps({"roots": roots, "affixes": affixes}, ensure_ascii=False).encode()


class StemScorer:
    """A log-linear model over a reading's probability and its unknown morphemes."""

    def __init__(self, morphemes: bytes, weights: Sequence[float] = _UNTUNED) -> None:
        listed = json.loads(morphemes)
        self._roots, self._affixes = frozenset(listed["roots"]), frozenset(listed["affixes"])
        self._weights = [float(weight) for weight, _ in zip(weights, _UNTUNED, strict=True)]

    def _features(self, reading: Analysis) -> tuple[float, ...]:
        new_roots = new_affixes = 0
        for morpheme, label in zip(reading.morphemes, reading.labels, strict=True):
            if label == "root":
                new_roots += morpheme not in self._roots
            else:
                new_affixes += morpheme not in self._affixes
        is_whole = len(reading.morphemes) == 1
        return math.log(reading.confidence), new_roots, new_affixes, is_whole, is_whole * new_roots

    def rerank(self, readings: list[Analysis]) -> list[Analysis]:
        """Share the readings' probability out again, and sort them by it."""
        if len(readings) < 2:
            return readings
        odds = [math.exp(sum(map(mul, self._weights, self._features(each)))) for each in readings]
        scale = sum(each.confidence for each in readings) / sum(odds)
        ranked = sorted(zip(odds, readings, strict=True), key=lambda pair: -pair[0])
        return [Analysis(each.morphemes, each.labels, odd * scale) for odd, each in ranked]

    def fit(self, readings: Sequence[list[Analysis]], gold: Sequence[Example]) -> list[float]:
        """Return the weights under which held-out words' right readings are likeliest."""
        features = np.zeros((len(gold), READINGS, len(_UNTUNED)))
        present, right = np.zeros((2, len(gold), READINGS))
        for row, (choices, example) in enumerate(zip(readings, gold, strict=True)):
            for column, reading in enumerate(choices):
                features[row, column] = self._features(reading)
                present[row, column] = 1
                right[row, column] = reading.morphemes == example.morphemes
        usable = (right.sum(1) == 1) & (present.sum(1) > 1)
        features, present, right = features[usable], present[usable], right[usable]
        weights = np.array(_UNTUNED)
        for _ in range(_FITTING_STEPS):
            odds = np.exp(features @ weights) * present
            surprise = right - odds / odds.sum(1, keepdims=True)
            gradient = np.einsum("wr,wrf->f", surprise, features) - (weights - _UNTUNED)
            weights += gradient / (len(features) + 1)
        return [round(weight, 4) for weight in weights.tolist()]

"""Prefer, among the network's readings, those whose morphemes it met in training.

The network spells stems from their sound, and so writes many that are not words: entreate+ed.
"""

import json
import math
from collections.abc import Sequence
from operator import mul

from unmorph.core.types import Analysis

MORPHEMES_FILE = "morphemes.json"
#: How many readings to choose among.
READINGS = 4
#: A reading less likely than this is not followed, which keeps the search near greedy speed.
LEAST_PROBABILITY = 0.01
#: The weights under which the network's own order stands.
UNTUNED = (1.0, 0.0, 0.0, 0.0, 0.0)


class StemScorer:
    """A log-linear model over a reading's probability and its unknown morphemes."""

    def __init__(self, morphemes: bytes, weights: Sequence[float] = UNTUNED) -> None:
        listed = json.loads(morphemes)
        self._roots, self._affixes = frozenset(listed["roots"]), frozenset(listed["affixes"])
        self._weights = [float(weight) for weight, _ in zip(weights, UNTUNED, strict=True)]

    def features(self, reading: Analysis) -> tuple[float, ...]:
        """Return what the weights apply to."""
        new_roots = new_affixes = 0
        for morpheme, label in zip(reading.morphemes, reading.labels, strict=True):
            if label == "root":
                new_roots += morpheme not in self._roots
            else:
                new_affixes += morpheme not in self._affixes
        is_whole = len(reading.morphemes) == 1
        is_new_word = is_whole and new_roots > 0
        return math.log(reading.confidence), new_roots, new_affixes, is_whole, is_new_word

    def rerank(self, readings: list[Analysis]) -> list[Analysis]:
        """Share the readings' probability out again, and sort them by it."""
        if len(readings) < 2:
            return readings
        odds = [math.exp(sum(map(mul, self._weights, self.features(each)))) for each in readings]
        scale = sum(each.confidence for each in readings) / sum(odds)
        ranked = sorted(zip(odds, readings, strict=True), key=lambda pair: -pair[0])
        return [Analysis(each.morphemes, each.labels, odd * scale) for odd, each in ranked]

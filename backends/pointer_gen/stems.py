"""Prefer, among the network's readings, those whose morphemes it met in training.

The network spells stems from their sound, and so writes many that are not words: entreate+ed. Nor
can it remember which affixes each stem takes, or tell a name from an inflected word.
"""

import json
import math
from collections.abc import Container, Iterator, Sequence

import marisa_trie

from unmorph.core.model_folder import ModelFolder
from unmorph.core.tree import Label
from unmorph.core.types import Analysis

#: A trie of the known morphemes, runs and names, each behind the sign of its sort.
KNOWN_FILE = "known.marisa"
# A model of format 1 has these lists instead, the first five weights, and a wider search.
_LISTS_FILE = "morphemes.json"
_FORMAT_1_LEAST = 0.01
#: How many readings to choose among.
READINGS = 4
#: A reading less likely than this is not followed, which keeps the search near greedy speed.
LEAST_PROBABILITY = 0.025

ROOT, AFFIX, RUN, NAME = "r", "a", "+", "n"
#: What a reading is scored on. The first is a logarithm, and the others are counts.
FEATURES = (
    "probability",
    "new root",
    "new affix",
    "whole",
    "whole and new",
    "whole and a name",
    "new root that is a name",
    *(
        f"{standing} {run}"
        for run in ("pair of affixes", "inflected root", "other pair", "triple")
        for standing in ("new", "known")
    ),
)
#: The weights under which the network's own order stands.
UNTUNED = (1.0, *[0.0] * (len(FEATURES) - 1))


def morpheme_key(morpheme: str, label: Label) -> str:
    """Return a morpheme as the trie holds it."""
    return (ROOT if label == "root" else AFFIX) + morpheme


def runs(morphemes: Sequence[str], labels: Sequence[Label]) -> Iterator[tuple[str, str]]:
    """Yield each run of two or three morphemes as the trie holds it, and its sort."""
    for at in range(1, len(morphemes)):
        pair = f"{RUN}{morphemes[at - 1]}{RUN}{morphemes[at]}"
        if labels[at - 1] != "root" != labels[at]:
            yield pair, "pair of affixes"
        else:
            yield pair, "inflected root" if labels[at] == "inflection" else "other pair"
        if at > 1:
            yield f"{RUN}{morphemes[at - 2]}{pair}", "triple"


class StemScorer:
    """A log-linear model over a reading's probability, and over which of its parts are known."""

    def __init__(
        self,
        known: Container[str],
        weights: Sequence[float] = UNTUNED,
        least: float = LEAST_PROBABILITY,
    ) -> None:
        self._known, self.least_probability = known, least
        self._weights = {name: float(w) for name, w in zip(FEATURES, weights, strict=True)}

    def evidence(self, reading: Analysis) -> Iterator[str]:
        """Yield a feature's name each time that the reading shows it."""
        known, is_whole = self._known, len(reading.morphemes) == 1
        if is_whole:
            yield "whole"
        for morpheme, label in zip(reading.morphemes, reading.labels, strict=True):
            if morpheme_key(morpheme, label) in known:
                continue
            yield "new root" if label == "root" else "new affix"
            if is_whole:
                yield "whole and new"
            if label == "root" and NAME + morpheme in known:
                yield "whole and a name" if is_whole else "new root that is a name"
        for run, sort in runs(reading.morphemes, reading.labels):
            yield f"known {sort}" if run in known else f"new {sort}"

    def rerank(self, readings: list[Analysis]) -> list[Analysis]:
        """Share the readings' probability out again, and sort them by it."""
        # The trie takes UTF-8, which a lone surrogate does not have.
        if len(readings) < 2 or not "".join(readings[0].morphemes).isprintable():
            return readings
        weights = self._weights
        scores = [
            weights["probability"] * math.log(each.confidence)
            + sum(weights[name] for name in self.evidence(each))
            for each in readings
        ]
        best = max(scores)
        odds = [math.exp(score - best) for score in scores]
        scale = sum(each.confidence for each in readings) / sum(odds)
        ranked = sorted(zip(odds, readings, strict=True), key=lambda pair: -pair[0])
        return [Analysis(each.morphemes, each.labels, odd * scale) for odd, each in ranked]


def open_scorer(folder: ModelFolder) -> StemScorer | None:
    """Return a model's scorer, if it has one."""
    manifest = folder.manifest
    if KNOWN_FILE in manifest.files:
        known = marisa_trie.Trie().frombytes(folder.file(KNOWN_FILE).read_bytes())
        return StemScorer(known, manifest.fitted["stem_weights"])
    if _LISTS_FILE in manifest.files:
        lists = json.loads(folder.file(_LISTS_FILE).read_bytes())
        keys = {ROOT + root for root in lists["roots"]} | {AFFIX + a for a in lists["affixes"]}
        return StemScorer(keys, [*manifest.fitted["stem_weights"], *UNTUNED[5:]], _FORMAT_1_LEAST)
    return None

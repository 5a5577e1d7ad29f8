"""Inference with an exported pointer-generator."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from attrs import field, frozen
from attrs.validators import ge, le
from rapidfuzz.distance import LCSseq

from unmorph.backends.pointer_gen import NAME, stems
from unmorph.backends.pointer_gen.constraints import boundary_threshold, forced, one_boundary
from unmorph.backends.pointer_gen.search import Hypothesis, LabelChances, search
from unmorph.backends.shared.neural.alphabet import BOUNDARY, END, PAD
from unmorph.backends.shared.neural.decomposer import LABELS, NeuralDecomposer, readable_batches
from unmorph.backends.shared.neural.settings import Options
from unmorph.core.formats.settings import structure
from unmorph.core.tree import Label
from unmorph.core.types import Analysis
from unmorph.core.words import normalise

# Enough rows to fill the matrix kernels, and few enough to stay in the processor's cache.
_ROWS_IN_A_BATCH = 128


@frozen
class PointerGenOptions(Options):
    """How to decode."""

    beam: int = field(default=1, validator=[ge(1), le(100)])
    #: Use the model's list of morphemes, if it has one. False gives the bare network.
    known_stems: bool = True


class PointerGenDecomposer(NeuralDecomposer):
    """Every answer is one that the network wrote: no analysis is looked up."""

    backend = NAME
    graph_names = ("encode", "step")

    def __init__(self, path: Path, options: Mapping[str, Any]) -> None:
        self.options = structure(PointerGenOptions, options, f"{NAME} option")
        super().__init__(path, options)
        with self.folder.reading() as manifest:
            self._respells_simple_words = bool(manifest.vocabulary["respells_simple_words"])
            self._most_letters_lost = int(manifest.vocabulary["most_letters_lost"])
            self._constraints = [one_boundary] if manifest.settings["labelled_boundaries"] else []
            self._scorer = stems.open_scorer(self.folder) if self.options.known_stems else None
            lists = ("train-morphemes", *manifest.vocabulary.get("word_lists", ()))
            self.signature = {"word-lists": ",".join(lists) if self._scorer else "none"}

    def read(self, words: Sequence[str], n: int) -> list[list[Analysis]]:
        """Decode each word, and favour known stems unless a threshold decides the boundaries."""
        if self._scorer is None or self.options.threshold:
            return self.decode(words, n)
        # A long list is asked for in order to see unlikely readings too.
        least = self._scorer.least_probability if n == 1 else 0.0
        readings = self.decode(words, max(n, stems.READINGS), least)
        return [self._scorer.rerank(each)[:n] for each in readings]

    def decode(self, words: Sequence[str], n: int, least: float = 0.0) -> list[list[Analysis]]:
        """Return the network's own `n` best readings of each word."""
        beam = max(self.options.beam, n)
        threshold = self.options.threshold
        constraints = [*self._constraints, *([boundary_threshold(threshold)] if threshold else [])]
        readings: list[list[Analysis]] = [[] for _ in words]
        for batch in readable_batches(words, _ROWS_IN_A_BATCH // (1 if least else beam)):
            source = [words[position] for position in batch]
            found = search(self.graphs, self.alphabet, source, beam, n, constraints, least)
            for position, hypotheses in zip(batch, found, strict=True):
                readings[position] = self._readings(words[position], hypotheses[:n])
        return readings

    def probabilities(
        self, words: Sequence[str], candidates: Sequence[Sequence[str]]
    ) -> list[float]:
        """Return the network's uncalibrated probability of one given analysis of each word."""
        words = [normalise(word) for word in words]
        probabilities = [0.0] * len(words)
        for batch in readable_batches(words, _ROWS_IN_A_BATCH):
            outputs = [self._tokens(candidates[position]) for position in batch]
            width = max(map(len, outputs))
            targets = np.array([output + [PAD] * (width - len(output)) for output in outputs])
            source = [words[position] for position in batch]
            constraints = [*self._constraints, forced(targets)]
            found = search(self.graphs, self.alphabet, source, 1, constraints=constraints)
            for position, hypotheses in zip(batch, found, strict=True):
                probabilities[position] = hypotheses[0][0] if hypotheses else 0.0
        return probabilities

    def _tokens(self, morphemes: Sequence[str]) -> list[int]:
        closed = [[*self.alphabet.encode(normalise(each)), BOUNDARY] for each in morphemes]
        return [*[token for tokens in closed for token in tokens][:-1], END]

    def _readings(self, word: str, hypotheses: list[Hypothesis]) -> list[Analysis]:
        readings: dict[tuple[str, ...], Analysis] = {}
        for probability, morphemes, labels in hypotheses:
            if len(morphemes) == 1 and not self._respells_simple_words:
                morphemes = (word,)
            # On input unlike any word, attention can skip a stretch. No letters may vanish so.
            lost = len(word) - LCSseq.similarity(word, "".join(morphemes))
            if lost <= self._most_letters_lost:
                readings.setdefault(morphemes, Analysis(morphemes, _labels(labels), probability))
        return list(readings.values())


def _labels(chances: LabelChances) -> tuple[Label, ...]:
    """Choose each morpheme's likeliest label, given that every affix needs a root on its side."""
    labels = [LABELS[each.index(max(each))] for each in chances]
    if "root" not in labels:
        as_root = [each[LABELS.index("root")] for each in chances]
        labels[as_root.index(max(as_root))] = "root"
    first, last = labels.index("root"), len(labels) - labels[::-1].index("root")
    after: list[Label] = ["suffix" if label == "prefix" else label for label in labels[last:]]
    before: list[Label] = ["prefix"] * first
    return (*before, *labels[first:last], *after)

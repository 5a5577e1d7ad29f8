"""Weigh several sources by how much evidence each has at a place."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from unmorph.backends.next_root.opinions import Opinion
from unmorph.backends.next_root.vocabulary import Array

#: Added to the score of a source that has nothing to say.
SILENCE = -60.0


def gate_inputs(opinions: Sequence[Opinion]) -> tuple[Array, Array]:
    """Return each place's features, and which sources speak there."""
    speaks = np.column_stack([opinion.speaks for opinion in opinions])
    features = np.hstack([speaks, *(opinion.features for opinion in opinions)])
    return features.astype(np.float32), speaks


class Gate(NamedTuple):
    """A network of one hidden layer. Each matrix has its bias as a last row."""

    sources: Sequence[str]
    inner: Array
    outer: Array

    def mix(self, opinions: Mapping[str, Opinion], size: int) -> Array:
        """Return the probability of each of `size` choices at each place."""
        chosen = [opinions[source] for source in self.sources]
        features, speaks = gate_inputs(chosen)
        hidden = np.tanh(features @ self.inner[:-1] + self.inner[-1])
        scores = hidden @ self.outer[:-1] + self.outer[-1] + np.float32(SILENCE) * ~speaks
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        weights /= weights.sum(axis=1, keepdims=True)
        total = np.zeros((len(features), size), np.float32)
        for opinion, column in zip(chosen, weights.T, strict=True):
            opinion.add_to(total, column)
        return total

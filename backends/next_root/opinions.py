"""What one source thinks of the next choice, at each of several places."""

from typing import NamedTuple, TypeAlias

import numpy as np

from unmorph.backends.next_root.vocabulary import Array


class Dense(NamedTuple):
    """A probability for every choice."""

    probabilities: Array
    #: What tells the gate how far to trust it: a row for each place.
    features: Array

    @property
    def speaks(self) -> Array:
        """Whether it has anything to say at each place."""
        return np.ones(len(self.features), bool)

    def of(self, choices: Array) -> Array:
        """Return the probability of one choice at each place."""
        found: Array = self.probabilities[np.arange(len(choices)), choices]
        return found

    def add_to(self, total: Array, weights: Array) -> None:
        """Add its weighted probabilities to a row for each place."""
        total += self.probabilities * weights[:, None]


class Sparse(NamedTuple):
    """The choices that were seen in each place's context, one place after another."""

    #: How many entries each place has.
    lengths: Array
    choices: Array
    #: They add up to 1 at each place that has any. A choice may be listed more than once.
    shares: Array
    features: Array

    @property
    def speaks(self) -> Array:
        """Whether it has anything to say at each place."""
        return self.lengths > 0

    def of(self, choices: Array) -> Array:
        """Return the probability of one choice at each place."""
        is_it = self.choices == choices.astype(self.choices.dtype).repeat(self.lengths)
        return run_sums(self.shares * is_it, self.lengths)

    def add_to(self, total: Array, weights: Array) -> None:
        """Add its weighted probabilities to a row for each place."""
        cells = np.arange(0, total.size, total.shape[1]).repeat(self.lengths) + self.choices
        np.add.at(total.reshape(-1), cells, self.shares * weights.repeat(self.lengths))


Opinion: TypeAlias = Dense | Sparse


def runs(starts: Array, lengths: Array) -> Array:
    """Return the indices of several runs, one run after another."""
    offsets = starts - (lengths.cumsum() - lengths)
    indices: Array = np.arange(lengths.sum()) + offsets.repeat(lengths)
    return indices


def run_sums(values: Array, lengths: Array) -> Array:
    """Add up each run. An empty one gives 0."""
    sums, filled = np.zeros(len(lengths), np.float32), lengths > 0
    sums[filled] = np.add.reduceat(values, (lengths.cumsum() - lengths)[filled])
    return sums

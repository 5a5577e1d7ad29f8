"""Sums and probabilities within runs of a flat array, such as each word's candidates."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Groups(NamedTuple):
    """Runs of rows that follow each other. None is empty."""

    starts: NDArray[np.intp]
    sizes: NDArray[np.intp]

    @classmethod
    def of(cls, owners: NDArray[Any]) -> Self:
        """Find the runs of equal numbers. None may be negative."""
        return cls.starting_at(np.flatnonzero(np.diff(owners, prepend=-1)), len(owners))

    @classmethod
    def starting_at(cls, starts: ArrayLike, rows: int) -> Self:
        """Divide so many rows at the given places, of which the first is 0."""
        edges = np.concatenate((starts, [rows])).astype(np.intp, copy=False)
        return cls(edges[:-1], edges[1:] - edges[:-1])

    def sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """Return each group's sum."""
        return np.add.reduceat(values, self.starts)

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """Give each row its group's value."""
        return values.repeat(self.sizes)

    def below_best(self, scores: NDArray[Any]) -> NDArray[Any]:
        """Subtract each group's highest score, so that its best rows have 0."""
        lowered: NDArray[Any] = scores - self.spread(np.maximum.reduceat(scores, self.starts))
        return lowered

    def softmax(self, scores: NDArray[Any]) -> NDArray[Any]:
        """Turn scores into probabilities that add up to 1 in each group."""
        weights = np.exp(self.below_best(scores))
        chances: NDArray[Any] = weights / self.spread(self.sums(weights))
        return chances

"""Seeded bootstrap intervals and tests for metrics that are a ratio of summed counts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 10_000
_SEED = 12345


def _resampled_sums(counts: Sequence[tuple[int, ...]]) -> NDArray[np.int64]:
    """Sum the rows of each resample. Equal rows are drawn together, which makes it quick."""
    rows, repeats = np.unique(np.array(counts), axis=0, return_counts=True)
    draws = np.random.default_rng(_SEED).multinomial(len(counts), repeats / len(counts), RESAMPLES)
    return np.asarray(draws @ rows)


def _middle_95(values: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.quantile(values, [0.025, 0.975])
    return float(low), float(high)


def interval(counts: Sequence[tuple[int, int]]) -> tuple[float, float] | None:
    """Return the 95% interval of hits over chances, given both counts for each item."""
    if not (counted := [pair for pair in counts if pair[1]]):
        return None
    sums = _resampled_sums(counted)
    return _middle_95(sums[:, 0] / sums[:, 1])


def paired_difference(
    first: Sequence[tuple[int, int]], second: Sequence[tuple[int, int]]
) -> tuple[tuple[float, float], float] | None:
    """Return the 95% interval of `second` minus `first` on the same items, and a two-sided p."""
    if not (counted := [a + b for a, b in zip(first, second, strict=True) if a[1] and b[1]]):
        return None
    sums = _resampled_sums(counted)
    differences = sums[:, 2] / sums[:, 3] - sums[:, 0] / sums[:, 1]
    rarer_side = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    return _middle_95(differences), min(1.0, 2 * (rarer_side + 1) / (RESAMPLES + 1))

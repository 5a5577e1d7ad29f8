"""Map what a decomposer gains on respelt words against what it loses on simple ones."""

from collections.abc import Mapping

import attrs

from unmorph.bench import harness
from unmorph.bench.dataset import Dataset

THRESHOLDS = tuple(percent / 100 for percent in range(10, 91, 5))
#: The metrics at each threshold.
Curve = Mapping[float, Mapping[str, float | None]]


def sweep(system: harness.System, dataset: Dataset, split: str, limit: int | None) -> Curve:
    """Score a system at each value of its `threshold` option."""
    return {
        threshold: harness.run(
            attrs.evolve(system, options={**system.options, "threshold": threshold}),
            dataset,
            split,
            limit,
        ).scores.metrics
        for threshold in THRESHOLDS
    }

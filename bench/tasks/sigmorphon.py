"""Score a decomposer as the SIGMORPHON 2022 task does, beside the five metrics."""

from collections.abc import Sequence

import attrs

from unmorph.bench.bootstrap import interval
from unmorph.bench.scores import Scores
from unmorph.bench.sigmorphon import official_score, overlap
from unmorph.bench.tasks import decompose
from unmorph.core.protocols import Decomposer
from unmorph.core.types import Example

OFFERING = decompose.OFFERING


def score(model: Decomposer, items: Sequence[Example]) -> Scores:
    """Add the official figures to the usual ones."""
    scores = decompose.score(model, items)
    predicted = [record["morphemes"] for record in scores.predictions]
    official = official_score(items, predicted)
    distance = official.pop("distance")
    f1_counts = [(2 * shared, a + b) for shared, a, b in map(overlap, items, predicted)]
    return attrs.evolve(
        scores,
        metrics={**scores.metrics, **official},
        intervals={**scores.intervals, "f1": interval(f1_counts)},
        details={**scores.details, "distance": distance},
    )

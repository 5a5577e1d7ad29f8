"""What scoring a model on a split yields."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import field, frozen


@frozen
class Scores:
    """A task's figures. `metrics` are fractions, or None where no item counts towards one."""

    metrics: Mapping[str, float | None]
    #: How fast the model answered, such as {"words_per_second": 5000}.
    speed: Mapping[str, float]
    #: One record for each item, fit for JSON.
    predictions: Sequence[Mapping[str, Any]]
    intervals: Mapping[str, tuple[float, float] | None] = field(factory=dict)
    #: For each kind of item, its "count" and its "accuracy".
    by_kind: Mapping[str, Mapping[str, float]] = field(factory=dict)
    #: Further figures, which need not be fractions.
    details: Mapping[str, float | None] = field(factory=dict)

"""Turn a model's own probability into the chance that its answer is right."""

import math
from collections.abc import Sequence

import numpy as np
from attrs import frozen

from unmorph.backends.shared.fitting import Array, minimise

_EPSILON = 1e-6
# Pulls the fit towards no change, which is all that a handful of dev words can justify.
_PRIOR_STRENGTH = 1.0
# A slope above 0 keeps the order of the probabilities.
_LEAST_SLOPE = 0.01


@frozen
class Calibration:
    """Platt scaling: a straight line on the log-odds."""

    slope: float = 1.0
    intercept: float = 0.0

    def __call__(self, probabilities: Sequence[float]) -> list[float]:
        """Calibrate probabilities. Their order is kept."""
        # Plain floats: most calls bring one word, for which numpy's overhead is all of the cost.
        clipped = (min(max(each, _EPSILON), 1 - _EPSILON) for each in probabilities)
        logits = (self.slope * math.log(each / (1 - each)) + self.intercept for each in clipped)
        return [(1 + math.tanh(logit / 2)) / 2 for logit in logits]

    @classmethod
    def fit(cls, probabilities: Sequence[float], correct: Sequence[bool]) -> "Calibration":
        """Fit the line to held-out answers."""
        clipped = np.clip(probabilities, _EPSILON, 1 - _EPSILON)
        features = np.column_stack([np.log(clipped / (1 - clipped)), np.ones(len(clipped))])
        unchanged = np.array([1.0, 0.0])

        def objective(weights: Array) -> tuple[float, Array]:
            logits, drift = features @ weights, weights - unchanged
            normalisers = np.logaddexp(0, logits)
            loss = (normalisers - logits * correct).sum() + _PRIOR_STRENGTH * drift @ drift / 2
            errors = np.exp(logits - normalisers) - correct
            return float(loss), errors @ features + _PRIOR_STRENGTH * drift

        curvature = _PRIOR_STRENGTH + np.square(features).sum(axis=0) / 4
        slope, intercept = minimise(objective, unchanged, curvature).tolist()
        return cls(round(max(slope, _LEAST_SLOPE), 6), round(intercept, 6))

"""Turn a model's own probability into the chance that its answer is right."""

import math
from collections.abc import Sequence

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

_EPSILON = 1e-6
_NEWTON_STEPS = 50
# Pulls the fit towards no change, which is all that a handful of dev words can justify.
_PRIOR_STRENGTH = 1.0


def _logit(probabilities: Sequence[float]) -> NDArray[np.float64]:
    clipped = np.clip(np.asarray(probabilities, dtype=np.float64), _EPSILON, 1 - _EPSILON)
    return np.asarray(np.log(clipped / (1 - clipped)))


def _sigmoid(logits: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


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
        features = np.stack([_logit(probabilities), np.ones(len(probabilities))], axis=1)
        unchanged, weights = np.array([1.0, 0.0]), np.zeros(2)
        for _ in range(_NEWTON_STEPS):
            predicted = _sigmoid(features @ weights)
            gradient = features.T @ (predicted - correct) + _PRIOR_STRENGTH * (weights - unchanged)
            curvature = (features.T * predicted * (1 - predicted)) @ features
            step = np.linalg.solve(curvature + _PRIOR_STRENGTH * np.eye(2), gradient)
            weights -= step / max(1.0, float(np.abs(step).max()))  # a full step can overshoot
        return cls(round(max(float(weights[0]), 0.01), 6), round(float(weights[1]), 6))

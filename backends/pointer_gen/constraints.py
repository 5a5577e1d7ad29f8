"""Changes to the network's probabilities, made before each step of the search."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from unmorph.backends.shared.neural.alphabet import BOUNDARIES, BOUNDARY

Floats: TypeAlias = NDArray[np.float32]
#: Zeroes, in place, the tokens that it rules out, given each row's word and the step's number.
Constraint: TypeAlias = Callable[[Floats, list[int], int], None]


def one_boundary(probabilities: Floats, words: list[int], step: int) -> None:
    """Count the labelled boundaries as one choice, so that a beam holds no analysis twice."""
    boundaries = probabilities[:, BOUNDARIES]
    total, likeliest = boundaries.sum(1), boundaries.argmax(1)
    boundaries[:] = 0
    boundaries[np.arange(len(total)), likeliest] = total


def boundary_threshold(threshold: float) -> Constraint:
    """Write a boundary exactly when its probability is above the threshold."""

    def constrain(probabilities: Floats, words: list[int], step: int) -> None:
        boundaries = probabilities[:, BOUNDARIES].copy()
        splits = boundaries.sum(1) > threshold
        probabilities[splits] = 0
        probabilities[:, BOUNDARIES] = boundaries * splits[:, None]

    return constrain


def forced(targets: NDArray[np.int64]) -> Constraint:
    """Allow only the given tokens, so that the search finds their probability."""

    def constrain(probabilities: Floats, words: list[int], step: int) -> None:
        kinds = np.arange(probabilities.shape[1])
        kinds[BOUNDARIES] = BOUNDARY
        probabilities *= kinds == targets[words, step, None]

    return constrain

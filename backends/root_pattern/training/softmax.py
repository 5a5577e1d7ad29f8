"""Fit a log-linear ranker when a label allows several analyses of its word."""

from collections.abc import Sequence

import numpy as np
from attrs import frozen

from unmorph.backends.root_pattern.training.lattice import Array

_MEMORY = 10
# Inverse variances of the pull of dense weights to their start, and of table entries to zero.
_DENSE_PULL = 10.0
_TABLE_PULL = 3.0


def softmax_by_group(scores: Array, group: Array) -> Array:
    """Turn scores into probabilities within each run of equal `group`."""
    if not len(scores):
        return scores
    starts = np.flatnonzero(np.diff(group, prepend=-1))
    sizes = np.diff(starts, append=len(group))
    weights = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    return np.asarray(weights / np.repeat(np.add.reduceat(weights, starts), sizes))


@frozen(eq=False)
class Examples:
    """Rows with their features, and labels that each allow some rows of one word."""

    #: By feature and row.
    dense: Array
    #: For each table of weights, every row's place in the one vector of all weights.
    lookups: Sequence[Array]
    offset: Array
    word: Array
    #: Pairs of a label and a row, in the order of the labels, and the weight of each pair's label.
    label: Array
    row: Array
    weight: Array


def fit(examples: Examples, prior: Array, start: Array, steps: int) -> Array:
    """Maximise the likelihood of the labels by L-BFGS. The dense weights come first."""
    width = len(examples.dense)
    pull = np.where(np.arange(len(prior)) < width, _DENSE_PULL, _TABLE_PULL)
    label_starts = np.flatnonzero(np.diff(examples.label, prepend=-1))
    label_weight = examples.weight[label_starts]
    label_row = examples.row[label_starts]
    row_weight = np.bincount(examples.word[label_row], label_weight, examples.word[-1] + 1)[
        examples.word
    ]

    def evaluate(weights: Array) -> tuple[float, Array]:
        scores = examples.offset + weights[:width].astype(np.float32) @ examples.dense
        scores = scores + sum(weights[lookup] for lookup in examples.lookups)
        chance = softmax_by_group(scores, examples.word)
        allowed = np.add.reduceat(chance[examples.row], label_starts) + 1e-30
        wanted = softmax_by_group(scores[examples.row], examples.label) * examples.weight
        error = chance * row_weight - np.bincount(examples.row, wanted, len(scores))
        gradient = pull * (weights - prior)
        loss = gradient @ (weights - prior) / 2 - label_weight @ np.log(allowed)
        gradient[:width] += examples.dense @ error.astype(np.float32)
        for lookup in examples.lookups:
            gradient += np.bincount(lookup, error, len(weights))
        return float(loss), gradient

    # Each weight's curvature grows with how often its feature is met.
    curvature = pull + sum(
        np.bincount(lookup[examples.row], minlength=len(prior)) * 0.05
        for lookup in examples.lookups
    )
    curvature[:width] += 0.05 * len(label_row) * examples.dense.var(axis=1)
    weights, history = start, list[tuple[Array, Array]]()
    loss, gradient = evaluate(weights)
    for _ in range(steps):
        direction, size = -_apply_inverse_hessian(gradient, history, curvature), 1.0
        while (trial := evaluate(weights + size * direction))[0] > loss:
            size /= 4
            if size < 1e-4:
                return weights
        moved, change = size * direction, trial[1] - gradient
        if moved @ change > 0:
            history = [*history[-_MEMORY:], (moved, change)]
        weights, (loss, gradient) = weights + moved, trial
    return weights


def _apply_inverse_hessian(
    gradient: Array, history: Sequence[tuple[Array, Array]], curvature: Array
) -> Array:
    vector, factors = gradient.copy(), []
    for moved, change in reversed(history):
        factors.append(moved @ vector / (moved @ change))
        vector -= factors[-1] * change
    vector /= curvature
    for moved, change in history[-1:]:
        vector *= moved @ change / (change @ (change / curvature))
    for (moved, change), factor in zip(history, reversed(factors), strict=True):
        vector += moved * (factor - change @ vector / (moved @ change))
    return vector

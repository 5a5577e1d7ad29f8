"""L-BFGS, for whatever is fitted without torch.

scipy has one, but would add over 140 MB to a plain install, which can train `root_pattern`.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
#: Returns the loss at some weights, and its gradient.
Objective: TypeAlias = Callable[[Array], tuple[float, Array]]

_STEPS_REMEMBERED = 11
_SMALLEST_STEP = 1e-4


class _Step(NamedTuple):
    moved: Array
    gradient_change: Array


def minimise(objective: Objective, start: Array, curvature: Array, steps: int = 100) -> Array:
    """Return the weights of least loss, or those reached in so many steps.

    `curvature` is a rough guess at the loss's second derivative in each weight.
    """
    weights = start
    loss, gradient = objective(weights)
    history: deque[_Step] = deque(maxlen=_STEPS_REMEMBERED)
    for _ in range(steps):
        move = -_times_inverse_hessian(gradient, history, curvature)
        size = 1.0
        new_loss, new_gradient = objective(weights + move)
        while not new_loss < loss:
            size /= 4
            if size < _SMALLEST_STEP:
                return weights
            new_loss, new_gradient = objective(weights + size * move)
        step = _Step(size * move, new_gradient - gradient)
        if step.moved @ step.gradient_change > 0:
            history.append(step)
        weights, loss, gradient = weights + step.moved, new_loss, new_gradient
    return weights


def _times_inverse_hessian(gradient: Array, history: Sequence[_Step], curvature: Array) -> Array:
    """The two-loop recursion."""
    vector, factors = gradient.copy(), []
    for moved, change in reversed(history):
        factors.append(moved @ vector / (moved @ change))
        vector -= factors[-1] * change
    vector /= curvature
    if history:
        moved, change = history[-1]
        vector *= moved @ change / (change @ (change / curvature))
    for (moved, change), factor in zip(history, reversed(factors), strict=True):
        vector += moved * (factor - change @ vector / (moved @ change))
    return vector

"""The Muon optimizer: momentum whose update to each matrix is made nearly orthogonal.

torch has one, but it multiplies in bfloat16, which on many CPUs doubles the time of a step.
"""

import math
from collections.abc import Iterator

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
# Five rounds of this polynomial bring every singular value near 1 (Jordan and others, 2024).
_ROUNDS = 5
_LINEAR, _CUBIC, _QUINTIC = 3.4445, -4.7750, 2.0315
# The usual size of AdamW's updates, so that one learning rate suits both.
_UPDATE_SIZE = 0.2
# A narrower matrix gives a few scores, and is not a hidden layer.
_LEAST_SIDE = 16


def hidden_matrices(network: nn.Module) -> Iterator[tuple[str, Tensor]]:
    """Yield the parameters that Muon suits, by name: the matrices that are not lookup tables."""
    for prefix, module in network.named_modules():
        if not isinstance(module, nn.Embedding):
            for name, matrix in module.named_parameters(prefix, recurse=False):
                if matrix.ndim == 2 and min(matrix.shape) >= _LEAST_SIDE:
                    yield name, matrix


class Muon:
    """Updates the given matrices, and leaves them no gradient for another optimizer to follow."""

    def __init__(self, matrices: dict[str, Tensor], rate: Tensor, weight_decay: float) -> None:
        self._matrices, self._rate, self._weight_decay = matrices, rate, weight_decay
        self.momenta = {name: torch.zeros_like(matrix) for name, matrix in matrices.items()}

    @torch.no_grad()
    def step(self) -> None:
        """Follow the gradients."""
        for name, matrix in self._matrices.items():
            if (gradient := matrix.grad) is not None:
                momentum = self.momenta[name].lerp_(gradient, 1 - _MOMENTUM)
                update = _orthogonal(gradient.lerp(momentum, _MOMENTUM))
                update *= _UPDATE_SIZE * math.sqrt(max(matrix.shape))
                matrix -= self._rate * (update + self._weight_decay * matrix)
                matrix.grad = None


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-7)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        matrix = _LINEAR * matrix + (_CUBIC * gram + _QUINTIC * gram @ gram) @ matrix
    return matrix

"""The part of the network that carries context from word to word.

Inference sees only an exported graph and an opaque carry, so a new backbone is one entry here.
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn


class Backbone(nn.Module):
    """Reads words from first to last. A state must not depend on the words after it."""

    #: The length of the vector that it hands from one stretch of text to the next.
    carry_size: int

    def forward(self, embedded: Tensor, carry: Tensor) -> tuple[Tensor, Tensor]:
        """Return a state for each word, and the carry after the last. A text starts from zeros."""
        raise NotImplementedError


class _Lstm(Backbone):
    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.carry_size = 2 * size
        self.layer = nn.LSTM(inputs, size, batch_first=True)

    def forward(self, embedded: Tensor, carry: Tensor) -> tuple[Tensor, Tensor]:
        size = self.layer.hidden_size
        halves = carry[None, :, :size].contiguous(), carry[None, :, size:].contiguous()
        states, (hidden, cell) = self.layer(embedded, halves)
        return states, torch.cat([hidden[0], cell[0]], dim=1)


class _Gru(Backbone):
    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.carry_size = size
        self.layer = nn.GRU(inputs, size, batch_first=True)

    def forward(self, embedded: Tensor, carry: Tensor) -> tuple[Tensor, Tensor]:
        states, hidden = self.layer(embedded, carry[None])
        return states, hidden[0]


#: Each is built from the sizes of an embedding and of a state.
BACKBONES: dict[str, Callable[[int, int], Backbone]] = {"lstm": _Lstm, "gru": _Gru}

"""The encoder that the character networks start with, and what training asks of a network."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from unmorph.backends.shared.neural.alphabet import PAD
from unmorph.backends.shared.neural.settings import TrainingSettings
from unmorph.backends.shared.training.ngrams import NgramEmbedding


class Encoder(nn.Module):
    """A bidirectional LSTM over the characters of words of one length."""

    def __init__(self, tokens: int, settings: TrainingSettings) -> None:
        super().__init__()
        self.size = 2 * settings.encoder_size
        self.embedding = nn.Embedding(tokens, settings.embedding_size, padding_idx=PAD)
        rows = settings.ngram_rows
        self.ngrams = NgramEmbedding(rows, settings.embedding_size) if rows else None
        first = settings.embedding_size * (2 if rows else 1)
        # Stacked by hand, because cuDNN's own dropout keeps state that a CUDA graph cannot share.
        self.layers = nn.ModuleList(
            nn.LSTM(inputs, settings.encoder_size, bidirectional=True, batch_first=True)
            for inputs in [first] + [self.size] * (settings.encoder_layers - 1)
        )
        self.between = nn.Dropout(settings.encoder_dropout)
        self.dropout = nn.Dropout(settings.dropout)

    def embed(self, tokens: Tensor) -> Tensor:
        """Look tokens up."""
        embedded: Tensor = self.dropout(self.embedding(tokens))
        return embedded

    def forward(self, source: Tensor) -> tuple[Tensor, Tensor]:
        """Return a state for each character, and the two directions' last states side by side."""
        states = self.embed(source)
        if self.ngrams:
            states = torch.cat([states, self.ngrams(source)], dim=2)
        for depth, layer in enumerate(self.layers):
            states, _ = layer(self.between(states) if depth else states)
        states = self.dropout(states)
        half = self.size // 2
        return states, torch.cat([states[:, -1, :half], states[:, 0, half:]], dim=1)


class Graph(NamedTuple):
    """A method of a network that inference calls: its name is its key in `Network.graphs`."""

    #: An example of each input.
    inputs: Mapping[str, Tensor]
    outputs: tuple[str, ...]
    #: The inputs and outputs whose second axis is the length of what is read.
    sequences: tuple[str, ...] = ("source", "memory", "keys")


class Network(nn.Module):
    """A network that the shared loop can train and export."""

    #: Whether a batch's shape settles that of every tensor, as a CUDA graph needs.
    has_fixed_shapes: ClassVar[bool] = True
    #: Whether the best epoch is the one of least dev loss, and not of most right answers.
    judged_by_loss: ClassVar[bool] = False

    def forward(self, source: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Return each row's loss, and whether its likeliest answer is the target."""
        raise NotImplementedError

    def graphs(self) -> Mapping[str, Graph]:
        """Describe the methods to export."""
        raise NotImplementedError

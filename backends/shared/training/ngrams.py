"""Embeddings of the runs of letters around each character.

A table costs no arithmetic, so it lets a small network remember the stems that a large one must
hold in its matrices.
"""

import torch
from torch import Tensor, nn

from unmorph.backends.shared.neural.alphabet import END

_LENGTHS = (2, 3, 4, 5)
_WINDOW = max(_LENGTHS)
_DROPOUT = 0.2


class NgramEmbedding(nn.Module):
    """Hashes the run of each length to a row of one table, and sums those rows."""

    def __init__(self, rows: int, size: int) -> None:
        super().__init__()
        self.table = nn.Embedding(rows, size)
        nn.init.zeros_(self.table.weight)
        self.dropout = nn.Dropout(_DROPOUT)
        # A run's hash is its tokens times random factors, which are zero outside the run.
        factors = torch.zeros(_WINDOW, len(_LENGTHS), dtype=torch.long)
        for column, length in enumerate(_LENGTHS):
            start = _WINDOW // 2 - length // 2
            factors[start : start + length, column] = torch.randint(1, 2**31, (length,))
        self.factors = nn.Buffer(factors)

    def forward(self, source: Tensor) -> Tensor:
        """Return a vector for each character."""
        length = source.shape[1]
        padded = nn.functional.pad(source, (_WINDOW // 2, _WINDOW // 2), value=END)
        windows = torch.stack([padded[:, at : at + length] for at in range(_WINDOW)], dim=2)
        hashes = (windows.unsqueeze(3) * self.factors).sum(2)
        vectors: Tensor = self.table(hashes % self.table.num_embeddings)
        if self.training:
            vectors = vectors * self.dropout(torch.ones_like(vectors[..., :1]))
        return vectors.sum(2)

"""Training rows, in batches of words of one length.

Equal lengths need no padding or packing in the encoder, which is faster and exports to ONNX.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

#: Fills the end of a target, and stands for a target that cannot be learnt.
IGNORED = -1


class Row(NamedTuple):
    """One input and what the network should make of it."""

    #: Which example it comes from. An example is right when all of its rows are.
    example: int
    source: Sequence[int] | NDArray[np.int64]
    #: Sequences of equal length, whose meaning is the backend's.
    targets: Sequence[Sequence[int]] | NDArray[np.int64]
    #: Whether a curriculum holds it back during the first half of training.
    held_back: bool = False


class Bucket:
    """All the rows whose sources have one length."""

    def __init__(self, rows: Sequence[Row], device: torch.device) -> None:
        self.examples = np.array([row.example for row in rows])
        self.held_back = np.array([row.held_back for row in rows])
        self.widths = np.array([len(row.targets[0]) for row in rows])
        targets = np.full((len(rows), len(rows[0].targets), self.widths.max()), IGNORED)
        for width in np.unique(self.widths):
            chosen = np.flatnonzero(self.widths == width)
            targets[chosen, :, :width] = [rows[index].targets for index in chosen.tolist()]
        self.source = torch.from_numpy(np.array([row.source for row in rows], np.int64)).to(device)
        self.targets = torch.from_numpy(targets).to(device)

    def take(self, rows: NDArray[np.int64] | Tensor, width: int) -> tuple[Tensor, Tensor]:
        """Return the sources of some rows, and the start of their targets."""
        return self.source[rows], self.targets[rows, :, :width]


class Batch(NamedTuple):
    """Some rows of a bucket, and the length of their longest target."""

    bucket: Bucket
    rows: NDArray[np.int64]
    width: int

    def losses(self, network: nn.Module) -> Tensor:
        """Return each row's loss."""
        losses: Tensor = network(*self.bucket.take(self.rows, self.width))[0]
        return losses


def make_buckets(rows: Iterable[Row], device: torch.device) -> list[Bucket]:
    """Group rows by the length of their source."""
    groups = defaultdict(list)
    for row in rows:
        groups[len(row.source)].append(row)
    return [Bucket(groups[length], device) for length in sorted(groups)]


def shuffled_batches(
    buckets: Sequence[Bucket], size: int, rng: np.random.Generator, hold_back: bool = False
) -> list[Batch]:
    """Deal every row into a batch, once."""
    batches = []
    for bucket in buckets:
        rows = rng.permutation(np.flatnonzero(~(bucket.held_back & hold_back)))
        for start in range(0, len(rows), size):
            chosen = rows[start : start + size]
            batches.append(Batch(bucket, chosen, int(bucket.widths[chosen].max())))
    return [batches[index] for index in rng.permutation(len(batches))]

"""The split-point model: one encoder under four heads."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from unmorph.backends.shared.neural.decomposer import LABELS
from unmorph.backends.shared.training.batches import IGNORED
from unmorph.backends.shared.training.network import Encoder, Graph, Network
from unmorph.backends.split_point.training.settings import SplitPointSettings

_HEAD_SIZE = 64


def _head(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, _HEAD_SIZE), nn.ReLU(), nn.Linear(_HEAD_SIZE, outputs))


class SplitPoint(Network):
    """A row's targets are whether it is complex, then its gap, label and edit if it is."""

    def __init__(self, tokens: int, edits: int, settings: SplitPointSettings) -> None:
        super().__init__()
        self.encoder = Encoder(tokens, settings)
        size = self.encoder.size
        self.gate = _head(2 * size, 2)
        self.gap = _head(2 * size, 1)
        self.label = _head(4 * size, len(LABELS))
        self.edit = _head(4 * size, edits)

    def _scores(self, source: Tensor, gap: Tensor | None = None) -> list[Tensor]:
        """Score the four choices. The label and the edit are for the given gap, or the best."""
        states, ends = self.encoder(source)
        whole = torch.cat([ends, states.amax(1)], dim=1)
        gaps = torch.cat([states[:, :-1], states[:, 1:]], dim=2)
        gap_scores = self.gap(gaps).squeeze(2)
        chosen = gap_scores.argmax(1) if gap is None else gap
        is_chosen = torch.arange(gaps.shape[1], device=source.device) == chosen.unsqueeze(1)
        at_gap = torch.cat([(gaps * is_chosen.unsqueeze(2)).sum(1), whole], dim=1)
        return [self.gate(whole), gap_scores, self.label(at_gap), self.edit(at_gap)]

    def cut(self, source: Tensor) -> tuple[Tensor, ...]:
        """Return the probabilities of the four choices."""
        return tuple(scores.softmax(1) for scores in self._scores(source))

    def forward(self, source: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Sum the four heads' losses."""
        wanted = targets[:, :, 0]
        heads = list(zip(self._scores(source, wanted[:, 1]), wanted.unbind(1), strict=True))
        losses = [
            nn.functional.cross_entropy(scores, gold, ignore_index=IGNORED, reduction="none")
            for scores, gold in heads
        ]
        gate, gap, _, edit = (scores.argmax(1) == gold for scores, gold in heads)
        return torch.stack(losses).sum(0), gate & ((wanted[:, 0] == 0) | (gap & edit))

    def graphs(self) -> Mapping[str, Graph]:
        """Inference makes one cut at a time."""
        source = torch.ones((2, 5), dtype=torch.long)
        return {"cut": Graph({"source": source}, ("complex", "gaps", "labels", "edits"))}

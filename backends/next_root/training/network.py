"""Embeddings of each factor, a backbone, and a head for each factor of the next word."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from unmorph.backends.next_root.training.backbones import BACKBONES
from unmorph.backends.next_root.training.settings import Settings
from unmorph.backends.next_root.vocabulary import EMPTY, NEW_PARAGRAPH, Array
from unmorph.backends.next_root.words import HEAD_NAMES, HEADS, PARTICLE, ROOT, WAZN
from unmorph.backends.shared.training.batches import IGNORED
from unmorph.backends.shared.training.network import Graph, Network

#: For particle, root, wazn, prefix and suffix.
LOSS_WEIGHTS = (0.5, 1.0, 0.5, 0.25, 0.25)


def _embedding(size: int, width: int) -> nn.Embedding:
    embedding = nn.Embedding(size, width)
    nn.init.normal_(embedding.weight, std=0.08)
    return embedding


class _Head(nn.Module):
    """Scores a factor from the state and the factors that are chosen before it."""

    def __init__(self, counts: Array, given: Sequence[int], state: int, width: int) -> None:
        super().__init__()
        self.inner = nn.Linear(state, width)
        self.given = nn.ModuleList(_embedding(size, width) for size in given)
        self.outer = nn.Linear(width, len(counts))
        # Starting at the frequencies saves the steps that would learn them.
        self.outer.bias.data = torch.from_numpy((counts + 0.1) / counts.sum()).log().float()

    def scores(self, state: Tensor, chosen: Tensor | None) -> Tensor:
        hidden = self.inner(state)
        if self.given and chosen is not None:
            hidden = sum((each(chosen[:, n]) for n, each in enumerate(self.given)), hidden).relu()
        scores: Tensor = self.outer(hidden)
        return scores

    def forward(self, state: Tensor, chosen: Tensor | None = None) -> Tensor:
        return self.scores(state, chosen).softmax(dim=1)


class WordNetwork(Network):
    """Predicts each word's factors from the words before it."""

    has_fixed_shapes: ClassVar[bool] = False
    judged_by_loss: ClassVar[bool] = True

    def __init__(self, counts: Sequence[Array], common_words: int, settings: Settings) -> None:
        """`counts` gives each head's training counts, and with them its size."""
        super().__init__()
        sizes, width = [len(each) for each in counts], settings.embedding_size
        self.embeddings = nn.ModuleList(_embedding(n, width) for n in (*sizes, common_words + 1))
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(settings.dropout)
        self.backbone = BACKBONES[settings.backbone](width, settings.hidden_size)
        self.heads = [
            _Head(
                counts[head],
                sizes[:head] if head > ROOT else (),
                settings.hidden_size,
                width if head == ROOT else width // 2,
            )
            for head in HEADS
        ]
        for name, module in zip(HEAD_NAMES, self.heads, strict=True):
            self.add_module(name, module)
        self.heads[ROOT].outer.weight = self.embeddings[ROOT].get_parameter("weight")

    def read(self, source: Tensor, carry: Tensor) -> tuple[Tensor, Tensor]:
        """Return the state after each word, and the carry after the last."""
        embedded = sum(each(source[:, :, n]) for n, each in enumerate(self.embeddings))
        states, carry = self.backbone(self.dropout(self.norm(embedded)), carry)
        return self.dropout(states), carry

    def forward(self, source: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Return each row's mean loss. Epochs are judged by loss, so no row counts as right."""
        rows, length = source.shape[:2]
        carry = torch.zeros(rows, self.backbone.carry_size, device=source.device)
        states = self.read(source, carry)[0].flatten(0, 1)
        words = targets.transpose(1, 2).flatten(0, 1)
        particles = words[:, PARTICLE]
        is_word = (particles != NEW_PARAGRAPH) & (particles != IGNORED)
        losses = torch.zeros(len(words), device=source.device)
        for head, module in enumerate(self.heads):
            places = (particles == EMPTY if head in (ROOT, WAZN) else is_word).nonzero()[:, 0]
            scores = module.scores(states.index_select(0, places), words[places]).float()
            loss = functional.cross_entropy(scores, words[places, head], reduction="none")
            losses = losses.index_add(0, places, loss, alpha=LOSS_WEIGHTS[head])
        return losses.view(rows, length).mean(dim=1), torch.zeros(rows, dtype=torch.bool)

    def graphs(self) -> Mapping[str, Graph]:
        """Describe the reading of words, and each head."""
        source = torch.zeros(1, 3, len(self.embeddings), dtype=torch.long)
        reading = {"source": source, "carry": torch.zeros(1, self.backbone.carry_size)}
        graphs = {"read": Graph(reading, ("states", "next_carry"), ("source", "states"))}
        for name, module in zip(HEAD_NAMES, self.heads, strict=True):
            inputs = {"state": torch.zeros(2, module.inner.in_features)}
            if module.given:
                inputs["chosen"] = torch.zeros(2, len(HEADS), dtype=torch.long)
            graphs[name] = Graph(inputs, ("probabilities",))
        return graphs

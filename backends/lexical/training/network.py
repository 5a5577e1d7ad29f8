"""The ranker: a BiLSTM over the letters, and a perceptron over each step's features."""

import io
import warnings

import torch
from torch import Tensor, nn

from unmorph.backends.lexical import lexicon
from unmorph.backends.lexical.batches import Batch
from unmorph.backends.lexical.candidates import (
    ENTRY_FEATURES,
    MAX_LENGTH_FEATURE,
    STEP_FEATURES,
)

_LETTER_SIZE = 32
_AFFIX_SIZE = 32
_SMALL_SIZE = 8


def _byte_tables() -> Tensor:
    """Spell out each possible value of an entry's first six bytes as eight numbers."""
    byte = torch.arange(256)
    bits = (byte[:, None] >> torch.arange(8) & 1).float()
    zipf = byte[:, None] / lexicon.ZIPF_STEPS
    frequency = (zipf - torch.tensor([0, 1, 1.5, 2, 2.5, 3, 4, 5])).clamp(0, 1)
    levels = torch.tensor([0, 2, 4, 8])
    nibbles = [
        ((count[:, None] - levels) / (2 + levels)).clamp(0, 1) for count in (byte >> 4, byte & 15)
    ]
    category = (byte[:, None] == torch.arange(1, 9)).float()
    return torch.cat([frequency, bits, bits, torch.cat(nibbles, 1), category, category])


class Ranker(nn.Module):
    """Scores the two outcomes of every step."""

    def __init__(self, letters: int, affixes: int, edits: int, size: int, dropout: float) -> None:
        super().__init__()
        self.letters = nn.Embedding(letters + 1, _LETTER_SIZE)
        self.encoder = nn.LSTM(_LETTER_SIZE, size, batch_first=True, bidirectional=True)
        self.affixes = nn.Embedding(affixes, _AFFIX_SIZE)
        self.edits = nn.Embedding(edits, 2 * _SMALL_SIZE)
        self.lengths = nn.Embedding(MAX_LENGTH_FEATURE + 1, _SMALL_SIZE)
        self.ends = nn.Embedding(256, _SMALL_SIZE)
        for table in (self.affixes, self.edits, self.lengths, self.ends):
            nn.init.normal_(table.weight, std=0.2)
        self.byte_tables = nn.Buffer(_byte_tables())
        entry, hidden = 8 * ENTRY_FEATURES, 2 * size
        self.state_layer = nn.Linear(2 * size + entry, hidden)
        self.step_layer = nn.Linear(2 * size + _AFFIX_SIZE + 4 * _SMALL_SIZE + 2 * entry, hidden)
        self.output = nn.Sequential(
            nn.ReLU(), nn.Linear(hidden, size), nn.ReLU(), nn.Linear(size, 2)
        )
        self.dropout = nn.Dropout(dropout)

    def _entries(self, features: Tensor) -> Tensor:
        fixed = nn.functional.embedding(features[:, :6] + 256 * torch.arange(6), self.byte_tables)
        return torch.cat([fixed.flatten(1), self.ends(features[:, 6:]).flatten(1)], 1)

    def forward(
        self, letters: Tensor, state_features: Tensor, owners: Tensor, features: Tensor
    ) -> Tensor:
        """Return two scores for each step."""
        encoded = self.dropout(self.encoder(self.dropout(self.letters(letters)))[0])
        state = self.state_layer(torch.cat([encoded.amax(1), self._entries(state_features)], 1))
        size = self.encoder.hidden_size
        # At a cut, the forward pass has read what is before it and the backward pass the rest.
        cuts = torch.cat([encoded[:, :-1, :size], encoded[:, 1:, size:]], 2).flatten(0, 1)
        places = owners * (letters.shape[1] - 1) + features[:, 2] - 1
        other = STEP_FEATURES + ENTRY_FEATURES
        step = torch.cat(
            [
                cuts.index_select(0, places),
                self.affixes(features[:, 0]),
                self.edits(features[:, 1]),
                self.lengths(features[:, 3:STEP_FEATURES]).flatten(1),
                self._entries(features[:, STEP_FEATURES:other]),
                self._entries(features[:, other:]),
            ],
            1,
        )
        scores: Tensor = self.output(self.step_layer(step) + state.index_select(0, owners))
        return scores


class Committee(nn.Module):
    """The mean score of rankers that were trained apart."""

    def __init__(self, members: list[Ranker]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, *inputs: Tensor) -> Tensor:
        """Return two scores for each step."""
        return torch.stack([member(*inputs) for member in self.members]).mean(0)

    def to_onnx(self, example: Batch) -> bytes:
        """Export the committee, for any number of states, letters and steps."""
        axes = ({0: "states", 1: "letters"}, {0: "states"}, {0: "steps"}, {0: "steps"})
        content = io.BytesIO()
        # The newer exporter fixes an LSTM's length. The older one warns that it is old.
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                self.eval(),
                tuple(map(torch.from_numpy, example)),
                content,  # type: ignore[arg-type]
                input_names=list(Batch._fields),
                output_names=["scores"],
                dynamic_axes={
                    **dict(zip(Batch._fields, axes, strict=True)),
                    "scores": {0: "steps"},
                },
                dynamo=False,
            )
        return content.getvalue()

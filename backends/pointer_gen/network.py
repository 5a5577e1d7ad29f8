"""The pointer-generator: an LSTM decoder that, at each step, copies a letter or writes a token."""

from collections.abc import Mapping

import torch
from entmax import entmax15
from torch import Tensor, nn

from unmorph.backends.neural.alphabet import PAD
from unmorph.backends.neural.batches import IGNORED
from unmorph.backends.neural.decomposer import LABELS
from unmorph.backends.neural.network import Encoder, Graph, Network
from unmorph.backends.pointer_gen.settings import PointerGenSettings

# entmax gives exact zeros, whose logarithm would be infinite.
_LEAST_PROBABILITY = 1e-9
# Brings a word's summed loss to the scale of one token's, for which the gradient limit is set.
_TOKENS_IN_A_WORD = 12
_LABELLER_SIZE = 64


class PointerGenerator(Network):
    """A row's targets are its tokens, and at each morpheme's end the morpheme's label."""

    def __init__(self, tokens: int, settings: PointerGenSettings) -> None:
        super().__init__()
        self.settings = settings
        self.encoder = Encoder(tokens, settings)
        wide = self.encoder.size
        size = settings.decoder_size or wide
        self.bridge = nn.Linear(wide, size) if size != wide else nn.Identity()
        self.decoder = nn.LSTMCell(settings.embedding_size + size, size)
        self.attention_keys = nn.Linear(wide, size)
        self.attention_query = nn.Linear(size, size, bias=False)
        self.attention_score = nn.Linear(size, 1, bias=False)
        seen = 2 * size + settings.embedding_size
        self.gate = nn.Linear(seen, 1)
        self.generator = nn.Linear(size, tokens)
        self.labeller = nn.Sequential(
            nn.Linear(seen, _LABELLER_SIZE), nn.ReLU(), nn.Linear(_LABELLER_SIZE, len(LABELS))
        )

    def encode(self, source: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the encoder's states, their attention keys, and the decoder's first state."""
        states, summary = self.encoder(source)
        hidden = self.bridge(summary)
        blank = torch.zeros_like(hidden)
        return (
            self.bridge(states),
            self.attention_keys(states),
            torch.cat([hidden, blank, blank], 1),
        )

    def step(
        self, previous: Tensor, state: Tensor, source: Tensor, memory: Tensor, keys: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return the next token's probabilities, the current morpheme's label's, and the state."""
        embedded = self.encoder.embed(previous)
        hidden, cell, context = state.split(self.decoder.hidden_size, dim=1)  # type: ignore[no-untyped-call]
        hidden, cell, context, attention = self._advance(
            embedded, hidden, cell, context, memory, keys
        )
        copied = self._copied(source, attention.unsqueeze(1)).squeeze(1)
        tokens, labels = self._predict(embedded, hidden, context, copied)
        return tokens, labels.softmax(-1), torch.cat([hidden, cell, context], dim=1)

    def forward(self, source: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Run the decoder under teacher forcing."""
        tokens, labels = targets.unbind(1)
        counted, tokens = tokens != IGNORED, tokens.clamp(min=PAD)
        memory, keys, state = self.encode(source)
        hidden, cell, context = state.chunk(3, dim=1)
        embedded = self.encoder.embed(nn.functional.pad(tokens[:, :-1], (1, 0), value=PAD))
        steps = []
        for previous in embedded.unbind(1):
            hidden, cell, context, attention = self._advance(
                previous, hidden, cell, context, memory, keys
            )
            steps.append((hidden, context, attention))
        # Only the recurrence needs the loop; the outputs of all steps are computed at once.
        hidden, context, attention = (
            torch.stack(each, dim=1).float() for each in zip(*steps, strict=True)
        )
        with torch.autocast("cpu", enabled=False):  # bfloat16 cannot tell 0.999 from 1
            copied = self._copied(source, attention)
            probabilities, label_scores = self._predict(embedded, hidden, context, copied)

        of_gold = probabilities.gather(2, tokens.unsqueeze(2)).squeeze(2)
        losses = -of_gold.clamp(min=_LEAST_PROBABILITY).log()
        if gamma := self.settings.focal_gamma:
            losses = losses * (1 - of_gold).clamp(min=_LEAST_PROBABILITY) ** gamma
        label_losses = nn.functional.cross_entropy(
            label_scores.transpose(1, 2), labels, ignore_index=IGNORED, reduction="none"
        )
        right = ((probabilities.argmax(2) == tokens) | ~counted).all(1)
        return (losses * counted + label_losses).sum(1) / _TOKENS_IN_A_WORD, right

    def _advance(
        self,
        embedded: Tensor,
        hidden: Tensor,
        cell: Tensor,
        context: Tensor,
        memory: Tensor,
        keys: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        hidden, cell = self.decoder(torch.cat([embedded, context], dim=1), (hidden, cell))
        query = self.attention_query(hidden).unsqueeze(1)
        scores = self.attention_score(torch.tanh(keys + query)).squeeze(2).float()
        sparse = self.settings.attention == "entmax15"
        attention = entmax15(scores, dim=1) if sparse else scores.softmax(1)
        return hidden, cell, torch.bmm(attention.unsqueeze(1), memory).squeeze(1), attention

    def _copied(self, source: Tensor, attention: Tensor) -> Tensor:
        """Sum each step's attention over the places where each token stands."""
        every_token = torch.arange(self.generator.out_features, device=source.device)
        return torch.bmm(attention, (source.unsqueeze(2) == every_token).float())

    def _predict(
        self, embedded: Tensor, hidden: Tensor, context: Tensor, copied: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Mix writing with copying, for one step or for a stack of them."""
        seen = torch.cat([hidden, context, embedded], dim=-1)
        generate = torch.sigmoid(self.gate(seen))
        written = self.generator(self.encoder.dropout(hidden)).softmax(-1)
        # Detached: labels are read off the network, and take no part in training it.
        labels = self.labeller(seen.detach())
        return generate * written + (1 - generate) * copied, labels

    @torch.no_grad()
    def graphs(self) -> Mapping[str, Graph]:
        """Inference encodes once, then steps."""
        source = torch.ones((2, 5), dtype=torch.long)
        memory, keys, state = self.encode(source)
        inputs = {"previous": source[:, 0], "state": state, "source": source}
        return {
            "encode": Graph({"source": source}, ("memory", "keys", "state")),
            "step": Graph(inputs | {"memory": memory, "keys": keys}, ("tokens", "labels", "next")),
        }

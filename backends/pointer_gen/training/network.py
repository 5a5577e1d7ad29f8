"""The pointer-generator: an LSTM decoder that, at each step, copies a letter or writes a token."""

from collections.abc import Mapping

import torch
from entmax import entmax15
from torch import Tensor, nn

from unmorph.backends.pointer_gen.training.settings import PointerGenSettings
from unmorph.backends.shared.neural.alphabet import PAD
from unmorph.backends.shared.neural.decomposer import LABELS
from unmorph.backends.shared.training.batches import IGNORED
from unmorph.backends.shared.training.network import Encoder, Graph, Network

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
        """Return what is attended to, its keys, and the decoder's first state.

        Beside each letter's state stands its token, one-hot, so one product gives both the context
        and the chance of copying each token.
        """
        states, summary = self.encoder(source)
        every_token = torch.arange(self.generator.out_features, device=source.device)
        memory = torch.cat([self.bridge(states), (source.unsqueeze(2) == every_token).float()], 2)
        state = nn.functional.pad(self.bridge(summary), (0, 2 * self.decoder.hidden_size))
        return memory, self.attention_keys(states), state

    def step(
        self, previous: Tensor, state: Tensor, memory: Tensor, keys: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return the next token's probabilities, the current morpheme's label's, and the state."""
        embedded, size = self.encoder.embed(previous), self.decoder.hidden_size
        hidden, cell, context = torch.split(state, size, dim=1)
        hidden, cell, attention = self._advance(embedded, hidden, cell, context, keys)
        read = torch.bmm(attention, memory).squeeze(1)
        context, copied = torch.split(read, [size, self.generator.out_features], dim=1)
        tokens, labels = self._predict(embedded, hidden, context, copied)
        return tokens, labels.softmax(-1), torch.cat([hidden, cell, context], dim=1)

    def forward(self, source: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Return each row's loss, and whether its likeliest tokens are the target's."""
        losses, probabilities = self.follow(source, targets)
        return losses, _is_right(probabilities, targets)

    def follow(self, source: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Run the decoder under teacher forcing. Return the losses, and the tokens' chances."""
        tokens, labels = targets.unbind(1)
        counted, tokens = tokens != IGNORED, tokens.clamp(min=PAD)
        memory, keys, state = self.encode(source)
        size = self.decoder.hidden_size
        states, letters = memory[..., :size].contiguous(), memory[..., size:].detach()
        hidden, cell, context = state.chunk(3, dim=1)
        embedded = self.encoder.embed(nn.functional.pad(tokens[:, :-1], (1, 0), value=PAD))
        steps = []
        for previous in embedded.unbind(1):
            hidden, cell, attention = self._advance(previous, hidden, cell, context, keys)
            context = torch.bmm(attention, states).squeeze(1)
            steps.append((hidden, context, attention.squeeze(1)))
        # Only the recurrence needs the loop; the outputs of all steps are computed at once.
        hidden, context, attention = (
            torch.stack(each, dim=1).float() for each in zip(*steps, strict=True)
        )
        with torch.autocast("cpu", enabled=False):  # bfloat16 cannot tell 0.999 from 1
            copied = torch.bmm(attention, letters)
            probabilities, label_scores = self._predict(embedded, hidden, context, copied)

        of_gold = probabilities.gather(2, tokens.unsqueeze(2)).squeeze(2)
        losses = -of_gold.clamp(min=_LEAST_PROBABILITY).log()
        if gamma := self.settings.focal_gamma:
            losses = losses * (1 - of_gold).clamp(min=_LEAST_PROBABILITY) ** gamma
        label_losses = nn.functional.cross_entropy(
            label_scores.transpose(1, 2), labels, ignore_index=IGNORED, reduction="none"
        )
        return (losses * counted + label_losses).sum(1) / _TOKENS_IN_A_WORD, probabilities

    def _advance(
        self, embedded: Tensor, hidden: Tensor, cell: Tensor, context: Tensor, keys: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return the decoder's new state, and its attention as a matrix of one row."""
        hidden, cell = self.decoder(torch.cat([embedded, context], dim=1), (hidden, cell))
        query = self.attention_query(hidden).unsqueeze(1)
        scores = self.attention_score(torch.tanh(keys + query)).transpose(1, 2).float()
        sparse = self.settings.attention == "entmax15"
        return hidden, cell, entmax15(scores, dim=2) if sparse else scores.softmax(2)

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

    def graphs(self) -> Mapping[str, Graph]:
        """Inference encodes once, then steps."""
        return _graphs(self)


class Committee(Network):
    """Networks that learn apart, from the same batches, and answer with their mean probability.

    Each tensor of inference holds the members' side by side, so the search sees one network.
    """

    def __init__(self, tokens: int, settings: PointerGenSettings) -> None:
        super().__init__()
        self._members = [PointerGenerator(tokens, settings) for _ in range(settings.members)]
        self.members = nn.ModuleList(self._members)

    def encode(self, source: Tensor) -> tuple[Tensor, ...]:
        """Return what each member does."""
        encoded = [member.encode(source) for member in self._members]
        return tuple(torch.cat(each, dim=-1) for each in zip(*encoded, strict=True))

    def step(
        self, previous: Tensor, state: Tensor, memory: Tensor, keys: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return the mean probabilities of the next token and of the label, and the states."""
        shares = (each.chunk(len(self._members), dim=-1) for each in (state, memory, keys))
        steps = [
            member.step(previous, *own) for member, *own in zip(self._members, *shares, strict=True)
        ]
        tokens, labels, states = zip(*steps, strict=True)
        return torch.stack(tokens).mean(0), torch.stack(labels).mean(0), torch.cat(states, dim=1)

    def forward(self, source: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Return the mean of the members' own losses, and whether they are right together."""
        followed = [member.follow(source, targets) for member in self._members]
        losses, probabilities = (torch.stack(each).mean(0) for each in zip(*followed, strict=True))
        return losses, _is_right(probabilities, targets)

    def graphs(self) -> Mapping[str, Graph]:
        """Inference encodes once, then steps."""
        return _graphs(self)


def _is_right(probabilities: Tensor, targets: Tensor) -> Tensor:
    tokens = targets[:, 0]
    return ((probabilities.argmax(2) == tokens) | (tokens == IGNORED)).all(1)


@torch.no_grad()
def _graphs(network: PointerGenerator | Committee) -> Mapping[str, Graph]:
    source = torch.ones((2, 5), dtype=torch.long)
    memory, keys, state = network.encode(source)
    inputs = {"previous": source[:, 0], "state": state, "memory": memory, "keys": keys}
    return {
        "encode": Graph({"source": source}, ("memory", "keys", "state")),
        "step": Graph(inputs, ("tokens", "labels", "next")),
    }

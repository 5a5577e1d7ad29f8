"""Choose each head's sources, and fit on dev the gates that weigh them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from unmorph.backends.next_root.gate import SILENCE, Gate, gate_inputs
from unmorph.backends.next_root.model import MIXTURE
from unmorph.backends.next_root.sources import Sources
from unmorph.backends.next_root.vocabulary import NEW_PARAGRAPH, Array
from unmorph.backends.next_root.words import HEADS, PARTICLE


def _counts(*contexts: str) -> list[str]:
    return [f"counts {context}" for context in contexts]


def _cache(*contexts: str) -> list[str]:
    return [f"cache {context}" for context in contexts]


_UNIGRAM = ["uniform", "unigram"]
_BIGRAM = [*_UNIGRAM, *_counts("base any")]
_TRIGRAM = [*_BIGRAM, *_counts("base base any")]
_ROOT_COUNTS = [*_TRIGRAM, *_counts("word any", "word word any", "base base base any")]
_ROOT_CACHE = _cache(
    "any", "base any", "word any", "base base any", "word word any", "base base base any"
)
#: For each head, the sources of its mixture, and of each part and baseline that is scored alone.
PARTS: tuple[Mapping[str, Sequence[str]], ...] = (
    {
        MIXTURE: [
            "network",
            *_counts("word word any"),
            *_cache("any", "word any", "base base any", "base base base any"),
        ]
    },
    {
        MIXTURE: ["network", "adapted", *_ROOT_COUNTS, *_ROOT_CACHE],
        "network": ["network"],
        "counts": _ROOT_COUNTS,
        "cache": ["uniform", *_ROOT_CACHE],
        "unigram": _UNIGRAM,
        "bigram": _BIGRAM,
        "trigram": _TRIGRAM,
    },
    {MIXTURE: ["network", *_counts("base", "word base"), *_cache("base", "base base")]},
    {MIXTURE: ["network", *_counts("stem", "word stem"), *_cache("stem", "base stem")]},
    {MIXTURE: ["network", *_counts("opening", "word opening"), *_cache("opening", "base opening")]},
)

_HIDDEN = 16
_STEPS = 100
_MOST_PLACES = 60_000
_MOST_OPENINGS, _OPENING_WORDS = 600, 40
# The weights' prior, which matters only where dev is small.
_STIFFNESS = 5.0


def fit_gates(sources: Sources, dev: Sequence[Array]) -> list[dict[str, Gate]]:
    """Return a gate for each part of each head."""
    found: dict[tuple[int, str], list[tuple[Array, Array, Array]]] = defaultdict(list)
    names = {head: PARTS[head][MIXTURE] for head in HEADS}
    for events in (*dev, *_openings(dev)):
        for head, query, opinions in sources.walk(events, names):
            chances = {name: each.of(query.chosen[:, head]) for name, each in opinions.items()}
            for part, members in PARTS[head].items():
                inputs = gate_inputs([opinions[name] for name in members])
                found[head, part].append((*inputs, np.column_stack([chances[n] for n in members])))
    return [
        {
            part: fit_gate(members, *map(np.concatenate, zip(*found[head, part], strict=True)))
            for part, members in PARTS[head].items()
        }
        for head in HEADS
    ]


def _openings(documents: Sequence[Array]) -> list[Array]:
    """Cut out the starts of paragraphs, so that the gates also learn from short texts."""
    pieces = [
        events[start : start + _OPENING_WORDS]
        for events in documents
        for start in np.flatnonzero(events[:, PARTICLE] == NEW_PARAGRAPH)[1:]
    ]
    return pieces[:: 1 + len(pieces) // _MOST_OPENINGS]


def fit_gate(sources: Sequence[str], features: Array, speaks: Array, chances: Array) -> Gate:
    """Maximise the mixture's likelihood. `chances` is what each source gave the real choice."""
    step = 1 + len(features) // _MOST_PLACES
    mean, spread = features.mean(axis=0), features.std(axis=0) + 0.1
    inputs = torch.from_numpy((features[::step] - mean) / spread)
    silence = torch.from_numpy(~speaks[::step]) * SILENCE
    likelihoods = torch.from_numpy(chances[::step])
    random = torch.Generator().manual_seed(0)
    inner = (0.1 * torch.randn(len(mean) + 1, _HIDDEN, generator=random)).requires_grad_()
    outer = torch.zeros(_HIDDEN + 1, len(sources), requires_grad=True)
    optimizer = torch.optim.LBFGS([inner, outer], max_iter=_STEPS, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        hidden = torch.addmm(inner[-1], inputs, inner[:-1]).tanh()
        weights = (torch.addmm(outer[-1], hidden, outer[:-1]) + silence).softmax(dim=1)
        surprise = -((weights * likelihoods).sum(dim=1) + 1e-12).log().sum()
        prior = inner.square().sum() + outer[:-1].square().sum() + outer[-1].square().sum() / 100
        total = (surprise + _STIFFNESS * prior) / len(inputs)
        torch.autograd.backward(total)
        return total

    optimizer.step(loss)  # type: ignore[no-untyped-call]
    # The scaling of the features is folded into the first layer.
    scaled = inner.detach().numpy()[:-1] / spread[:, None]
    bias = inner.detach().numpy()[-1] - mean @ scaled
    return Gate(sources, np.vstack([scaled, bias]), outer.detach().numpy())

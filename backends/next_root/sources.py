"""Ask the network, the count models and the cache about the next choice."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from unmorph.backends.next_root.cache import DocumentCache
from unmorph.backends.next_root.contexts import Query, network_inputs
from unmorph.backends.next_root.counts import CountTable
from unmorph.backends.next_root.opinions import Dense, Opinion
from unmorph.backends.next_root.vocabulary import EMPTY, OTHER, Array, is_predicted
from unmorph.backends.next_root.words import HEAD_NAMES, ROOT
from unmorph.backends.shared.neural.runtime import RunGraph

GRAPHS = ("read", *HEAD_NAMES)
_STRETCH = 256
# The "adapted" source multiplies powers of the network's probability and of how much more the
# document uses a root than the training text does. The numbers were tuned on dev.
_NETWORK_POWER = 0.74
# Each is how many words back to count, the weight of the training text's rate, and the power.
_RECENT_COUNTS = ((None, 100.0, 0.11), (3000, 50.0, 0.09), (400, 1.0, 0.09), (60, 1.0, 0.13))


class Sources(NamedTuple):
    """All that was learnt from the training text.

    A source is "network", "adapted", "uniform", "unigram", "counts CONTEXT" or "cache CONTEXT".
    """

    graphs: Mapping[str, RunGraph]
    carry_size: int
    common_words: Array
    #: By head and context.
    tables: Mapping[tuple[int, str], CountTable]
    root_counts: Array
    #: How many roots share the probability of the root head's one unlisted choice.
    unlisted_roots: int

    def read(self, events: Array, carry: Array | None) -> tuple[Array, Array]:
        """Return the network's state after each word, and what it carries on to the next."""
        if carry is None:
            carry = np.zeros((1, self.carry_size), np.float32)
        source = network_inputs(events, self.common_words)[None]
        states, carry = self.graphs["read"]({"source": source, "carry": carry})
        return states[0], carry

    def ask(
        self, names: Iterable[str], head: int, query: Query, states: Array, cache: DocumentCache
    ) -> dict[str, Opinion]:
        """Return the opinions of the network and of the named sources."""
        inputs = {"state": states} | ({"chosen": query.chosen} if head > ROOT else {})
        [network] = self.graphs[HEAD_NAMES[head]](inputs)
        opinions: dict[str, Opinion] = {"network": _confident(network)}
        for name in names:
            kind, _, context = name.partition(" ")
            if kind == "counts":
                opinions[name] = self.tables[head, context].opinion(context, query)
            elif kind == "cache":
                opinions[name] = cache.opinion(context, query)
            elif kind == "adapted":
                opinions[name] = _confident(self._adapted(network, query, cache))
            elif kind != "network":
                shares = self._uniform() if kind == "uniform" else self._unigram()
                opinions[name] = Dense(np.broadcast_to(shares, network.shape), network[:, :0])
        return opinions

    def walk(
        self, events: Array, names: Mapping[int, Iterable[str]]
    ) -> Iterator[tuple[int, Query, dict[str, Opinion]]]:
        """Go through a document stretch by stretch, yielding the opinions for each named head."""
        caches = {head: DocumentCache(events, head) for head in names}
        carry = None
        for start in range(1, len(events), _STRETCH):
            stretch = events[start : start + _STRETCH]
            states, carry = self.read(events[start - 1 : start - 1 + len(stretch)], carry)
            for head, cache in caches.items():
                if len(places := np.flatnonzero(is_predicted(head, stretch))):
                    query = Query(events, start + places, stretch[places])
                    yield head, query, self.ask(names[head], head, query, states[places], cache)

    def _uniform(self) -> Array:
        shares = np.ones(len(self.root_counts), np.float32)
        shares[OTHER] = self.unlisted_roots
        shares[EMPTY] = 0
        shares /= shares.sum()
        return shares

    def _unigram(self) -> Array:
        shares: Array = self.root_counts.astype(np.float32) + self._uniform()
        shares /= shares.sum()
        return shares

    def _adapted(self, network: Array, query: Query, cache: DocumentCache) -> Array:
        """Favour the roots that this document uses more than the training text does."""
        usual = self._unigram().clip(min=1e-9)
        scores = _NETWORK_POWER * np.log(network + 1e-20)
        for reach, prior, power in _RECENT_COUNTS:
            counts = cache.counts(query.positions, len(usual), reach)
            counts /= prior * usual
            counts += 1
            scores += power * np.log(counts)
        adapted: Array = np.exp(scores)
        adapted /= adapted.sum(axis=1, keepdims=True)
        return adapted


def _confident(probabilities: Array) -> Dense:
    spread = np.einsum("ij,ij->i", probabilities, probabilities)
    return Dense(probabilities, np.column_stack([probabilities.max(axis=1), np.log(spread)]))

"""Count models: what followed a context in the training text."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from unmorph.backends.next_root.contexts import Query, context_keys
from unmorph.backends.next_root.opinions import Sparse, run_sums, runs
from unmorph.backends.next_root.vocabulary import Array, is_predicted

_HALF = np.uint64(32)
# A book's own habits say little of another author, so its repeats count for less.
_DAMPING = 0.7
_DISCOUNT = 0.5


class CountTable(NamedTuple):
    """An entry for each pair of a context and a choice, sorted by the context's hash."""

    keys: Array
    choices: Array
    counts: Array

    @classmethod
    def of(cls, documents: Sequence[Array], head: int, context: str, singles: bool) -> Self:
        """Count a head's choices. Without `singles`, leave out contexts that occur only once."""
        pairs, counts = [], []
        for events in documents:
            positions = np.flatnonzero(is_predicted(head, events))
            keys = context_keys(context, Query(events, positions, events[positions]))
            found = keys >> _HALF << _HALF | events[positions, head].astype(np.uint64)
            distinct, repeats = np.unique(found, return_counts=True)
            pairs.append(distinct)
            counts.append(repeats**_DAMPING)
        merged, places = np.unique(np.concatenate(pairs), return_inverse=True)
        totals = np.bincount(places, np.concatenate(counts))
        keys = (merged >> _HALF).astype(np.uint32)
        shared = keys[1:] == keys[:-1]
        kept = singles | (totals > 1) | np.append(shared, False) | np.append(False, shared)
        rounded = totals.round().clip(max=np.iinfo(np.uint16).max).astype(np.uint16)
        return cls(keys[kept], merged[kept].astype(np.uint16), rounded[kept])

    def opinion(self, context: str, query: Query) -> Sparse:
        """Look up each place's context."""
        keys = (context_keys(context, query) >> _HALF).astype(np.uint32)
        starts = self.keys.searchsorted(keys)
        lengths = self.keys.searchsorted(keys, "right") - starts
        entries = runs(starts, lengths)
        weights = self.counts[entries] - np.float32(_DISCOUNT)
        totals = run_sums(weights, lengths)
        shares = weights / totals.repeat(lengths)
        features = [np.log1p(totals), np.log1p(lengths), run_sums(shares * shares, lengths)]
        return Sparse(lengths, self.choices[entries], shares, np.column_stack(features))

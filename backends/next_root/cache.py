"""The cache: what the document has said so far."""

import numpy as np

from unmorph.backends.next_root.contexts import Query, context_keys
from unmorph.backends.next_root.opinions import Sparse, run_sums, runs
from unmorph.backends.next_root.vocabulary import Array, is_predicted

# An index entry is a context's hash with a position in its low bits, so one sort orders both.
_POSITION_BITS = np.uint64(28)
_POSITION_MASK = (1 << 28) - 1
_MOST_REPEATS = 200
# An occurrence counts for less the further back it is, from about this many words.
_NEAR = 30
_FADING = 0.7


class DocumentCache:
    """Answers for any place in a document from the words before that place only."""

    def __init__(self, events: Array, head: int) -> None:
        self._positions = np.flatnonzero(is_predicted(head, events))
        self._query = Query(events, self._positions, events[self._positions])
        self._choices = events[:, head]
        self._indexes: dict[str, Array] = {}

    def opinion(self, context: str, query: Query) -> Sparse:
        """Say what followed each place's context earlier in the document."""
        if context not in self._indexes:
            self._indexes[context] = np.sort(_entries(context, self._query))
        index, entries = self._indexes[context], _entries(context, query)
        ends = index.searchsorted(entries)
        repeats = ends - index.searchsorted(entries >> _POSITION_BITS << _POSITION_BITS)
        lengths = repeats.clip(max=_MOST_REPEATS)
        earlier = index[runs(ends - lengths, lengths)].astype(np.int64) & _POSITION_MASK
        distances = (query.positions.repeat(lengths) - earlier).astype(np.float32)
        weights = (1 + distances / _NEAR) ** np.float32(-_FADING)
        totals, choices = run_sums(weights, lengths), self._choices[earlier]
        shares = weights / totals.repeat(lengths)
        latest = (lengths.cumsum() - 1).repeat(lengths)
        features = [
            np.log1p(repeats),
            run_sums(shares * np.log(distances), lengths),
            run_sums(shares * (choices == choices[latest]), lengths),
        ]
        return Sparse(lengths, choices, shares, np.column_stack(features))

    def counts(self, positions: Array, size: int, reach: int | None = None) -> Array:
        """Count each choice among the last `reach`, or all, before each of some close places."""
        ends = self._positions.searchsorted(positions)
        counts = self._counts_up_to(ends, size)
        if reach is not None:
            counts -= self._counts_up_to((ends - reach).clip(min=0), size)
        return counts

    def _counts_up_to(self, ends: Array, size: int) -> Array:
        first, last = ends.min(), ends.max()
        choices = self._choices[self._positions[:last]]
        steps = np.zeros((last - first + 1, size), np.float32)
        steps[0] = np.bincount(choices[:first], minlength=size)
        steps[np.arange(1, len(steps)), choices[first:]] = 1
        for row in range(1, len(steps)):  # several times faster than cumsum down the columns
            steps[row] += steps[row - 1]
        counts: Array = steps[ends - first]
        return counts


def _entries(context: str, query: Query) -> Array:
    keys = context_keys(context, query) >> _POSITION_BITS << _POSITION_BITS
    return keys | query.positions.astype(np.uint64)

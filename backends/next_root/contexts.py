"""What the count models and the caches condition on, and the hashes that stand for it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from unmorph.backends.next_root.vocabulary import Array
from unmorph.backends.next_root.words import HEADS, PARTICLE, PREFIX, ROOT, WAZN

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_VIEWS = {
    "word": tuple(HEADS),
    "base": (PARTICLE, ROOT),
    "stem": (PARTICLE, ROOT, WAZN),
    "opening": (PARTICLE, ROOT, WAZN, PREFIX),
    "any": (),
}


class Query(NamedTuple):
    """Some places in a document, and what has been chosen of the word at each."""

    #: A row for each word of the document.
    events: Array
    positions: Array
    chosen: Array


def hash_rows(rows: Array, columns: Sequence[int], start: Array | None = None) -> Array:
    """Fold some columns of each row into 64 bits, of which the high ones are the best mixed."""
    keys = np.ones(len(rows), np.uint64) if start is None else start
    for column in columns:
        keys = (keys + rows[:, column].astype(np.uint64)) * _MIXER
        keys ^= keys >> np.uint64(29)
    return keys


def context_keys(context: str, query: Query) -> Array:
    """Hash a context such as "word base stem": views of the last words, ending with the next.

    A document's first row is a boundary, and a context that reaches before it repeats that row.
    """
    *before, own = context.split()
    keys = hash_rows(query.chosen, _VIEWS[own])
    for distance, view in enumerate(reversed(before), 1):
        rows = query.events[np.maximum(query.positions - distance, 0)]
        keys = hash_rows(rows, _VIEWS[view], keys)
    return keys


def network_inputs(events: Array, common_words: Array) -> Array:
    """Add to each word's factors its place, from 1, among the sorted hashes of the common words."""
    keys = hash_rows(events, HEADS)
    places = np.searchsorted(common_words, keys).clip(max=len(common_words) - 1)
    return np.column_stack([events, np.where(common_words[places] == keys, places + 1, 0)])

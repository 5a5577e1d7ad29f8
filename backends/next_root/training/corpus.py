"""Training text as arrays of factors."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from unmorph.backends.next_root.contexts import hash_rows, network_inputs
from unmorph.backends.next_root.reading import read_document
from unmorph.backends.next_root.vocabulary import Array, Vocabulary, is_predicted
from unmorph.backends.next_root.words import HEADS, ROOT, WAZN, Word
from unmorph.backends.shared.training.batches import IGNORED, Row
from unmorph.core.errors import DataError
from unmorph.core.passages import Passage
from unmorph.core.prediction import prose_documents
from unmorph.core.realization import PatternAnalyser

_MOST_PARTICLES, _MOST_PATTERNS, _MOST_AFFIXES = 400, 320, 250
_FEWEST_TRAIN, _FEWEST_DEV = 100, 10


class Corpus:
    """The train and dev documents, each as a row of numbers for every word."""

    def __init__(
        self,
        analyser: PatternAnalyser,
        train: Sequence[Passage],
        dev: Sequence[Passage],
        roots: int,
    ) -> None:
        known: dict[str, Word] = {}
        train_words, dev_words = (
            [
                list(read_document(analyser, (passage.words for passage in document), known))
                for document in prose_documents(passages)
            ]
            for passages in (train, dev)
        )
        counts = Counter(word for document in train_words for word in document)
        learnt = sum(count for word, count in counts.items() if word.root)
        held_out = sum(bool(word.root) for document in dev_words for word in document)
        if learnt < _FEWEST_TRAIN or held_out < _FEWEST_DEV:
            raise DataError(
                f"there are {learnt:,} Arabic words with a root to train on and {held_out:,} to "
                f"tune on; the least is {_FEWEST_TRAIN} and {_FEWEST_DEV}. Give more Arabic text."
            )
        limits = _MOST_PARTICLES, roots, _MOST_PATTERNS, _MOST_AFFIXES, _MOST_AFFIXES
        self.vocabulary = Vocabulary.of(counts, limits)
        self.train = [self.vocabulary.encode(document) for document in train_words]
        self.dev = [self.vocabulary.encode(document) for document in dev_words]
        self.events = np.concatenate(self.train)
        #: How many roots share the probability of the root head's one unlisted choice.
        self.unlisted_roots = max(
            1, len(set(analyser.root_inventory) - set(self.vocabulary.choices[ROOT]))
        )

    def frequencies(self) -> list[Array]:
        """Count each head's choices."""
        return [
            np.bincount(self.events[is_predicted(head, self.events), head], minlength=size)
            for head, size in enumerate(self.vocabulary.sizes)
        ]

    def usage(self) -> Array:
        """Return the pairs of a root and a wazn that occur."""
        pairs = self.events[is_predicted(ROOT, self.events)][:, [ROOT, WAZN]]
        seen = np.zeros((self.vocabulary.sizes[ROOT], self.vocabulary.sizes[WAZN]), bool)
        seen[*pairs.T] = True
        return np.argwhere(seen).astype(np.uint16)

    def common_words(self, limit: int) -> Array:
        """Return the sorted hashes of the commonest words."""
        keys, counts = np.unique(hash_rows(self.events, HEADS), return_counts=True)
        return np.sort(keys[np.argsort(-counts, kind="stable")[:limit]])


def windows(documents: Sequence[Array], common_words: Array, size: int) -> Iterator[Row]:
    """Cut documents into rows of one length, whose targets are the words one place on."""
    for events in documents:
        padding = ((0, -(len(events) - 1) % size), (0, 0))
        source = np.pad(network_inputs(events[:-1], common_words), padding)
        targets = np.pad(events[1:], padding, constant_values=IGNORED)
        for start in range(0, len(source), size):
            yield Row(start, source[start : start + size], targets[start : start + size].T)

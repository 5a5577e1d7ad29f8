"""Analyse words that the lexicon does not list, one ranked step at a time."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from unmorph.backends.lexical.batches import Batcher
from unmorph.backends.lexical.candidates import FURTHER, KNOWN, Candidates, Generator, State
from unmorph.backends.lexical.lexicon import Lexicon
from unmorph.backends.lexical.recipes import Reading, whole
from unmorph.backends.lexical.rules import WHOLE
from unmorph.backends.onnx_sessions import Session

MAX_STEPS = 12
_BATCH_SIZE = 256
_CHUNK_SIZE = 2000
# Paths that hold more than this are followed anyway, since they may add to the confidence.
_MINOR = 0.3

#: The chance of each unfinished path: a word's index, and what is left of it.
_Frontier: TypeAlias = dict[tuple[int, State], float]


class Searcher:
    """Follows every likely sequence of steps, and sums those that end in the same morphemes."""

    def __init__(self, words: Lexicon, generator: Generator, alphabet: str, network: bytes) -> None:
        self._words, self._generator, self._alphabet = words, generator, alphabet
        self._session = Session(network)

    def search(
        self, words: Sequence[State], floor: float, full: bool = False, best_only: bool = False
    ) -> list[list[tuple[Reading, float]]]:
        """Return each word's readings, likeliest first. Paths less likely than `floor` are left.

        With `best_only`, so are a word's last, minor paths once they cannot change its best.
        """
        return [
            ranked
            for start in range(0, len(words), _CHUNK_SIZE)
            for ranked in self._search(words[start : start + _CHUNK_SIZE], floor, full, best_only)
        ]

    def _search(
        self, words: Sequence[State], floor: float, full: bool, best_only: bool
    ) -> list[list[tuple[Reading, float]]]:
        found: list[dict[Reading, float]] = [defaultdict(float) for _ in words]
        frontier = dict.fromkeys(enumerate(words), 1.0)
        for steps_left in reversed(range(MAX_STEPS)):
            if not frontier:
                break
            paths = list(frontier)
            candidates = self._generator.generate([state for _, state in paths], self._words)
            owners, affixes = candidates.owners, candidates.features[:, 0]
            if not steps_left:
                candidates.allowed[affixes != WHOLE, FURTHER] = False
            chances, is_best = self._chances(candidates)
            chances *= np.array(list(frontier.values()))[owners][:, None]
            rows, outcomes = ((chances >= floor) | is_best).nonzero()
            frontier = defaultdict(float)
            columns = (rows, outcomes, owners[rows], affixes[rows], candidates.entries[rows])
            for row, outcome, owner, affix, entry, chance in zip(
                *(column.tolist() for column in (*columns, chances[rows, outcomes])), strict=True
            ):
                word, state = paths[owner]
                state = self._generator.take(state, affix, candidates.stems[row], self._words, full)
                if outcome == KNOWN:
                    middle = self._words.reading(state.text, entry, full)[0]
                elif affix == WHOLE:
                    middle = whole(state.text)
                else:
                    frontier[word, state] += chance
                    continue
                found[word][state.before.then(middle).then(state.after)] += chance
            if best_only:
                frontier = _undecided(frontier, found)
        return list(map(_ranked, found))

    def _chances(self, candidates: Candidates) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Return each outcome's probability within its state, and whether it is the likeliest."""
        owners = candidates.owners
        batcher = Batcher(
            self._alphabet, candidates.shown, candidates.state_features, owners, candidates.features
        )
        scores = np.empty(candidates.allowed.shape)
        for group in batcher.groups(np.arange(len(candidates.shown)), _BATCH_SIZE):
            batch, steps = batcher.batch(group)
            scores[steps] = self._session(batch._asdict())[0]
        scores[~candidates.allowed] = -np.inf
        # Where each state begins in the flattened scores, which have two outcomes a step.
        starts = 2 * (candidates.features[:, 0] == WHOLE).nonzero()[0]
        scores -= np.maximum.reduceat(scores.ravel(), starts)[owners][:, None]
        weights = np.exp(scores)
        return weights / np.add.reduceat(weights.ravel(), starts)[owners][:, None], scores == 0


def _undecided(frontier: _Frontier, found: Sequence[dict[Reading, float]]) -> _Frontier:
    """Drop the paths of each word that has a reading likelier than all else together."""
    left: dict[int, float] = defaultdict(float)
    for (word, _), chance in frontier.items():
        left[word] += chance
    decided = {
        word
        for word, chance in left.items()
        if chance < _MINOR
        and 2 * max(found[word].values(), default=0) > sum(found[word].values()) + chance
    }
    return {path: chance for path, chance in frontier.items() if path[0] not in decided}


def _ranked(chances: dict[Reading, float]) -> list[tuple[Reading, float]]:
    """Merge readings that differ only in their labels, under the likeliest labels."""
    if len(chances) == 1:
        return list(chances.items())
    merged: dict[tuple[str, ...], tuple[Reading, float]] = {}
    for reading, chance in sorted(chances.items(), key=lambda item: -item[1]):
        first, total = merged.get(reading.morphemes, (reading, 0.0))
        merged[reading.morphemes] = first, total + chance
    return sorted(merged.values(), key=lambda item: -item[1])

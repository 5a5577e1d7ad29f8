"""Analyse words that the lexicon does not list, one ranked step at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from unmorph.backends.lexical.batches import Batch, LetterIds
from unmorph.backends.lexical.candidates import FURTHER, KNOWN, Candidates, Generator, State
from unmorph.backends.lexical.lexicon import Lexicon
from unmorph.backends.lexical.recipes import Reading, whole
from unmorph.backends.lexical.rules import WHOLE
from unmorph.backends.shared.batching import equal_length_batches
from unmorph.backends.shared.onnx_sessions import Session

MAX_STEPS = 12
_BATCH_SIZE = 256
_CHUNK_SIZE = 2000
# Paths that hold more than this are followed anyway, since they may add to the confidence.
_MINOR = 0.3

#: The chance of each unfinished path: a word's index, and what is left of it.
_Frontier: TypeAlias = dict[tuple[int, State], float]
_Path: TypeAlias = tuple[int, State, float]


class Searcher:
    """Follows every likely sequence of steps, and sums those that end in the same morphemes."""

    def __init__(self, words: Lexicon, generator: Generator, alphabet: str, network: bytes) -> None:
        self._words, self._generator, self._letter_ids = words, generator, LetterIds(alphabet)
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
            groups, frontier = _batches(frontier), defaultdict(float)
            for paths in groups:
                for word, state, middle, chance in self._step(paths, floor, full, not steps_left):
                    if middle is None:
                        frontier[word, state] += chance
                    else:
                        found[word][state.before.then(middle).then(state.after)] += chance
            if best_only and frontier:
                frontier = _undecided(frontier, found)
        return list(map(_ranked, found))

    def _step(
        self, paths: Sequence[_Path], floor: float, full: bool, is_last: bool
    ) -> Iterator[tuple[int, State, Reading | None, float]]:
        """Yield where the likely steps lead, with the reading of what is left if they finish."""
        words, states, so_far = zip(*paths, strict=True)
        candidates = self._generator.generate(states, self._words)
        if is_last:
            candidates.allowed[candidates.features[:, 0] != WHOLE, FURTHER] = False
        chances, is_best = self._chances(candidates, so_far)
        for index in ((chances >= floor) | is_best).nonzero()[0].tolist():
            row, outcome = divmod(index, 2)
            owner, affix = candidates.owners.item(row), candidates.features.item(row, 0)
            stem, middle = candidates.stems[row], None
            if outcome == KNOWN:
                middle = self._words.reading(stem, candidates.entries.item(row), full)[0]
            elif affix == WHOLE:
                middle = whole(stem)
            state = self._generator.take(states[owner], affix, stem, self._words, full)
            yield words[owner], state, middle, chances.item(index)

    def _chances(
        self, candidates: Candidates, so_far: Sequence[float]
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Return the chance of each step's two outcomes, and whether it is its state's best."""
        letters = self._letter_ids.encode(candidates.shown).reshape(len(so_far), -1)
        batch = Batch(letters, candidates.state_features, candidates.owners, candidates.features)
        scores = self._session(batch._asdict())[0].astype(np.float64)
        scores = np.where(candidates.allowed, scores, -np.inf).ravel()
        starts, owners = np.multiply(candidates.starts, 2), candidates.owners.repeat(2)
        scores -= np.maximum.reduceat(scores, starts).take(owners)
        weights = np.exp(scores)
        return weights * (so_far / np.add.reduceat(weights, starts)).take(owners), scores == 0


def _batches(frontier: _Frontier) -> list[list[_Path]]:
    paths = [(word, state, chance) for (word, state), chance in frontier.items()]
    shown = [state.shown()[0] for _, state in frontier]
    return [[paths[at] for at in batch] for batch in equal_length_batches(shown, _BATCH_SIZE)]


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

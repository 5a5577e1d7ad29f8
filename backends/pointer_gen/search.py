"""Beam search over the network's outputs. A beam of one is greedy decoding."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from unmorph.backends.neural.alphabet import BOUNDARIES, BOUNDARY, END, PAD, UNKNOWN
from unmorph.backends.neural.runtime import RunGraph

Floats: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.int64]
#: Zeroes, in place, the tokens that it rules out, given each row's word and the step's number.
Constraint: TypeAlias = Callable[[Floats, Ints, int], None]

# No letter is impossible, or a word could be left with no way to go on.
_FLOOR = 1e-12


class Hypothesis(NamedTuple):
    """A finished output: its tokens, the label probabilities of each morpheme, its probability."""

    tokens: list[int]
    labels: Floats
    probability: float


def boundary_threshold(threshold: float) -> Constraint:
    """Write a boundary exactly when its probability is above the threshold."""

    def constrain(probabilities: Floats, words: Ints, step: int) -> None:
        boundaries = probabilities[:, BOUNDARIES].copy()
        splits = boundaries.sum(1) > threshold
        probabilities[splits] = 0
        probabilities[:, BOUNDARIES] = boundaries * splits[:, None]

    return constrain


def forced(targets: Ints) -> Constraint:
    """Allow only the given tokens, so that the search finds their probability."""

    def constrain(probabilities: Floats, words: Ints, step: int) -> None:
        kinds = np.arange(probabilities.shape[1])
        kinds[BOUNDARIES] = BOUNDARY
        probabilities *= kinds == targets[words, step, None]

    return constrain


def search(
    graphs: Mapping[str, RunGraph],
    source: Ints,
    beam: int,
    wanted: int = 1,
    constraint: Constraint | None = None,
    least: float = 0.0,
) -> list[list[Hypothesis]]:
    """Decode words of one length, until each has its `wanted` best outputs or the steps run out.

    A hypothesis whose probability falls below `least` is dropped, unless it is its word's best.
    """
    count, length = source.shape
    most_steps = 3 * length + 12
    memory, keys, state = graphs["encode"]({"source": source})
    encoded = {"source": source, "memory": memory, "keys": keys}
    finished: list[list[Hypothesis]] = [[] for _ in range(count)]
    to_beat = np.zeros(count)

    # One row for each live hypothesis, sorted by word.
    words = np.arange(count)
    scores = np.ones(count)
    previous = np.full(count, PAD)
    unknown_left = (source == UNKNOWN).sum(1)
    history: list[tuple[Ints, Ints, Floats]] = []
    inputs = encoded
    for step in range(most_steps):
        probabilities, labels, state = graphs["step"](
            {"previous": previous, "state": state, **inputs}
        )
        _keep_well_formed(probabilities, previous, unknown_left)
        if constraint:
            constraint(probabilities, words, step)
        parents, tokens, scores = _extend(probabilities * scores[:, None], words, beam)
        history.append((parents, tokens, labels))
        owners = words[parents]
        if least:
            scores[1:][(scores[1:] < least) & (owners[1:] == owners[:-1])] = 0

        ends = tokens == END
        for row in np.flatnonzero(ends & (scores > 0)).tolist():
            done = finished[owners[row]]
            done.append(_trace_back(history, row, float(scores[row])))
            done.sort(key=lambda hypothesis: -hypothesis.probability)
            if len(done) >= wanted:
                to_beat[owners[row]] = done[wanted - 1].probability
        # A probability only falls, so a row at or below the mark can never pass it.
        live = ~ends & (scores > to_beat[owners])
        if not live.any():
            break
        parents, previous, scores, owners = parents[live], tokens[live], scores[live], owners[live]
        history[-1] = parents, previous, labels
        state = state[parents]
        unknown_left = unknown_left[parents] - (previous == UNKNOWN)
        if not np.array_equal(owners, words):
            words = owners
            inputs = {name: array[words] for name, array in encoded.items()}
    return finished


def _keep_well_formed(probabilities: Floats, previous: Ints, unknown_left: Ints) -> None:
    """Forbid empty morphemes, and any output that does not copy each unknown character once."""
    probabilities += _FLOOR
    # Labelled boundaries count as one choice, so that a beam holds no analysis twice.
    boundaries = probabilities[:, BOUNDARIES]
    total, likeliest = boundaries.sum(1), boundaries.argmax(1)
    inside_morpheme = (previous == UNKNOWN) | (previous >= BOUNDARIES.stop)
    boundaries[:] = 0
    boundaries[np.arange(len(total)), likeliest] = total * inside_morpheme
    all_copied = unknown_left == 0
    probabilities[:, PAD] = 0
    probabilities[:, END] *= inside_morpheme & all_copied
    probabilities[:, UNKNOWN] *= ~all_copied


def _extend(
    scores: NDArray[np.float64], words: Ints, beam: int
) -> tuple[Ints, Ints, NDArray[np.float64]]:
    """Choose each word's best continuations: their rows, their tokens and their scores."""
    if beam == 1:
        rows, tokens = np.arange(len(words)), scores.argmax(1)
    else:
        tokens = np.argsort(-scores, axis=1, kind="stable")[:, :beam]
        rows, tokens = np.arange(len(words)).repeat(tokens.shape[1]), tokens.ravel()
        order = np.lexsort((-scores[rows, tokens], words[rows]))
        owners = words[rows[order]]
        kept = order[np.arange(len(order)) - np.searchsorted(owners, owners) < beam]
        rows, tokens = rows[kept], tokens[kept]
    return rows, tokens, scores[rows, tokens]


def _trace_back(history: list[tuple[Ints, Ints, Floats]], row: int, score: float) -> Hypothesis:
    tokens, labels = [], []
    for parents, chosen, label_probabilities in reversed(history):
        token, row = chosen.item(row), parents.item(row)
        tokens.append(token)
        if token == END or BOUNDARIES.start <= token < BOUNDARIES.stop:
            labels.append(label_probabilities[row])
    return Hypothesis(tokens[::-1], np.array(labels[::-1]), score)

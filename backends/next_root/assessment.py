"""Measure how well a model foresees each word of a document."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from unmorph.backends.next_root.model import MIXTURE, Model
from unmorph.backends.next_root.vocabulary import EMPTY, OTHER, Array
from unmorph.backends.next_root.words import HEAD_NAMES, HEADS, PARTICLE, ROOT, Word
from unmorph.core.prediction import Assessment, Outcomes


def assess(model: Model, words: Sequence[Word], in_full: bool) -> Assessment:
    """Score the mixture of every head, and each part of the root's. No grammar is applied."""
    gates = {head: model.gates[head] for head in HEADS}
    if not in_full:
        gates = {ROOT: {MIXTURE: gates[ROOT][MIXTURE]}}
    names = {head: parts[MIXTURE].sources for head, parts in gates.items()}
    found: dict[tuple[int, str], list[Outcomes]] = defaultdict(list)
    for head, query, opinions in model.sources.walk(model.vocabulary.encode(words), names):
        real, size = query.chosen[:, head], model.vocabulary.sizes[head]
        # The particle head is scored on every word, and the others on those with a root.
        scored = (query.chosen[:, PARTICLE] == EMPTY) | (head == PARTICLE)
        sharing = model.sources.unlisted_roots if head == ROOT else 1
        for part, gate in gates[head].items():
            ranks, chances = _outcomes(gate.mix(opinions, size), real, sharing)
            found[head, part].append(Outcomes(ranks[scored], chances[scored]))
    joined = {
        key: Outcomes(*map(np.concatenate, zip(*stretches, strict=True)))
        for key, stretches in found.items()
    }
    return Assessment(
        [word.text for word in words if word.root],
        {part: outcomes for (head, part), outcomes in joined.items() if head == ROOT},
        {HEAD_NAMES[head]: outcomes for (head, _), outcomes in joined.items() if head != ROOT},
    )


def _outcomes(rows: Array, real: Array, sharing: int) -> Outcomes:
    """A tie counts against the model, and a choice that it does not list is never foreseen."""
    chances = rows[np.arange(len(real)), real]
    ranks = np.count_nonzero(rows[:, OTHER + 1 :] >= chances[:, None], axis=1)
    is_unlisted = real == OTHER
    return Outcomes(
        np.where(is_unlisted, np.inf, ranks), np.where(is_unlisted, chances / sharing, chances)
    )

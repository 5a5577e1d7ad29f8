"""Accuracy and calibration, as pure functions.

Each metric takes gold examples and the predicted morphemes for each, and returns a fraction.
It returns None when no example is of the kind that it measures.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from unmorph.core.types import Example

Morphemes: TypeAlias = Sequence[str]
#: What one word adds to a metric: a count of hits and a count of chances.
Tally: TypeAlias = Callable[[Example, Morphemes], tuple[int, int]]


def is_allomorphic(example: Example) -> bool:
    """Tell whether a complex word is spelt differently from its morphemes, separators aside."""
    spelt, canonical = (
        text.replace("-", "").replace(" ", "")
        for text in (example.word, "".join(example.morphemes))
    )
    return len(example.morphemes) > 1 and spelt != canonical


def _exact(gold: Example, predicted: Morphemes) -> tuple[int, int]:
    return int(gold.morphemes == tuple(predicted)), 1


def _by_position(gold: Example, predicted: Morphemes) -> tuple[int, int]:
    hits = sum(a == b for a, b in zip(gold.morphemes, predicted, strict=False))
    return hits, max(len(gold.morphemes), len(predicted))


def _allomorphic(gold: Example, predicted: Morphemes) -> tuple[int, int]:
    return _exact(gold, predicted) if is_allomorphic(gold) else (0, 0)


def _left_whole(gold: Example, predicted: Morphemes) -> tuple[int, int]:
    return (int(len(predicted) == 1), 1) if len(gold.morphemes) == 1 else (0, 0)


def _surface_faithful(gold: Example, predicted: Morphemes) -> tuple[int, int]:
    counts = len(gold.morphemes) > 1 and not is_allomorphic(gold)
    return _exact(gold, predicted) if counts else (0, 0)


TALLIES: dict[str, Tally] = {
    "decomposition_accuracy": _exact,
    "canonical_form_accuracy": _by_position,
    "allomorphic_accuracy": _allomorphic,
    "hard_negative_precision": _left_whole,
    "surface_faithful_accuracy": _surface_faithful,
}


def ratio(counts: Sequence[tuple[int, int]]) -> float | None:
    """Divide all the hits by all the chances."""
    chances = sum(chance for _, chance in counts)
    return sum(hits for hits, _ in counts) / chances if chances else None


def _fraction(
    tally: Tally, gold: Sequence[Example], predicted: Sequence[Morphemes]
) -> float | None:
    return ratio([tally(*pair) for pair in zip(gold, predicted, strict=True)])


def decomposition_accuracy(gold: Sequence[Example], predicted: Sequence[Morphemes]) -> float | None:
    """Words whose morphemes are all right, in order."""
    return _fraction(_exact, gold, predicted)


def canonical_form_accuracy(
    gold: Sequence[Example], predicted: Sequence[Morphemes]
) -> float | None:
    """Morphemes that match gold at their position. A missing or extra one counts as wrong."""
    return _fraction(_by_position, gold, predicted)


def allomorphic_accuracy(gold: Sequence[Example], predicted: Sequence[Morphemes]) -> float | None:
    """Decomposition accuracy on complex words that are not spelt as their morphemes are."""
    return _fraction(_allomorphic, gold, predicted)


def hard_negative_precision(
    gold: Sequence[Example], predicted: Sequence[Morphemes]
) -> float | None:
    """Words of one morpheme that were not split."""
    return _fraction(_left_whole, gold, predicted)


def surface_faithful_accuracy(
    gold: Sequence[Example], predicted: Sequence[Morphemes]
) -> float | None:
    """Decomposition accuracy on complex words that are spelt as their morphemes are."""
    return _fraction(_surface_faithful, gold, predicted)


def expected_calibration_error(
    confidences: Sequence[float], correct: Sequence[bool], bins: int = 10
) -> float | None:
    """The mean gap between confidence and accuracy, over confidence bins of equal width."""
    gaps = [0.0] * bins
    for confidence, right in zip(confidences, correct, strict=True):
        gaps[min(int(confidence * bins), bins - 1)] += confidence - right
    return sum(map(abs, gaps)) / len(confidences) if confidences else None

"""Score a decomposer against gold morphemes."""

import time
from collections import Counter
from collections.abc import Sequence

from unmorph.bench.bootstrap import interval
from unmorph.bench.scores import Scores
from unmorph.core.casing import cased_morphemes
from unmorph.core.errors import BackendError
from unmorph.core.metrics import TALLIES, expected_calibration_error, ratio
from unmorph.core.protocols import Decomposer
from unmorph.core.types import Example

OFFERING = "decompose"


def score(model: Decomposer, items: Sequence[Example]) -> Scores:
    """Give the five metrics, accuracy by kind, calibration and speed."""
    words = [example.word for example in items]
    started = time.perf_counter()
    results = model.decompose_many(words)
    seconds = time.perf_counter() - started
    if [result.word for result in results] != words:
        raise BackendError("the backend did not return one result for each word, in order")

    pairs = list(zip(items, map(cased_morphemes, results), strict=True))
    counts = {name: [tally(*pair) for pair in pairs] for name, tally in TALLIES.items()}
    correct = [gold.morphemes == predicted for gold, predicted in pairs]
    kinds = Counter(example.kind for example in items if example.kind)
    right = Counter(example.kind for example, hit in zip(items, correct, strict=True) if hit)
    confidences = [result.confidence for result in results]
    return Scores(
        metrics={name: ratio(tallies) for name, tallies in counts.items()},
        intervals={name: interval(tallies) for name, tallies in counts.items()},
        by_kind={
            kind: {"count": count, "accuracy": right[kind] / count}
            for kind, count in kinds.most_common()
        },
        details={"expected_calibration_error": expected_calibration_error(confidences, correct)},
        speed={"words_per_second": len(items) / seconds},
        predictions=[
            {
                "word": gold.word,
                "morphemes": predicted,
                "gold": gold.morphemes,
                "correct": hit,
                "labels": result.labels,
                "confidence": result.confidence,
                "kind": gold.kind,
            }
            for (gold, predicted), result, hit in zip(pairs, results, correct, strict=True)
        ],
    )

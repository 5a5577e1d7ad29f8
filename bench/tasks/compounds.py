"""Score whether compounds are cut at their joint. `gold` is a compound's two halves."""

from collections.abc import Sequence

from unmorph.bench.judgements import Judgement, cuts, record, tallied
from unmorph.bench.scores import Scores
from unmorph.core.protocols import Decomposer

OFFERING = "decompose"
DEPTHS = ("transparent", "full")


def score(default: Decomposer, full: Decomposer, items: Sequence[Judgement]) -> Scores:
    """Give the share that is cut at each depth, and at the default depth for each kind."""
    words = [item.word for item in items]
    records = [
        record(
            item,
            result,
            correct=len(item.gold[0]) in cuts(result),
            full_morphemes=deep.morphemes,
            full_correct=len(item.gold[0]) in cuts(deep),
        )
        for item, result, deep in zip(
            items, default.decompose_many(words), full.decompose_many(words), strict=True
        )
    ]
    counts = {
        "cut_at_full_depth": [(each["full_correct"], 1) for each in records],
        "cut_at_default_depth": [(each["correct"], 1) for each in records],
    }
    return tallied(counts, records)

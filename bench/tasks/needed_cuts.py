"""Score whether full depth makes every cut that `gold` marks with a bar. More are allowed."""

from collections.abc import Sequence

from unmorph.bench.judgements import Judgement, cuts, joints, judged, record
from unmorph.bench.scores import Scores
from unmorph.core.protocols import Decomposer

OFFERING = "decompose"
DEPTHS = ("full",)


def score(model: Decomposer, items: Sequence[Judgement]) -> Scores:
    """Give the share of words that have all their cuts."""
    records = []
    for item in items:
        result = model.decompose(item.word)
        needed = joints(item.gold[0].split("|"))
        records.append(record(item, result, correct=cuts(result).issuperset(needed)))
    return judged(records)

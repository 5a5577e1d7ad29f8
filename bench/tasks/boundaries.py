"""Score where a decomposer's spans cut each word. `gold` is the word's pieces."""

from collections.abc import Sequence

from unmorph.bench.judgements import Judgement, cuts, joints, record, tallied
from unmorph.bench.scores import Scores
from unmorph.core.protocols import Decomposer

OFFERING = "decompose"
DEPTHS = ("full",)


def score(model: Decomposer, items: Sequence[Judgement]) -> Scores:
    """Give F1, precision and recall over all the cuts."""
    results = model.decompose_many([item.word for item in items])
    rows, records = [], []
    for item, result in zip(items, results, strict=True):
        gold, found = set(joints(item.gold)), cuts(result)
        rows.append((len(gold & found), len(gold), len(found)))
        records.append(record(item, result, correct=gold == found))
    counts = {
        "boundary_f1": [(2 * both, gold + found) for both, gold, found in rows],
        "boundary_precision": [(both, found) for both, _, found in rows],
        "boundary_recall": [(both, gold) for both, gold, _ in rows],
    }
    return tallied(counts, records)

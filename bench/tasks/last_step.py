"""Score the top of each tree. `gold` says whether the last step adds a "prefix" or a "suffix"."""

from collections.abc import Sequence

from attrs import evolve

from unmorph.bench.judgements import Judgement, judged, record
from unmorph.bench.scores import Scores
from unmorph.core.protocols import Decomposer
from unmorph.core.tree import Mono, MorphTree, Split

OFFERING = "decompose"
DEPTHS = ("transparent",)


def last_added(tree: MorphTree) -> str:
    """Name what a tree's top step adds. An inflection counts as a suffix."""
    match tree:
        case Split(right=Mono(label="suffix" | "inflection")):
            return "suffix"
        case Split(left=Mono(label="prefix")):
            return "prefix"
    return "neither"


def score(model: Decomposer, items: Sequence[Judgement]) -> Scores:
    """Give the share of words whose last step is right."""
    records = []
    for item in items:
        result = model.decompose(item.word)
        added = last_added(result.tree)
        with_kind = evolve(item, kind=item.gold[0])
        records.append(record(with_kind, result, last_added=added, correct=added in item.gold))
    return judged(records)

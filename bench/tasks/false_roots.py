"""Score whether words are given the morpheme in `gold`, which they do not come from."""

from collections.abc import Sequence

from unmorph.bench.judgements import Judgement, judged, record
from unmorph.bench.scores import Scores
from unmorph.core.protocols import Decomposer

OFFERING = "decompose"
DEPTHS = ("transparent", "full")


def score(default: Decomposer, full: Decomposer, items: Sequence[Judgement]) -> Scores:
    """Give the share of words that are clear of it at both depths, and that get it at each."""
    records, by_default, in_full = [], [], []
    for item in items:
        result, deep = default.decompose(item.word), full.decompose(item.word)
        false, deep_false = item.gold[0] in result.morphemes, item.gold[0] in deep.morphemes
        by_default.append((false, 1))
        in_full.append((deep_false, 1))
        correct = not (false or deep_false)
        records.append(record(item, result, full_morphemes=deep.morphemes, correct=correct))
    return judged(records, false_at_default_depth=by_default, false_at_full_depth=in_full)

"""Score how words group by their roots, however the roots are spelt. `gold` is a word's roots."""

from collections import Counter
from collections.abc import Sequence

from unmorph.bench.judgements import Judgement, record
from unmorph.bench.scores import Scores
from unmorph.core.protocols import Decomposer
from unmorph.core.types import Decomposition

OFFERING = "decompose"
DEPTHS = ("full",)

_Groups = Sequence[tuple[str, ...]]


def shares_kept(groups: _Groups, others: _Groups) -> list[float]:
    """Return the share of each word's group that is in its group in the other grouping too."""
    pairs = list(zip(groups, others, strict=True))
    sizes, overlaps = Counter(groups), Counter(pairs)
    return [overlaps[pair] / sizes[pair[0]] for pair in pairs]


def _root_entries(result: Decomposition) -> tuple[str, ...]:
    morphemes = zip(result.morphemes, result.labels, result.entries, strict=True)
    return tuple(
        entry.name if entry else morpheme for morpheme, label, entry in morphemes if label == "root"
    )


def score(model: Decomposer, items: Sequence[Judgement]) -> Scores:
    """Give B-cubed recall and precision, with a bound base as it is spelt and as its entry."""
    results = model.decompose_many([item.word for item in items])
    gold = [item.gold for item in items]
    roots, entries = [result.roots for result in results], list(map(_root_entries, results))
    shares = {
        "recall": shares_kept(gold, roots),
        "precision": shares_kept(roots, gold),
        "recall_by_entry": shares_kept(gold, entries),
        "precision_by_entry": shares_kept(entries, gold),
    }
    return Scores(
        metrics={name: sum(column) / len(items) for name, column in shares.items()},
        speed={},
        predictions=[
            record(item, result, roots=roots[place], entries=entries[place])
            | {name: column[place] for name, column in shares.items()}
            for place, (item, result) in enumerate(zip(items, results, strict=True))
        ],
    )

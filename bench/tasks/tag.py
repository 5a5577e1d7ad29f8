"""Score a tagger against gold words and tags. A word is right when both of its ends are."""

import time
from collections.abc import Callable, Sequence

from unmorph.bench.bootstrap import interval
from unmorph.bench.scores import Scores
from unmorph.core.errors import BackendError
from unmorph.core.metrics import ratio
from unmorph.core.tagging import CheckingTagger, TaggedText, Tagger

OFFERING = "tag"


def tallies(
    gold: TaggedText, found: TaggedText, knows: Callable[[str], bool]
) -> dict[str, tuple[int, int]]:
    """Return what one sentence adds to each metric: its hits and its chances."""
    spans = set(found.spans)
    words = len(spans.intersection(gold.spans))
    tagged = set(zip(found.spans, found.tags, strict=True))
    joint = len(tagged.intersection(zip(gold.spans, gold.tags, strict=True)))
    unknown = [span for word, span in zip(gold.words, gold.spans, strict=True) if not knows(word)]
    both = len(gold.words) + len(found.words)
    return {
        "word_f1": (2 * words, both),
        "joint_f1": (2 * joint, both),
        "word_precision": (words, len(found.words)),
        "word_recall": (words, len(gold.words)),
        "unknown_word_recall": (len(spans.intersection(unknown)), len(unknown)),
    }


def score(model: Tagger, items: Sequence[TaggedText]) -> Scores:
    """Give word F1, joint F1, the recall of words that the model has not met, and speed."""
    texts = [sentence.text for sentence in items]
    model.tag(texts[0])  # a first call may load compiled code
    started = time.perf_counter()
    results = model.tag_many(texts)
    seconds = time.perf_counter() - started
    if [result.text for result in results] != texts:
        raise BackendError("the backend did not return one result for each text, in order")

    knows = model.knows if isinstance(model, CheckingTagger) else lambda word: True
    pairs = list(zip(items, results, strict=True))
    rows = [tallies(gold, found, knows) for gold, found in pairs]
    counts = {name: [row[name] for row in rows] for name in rows[0]}
    unknown = sum(chances for _, chances in counts["unknown_word_recall"])
    return Scores(
        metrics={name: ratio(column) for name, column in counts.items()},
        intervals={name: interval(column) for name, column in counts.items()},
        details={"unknown_word_rate": unknown / sum(len(gold.words) for gold in items)},
        speed={"characters_per_second": sum(map(len, texts)) / seconds},
        predictions=[
            {
                "text": gold.text,
                "words": found.words,
                "tags": found.tags,
                "spans": found.spans,
                "gold_words": gold.words,
                "gold_tags": gold.tags,
                "correct": (found.spans, found.tags) == (gold.spans, gold.tags),
            }
            for gold, found in pairs
        ],
    )

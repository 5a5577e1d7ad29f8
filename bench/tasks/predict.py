"""Score a predictor on running prose: its roots, its other heads, its rules and what it writes."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress, islice
from typing import Any

import numpy as np

from unmorph.bench.bootstrap import interval
from unmorph.bench.scores import Scores
from unmorph.bench.violations import KINDS, count_violations
from unmorph.core.errors import DataError
from unmorph.core.passages import Passage
from unmorph.core.prediction import AssessedPredictor, Assessment, Outcomes, prose_documents

OFFERING = "predict"

_MIXTURE = "mixture"
_JUDGED_WORDS = 200_000
_PROMPTS, _PROMPT_WORDS, _NEW_WORDS = 100, 8, 25
# A good model seldom errs by itself. Hot sampling draws the rare choices, which tries the rules.
_MANNERS: dict[str, dict[str, Any]] = {
    "governed": {},
    "ungoverned": {"grammar": False},
    "governed_hot": {"temperature": 1.5},
    "ungoverned_hot": {"grammar": False, "temperature": 1.5},
}


def score(model: AssessedPredictor, items: Sequence[Passage]) -> Scores:
    """Predict each word from those before it in its document. Only words with a root are scored."""
    documents = prose_documents(items)
    started = time.perf_counter()
    assessed = [(d, model.assess([passage.words for passage in d])) for d in documents]
    seconds = time.perf_counter() - started
    if not (assessed := [(document, each) for document, each in assessed if each.words]):
        raise DataError(
            "there is no running Arabic prose to score. Raise --limit, or leave it out."
        )
    results = [each for _, each in assessed]
    shuffled = [model.assess(_shuffled(document), in_full=False) for document, _ in assessed]
    roots = len(model.analyser.root_inventory)
    metrics = _metrics(results, shuffled, roots)
    for group in sorted({document[0].group for document, _ in assessed} - {""}):
        inside = [document[0].group == group for document, _ in assessed]
        own = _metrics(list(compress(results, inside)), list(compress(shuffled, inside)), roots)
        metrics |= {f"{name}_{group}": figure for name, figure in own.items()}

    prose = [passage for document in documents for passage in document]
    words = sum(len(passage.words) for passage in prose)
    return Scores(
        metrics=metrics,
        # Books are resampled, since the words of one are far from independent.
        intervals={
            f"root_accuracy_at_{n}": interval([_hits(each.root[_MIXTURE], n) for each in results])
            for n in (1, 5)
            if len(results) > 1
        },
        by_kind=_rules(model, prose[:: 1 + words // _JUDGED_WORDS], items),
        details={"scored_words": sum(len(each.words) for each in results)} | _writing(model, prose),
        speed={"words_per_second": words / seconds},
        predictions=[_record(document[0].document, each) for document, each in assessed],
    )


def _joined(outcomes: Sequence[Outcomes]) -> Outcomes:
    return Outcomes(*map(np.concatenate, zip(*outcomes, strict=True)))


def _hits(outcomes: Outcomes, rank: int) -> tuple[int, int]:
    return int((outcomes.ranks <= rank).sum()), len(outcomes.ranks)


def _accuracy(outcomes: Outcomes, rank: int) -> float:
    return float((outcomes.ranks <= rank).mean())


def _metrics(
    results: Sequence[Assessment], shuffled: Sequence[Assessment], roots: int
) -> dict[str, float]:
    """Score the mixture and the other heads, then the controls, the parts and the baselines."""
    metrics = _root_metrics(results, _MIXTURE, "")
    for head in results[0].heads:
        metrics[f"{head}_accuracy"] = _accuracy(_joined([each.heads[head] for each in results]), 1)
    metrics |= _root_metrics(shuffled, _MIXTURE, "_shuffled")
    metrics["context_gain"] = metrics["root_accuracy_at_1"] - metrics["root_accuracy_at_1_shuffled"]
    for part in results[0].root:
        if part != _MIXTURE:
            metrics |= _root_metrics(results, part, f"_{part}")
    return metrics | _named("_uniform", 1 / roots, 5 / roots, roots)


def _root_metrics(results: Sequence[Assessment], part: str, tail: str) -> dict[str, float]:
    outcomes = _joined([each.root[part] for each in results])
    perplexity = float(np.exp(-np.log(outcomes.probabilities, dtype=float).mean()))
    return _named(tail, _accuracy(outcomes, 1), _accuracy(outcomes, 5), perplexity)


def _named(tail: str, *figures: float) -> dict[str, float]:
    names = "root_accuracy_at_1", "root_accuracy_at_5", "root_perplexity"
    return {name + tail: figure for name, figure in zip(names, figures, strict=True)}


def _shuffled(document: Sequence[Passage]) -> list[list[str]]:
    """Deal a document's words out anew. Its vocabulary stays, and only their order is lost."""
    words = [word for passage in document for word in passage.words]
    random.Random(0).shuffle(words)
    pack = iter(words)
    return [list(islice(pack, len(passage.words))) for passage in document]


def _rules(
    model: AssessedPredictor, prose: Sequence[Passage], items: Sequence[Passage]
) -> dict[str, Mapping[str, float]]:
    """Give the share of real words that each rule allows, in prose and in vocalised verses."""
    # The other labelled source has its clitics cut off, which no writer does.
    verses = [[gold.vocalised for gold in each.gold] for each in items if each.source == "quran"]
    rows: dict[str, Mapping[str, float]] = {}
    for kind, texts in (("prose", [passage.words for passage in prose]), ("verses", verses)):
        tallies: dict[str, Counter[str]] = defaultdict(Counter)
        for verdicts in (each for words in texts for each in model.judge(words)):
            for rule, verdict in verdicts.items():
                tallies[rule][verdict] += 1
        for rule, tally in sorted(tallies.items()):
            rows[f"{kind} allowed by {rule}"] = {
                "count": tally.total(),
                "accuracy": 1 - tally["excluded"] / tally.total(),
                "likeliest_reading": tally["allowed"] / tally.total(),
            }
    return rows


def _writing(model: AssessedPredictor, prose: Sequence[Passage]) -> dict[str, float | None]:
    """Count violations in what follows the same prompts: governed, ungoverned, and in the books."""
    length = _PROMPT_WORDS + _NEW_WORDS
    long = [passage.words[:length] for passage in prose if len(passage.words) >= length]
    openings = long[:: max(1, len(long) // _PROMPTS)][:_PROMPTS]
    if not openings:
        return {}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for seed, opening in enumerate(openings):
        prompt, texts = opening[:_PROMPT_WORDS], {}
        for name, manner in _MANNERS.items():
            made = model.generate(" ".join(prompt), _NEW_WORDS, seed=seed, **manner)
            texts[name] = made.text.split()
        for name, words in (texts | {"real": opening[_PROMPT_WORDS:]}).items():
            counts[name] += count_violations(model.analyser, prompt, words)
    figures = {f"{kind}_{name}": tally[kind] for name, tally in counts.items() for kind in KINDS}
    return {"generated_words": len(openings) * _NEW_WORDS, **figures}


def _record(document: str, result: Assessment) -> dict[str, Any]:
    ranks, probabilities = result.root[_MIXTURE]
    return {
        "document": document,
        "words": result.words,
        "ranks": [int(rank) if np.isfinite(rank) else None for rank in ranks.tolist()],
        "probabilities": probabilities.tolist(),
    }

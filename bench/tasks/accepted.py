"""Score the default depth against every acceptable analysis, which `gold` lists.

An analysis has `+` between morphemes, and `|` between the words of a phrase.
"""

from collections.abc import Sequence

from unmorph.bench.judgements import Judgement, judged, record
from unmorph.bench.scores import Scores
from unmorph.core.protocols import ContextDecomposer, Decomposer

OFFERING = "decompose"
DEPTHS = ("transparent",)

#: Spellings of one affix. They are listed here so that no model's inventory bends its own score.
_VARIANTS = (
    ("ion", "ation", "ition", "tion", "sion"),
    ("able", "ible"),
    ("ance", "ence"),
    ("ancy", "ency"),
    ("ant", "ent", "ient"),
    ("er", "or"),
    ("al", "ial", "ual"),
    ("ity", "ty"),
    ("ive", "ative", "itive"),
    ("ous", "ious", "eous"),
    ("ify", "fy"),
    ("ize", "ise"),
    ("s", "es"),
    ("in", "im", "il", "ir"),
    ("en", "em"),
)
_MAIN_SPELLING = {variant: variants[0] for variants in _VARIANTS for variant in variants}


def _unified(analysis: str) -> list[list[str]]:
    return [[_MAIN_SPELLING.get(m, m) for m in word.split("+")] for word in analysis.split("|")]


def score(model: Decomposer, items: Sequence[Judgement]) -> Scores:
    """Give accuracy, and the share of the kind "simple" that is split."""
    in_context = (
        model.decompose_in_context if isinstance(model, ContextDecomposer) else model.decompose_many
    )
    records, split = [], []
    for item in items:
        words = item.word.split(" ")
        results = in_context(words) if len(words) > 1 else model.decompose_many(words)
        answer = "|".join("+".join(result.morphemes) for result in results)
        correct = _unified(answer) in map(_unified, item.gold)
        records.append(record(item, None, answer=answer, correct=correct))
        if item.kind == "simple":
            split.append(("+" in answer, 1))
    return judged(records, simple_words_split=split) if split else judged(records)

"""How a step's source and affix are spelt in its target."""

from rapidfuzz.distance import Postfix, Prefix

from unmorph.bench.datasets.morphynet.rows import Step


def regular_forms(stem: str, ending: str) -> set[str]:
    """Return the ways in which English can spell a stem with an inflection."""
    forms = {stem + ending}
    as_i = stem[:-1] + "i" if stem.endswith("y") else stem
    if ending == "s":
        forms |= {stem + "es", as_i + "es", stem + stem[-1] + "es"}
        if stem.endswith(("f", "fe")):
            forms.add(stem[: stem.rindex("f")] + "ves")
        return forms
    forms |= {stem.removesuffix("e") + ending, as_i + ending, stem + stem[-1] + ending}
    if stem.endswith("c"):
        forms.add(stem + "k" + ending)
    if stem.endswith("ie"):
        forms.add(stem[:-2] + "y" + ending)
    return forms


def respelling(step: Step) -> tuple[str, str, str]:
    """Return how joining a derivation differs from its target: kept, removed and added letters.

    For decide + ion and decision, the letters "deci" are kept, "de" removed and "s" added.
    """
    pair = (step.affix, step.source) if step.label == "prefix" else (step.source, step.affix)
    left, right, target = (text.replace("-", "") for text in (*pair, step.target))
    shared_end = Postfix.similarity(right, target)
    joined, spelt = left + right[: len(right) - shared_end], target[: len(target) - shared_end]
    kept = joined[: Prefix.similarity(joined, spelt)]
    return kept, joined[len(kept) :], spelt[len(kept) :]

"""Learn from the labelled words which step, if any, a speaker sees in each of the others."""

from collections.abc import Container, Mapping
from pathlib import Path
from typing import NamedTuple

import lightgbm
import numpy as np
from steps import English, Step

LABELS = Path(__file__).with_name("labels.tsv")
PARAMETERS = {
    "objective": "binary",
    "learning_rate": 0.05,
    "num_leaves": 31,
    "feature_fraction": 0.3,
    "lambda_l2": 5,
    "max_bin": 63,
    "num_threads": 1,
    "deterministic": True,
    "verbose": -1,
}
TREES = 400
LABEL_CONFIDENCE = 0.98
# A false root misleads more than a word left whole, so a derivation or a compound that a speaker
# is said to see needs better than even odds.
MIN_CHANCE = 0.6
# Prefixes that also make compounds, as in outcome and understand.
PARTICLES = {"fore", "out", "over", "under", "up"}


class Verdict(NamedTuple):
    """A word's outer step, which is None for a simple word, and the chance that this is right."""

    step: Step | None
    confidence: float


class Verdicts(NamedTuple):
    """The steps that a speaker sees, and the compounds whether or not their meaning is plain."""

    transparent: dict[str, Verdict]
    compounds: dict[str, Verdict]


def read_labels() -> dict[str, str]:
    lines = LABELS.read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))


def judge(
    english: English,
    steps: Mapping[str, list[Step]],
    table: np.ndarray,
    held_out: Container[str] = (),
) -> Verdicts:
    """Give each word its label if it has one that is not held out, and else the trees' verdict."""
    labels = {word: label for word, label in read_labels().items() if word not in held_out}
    given = {word: english.parse(word, label) for word, label in labels.items()}
    plain = {word: None if "~" in labels[word] else step for word, step in given.items()}
    rows = [(word, step) for word, own in steps.items() for step in own]
    everything = range(len(rows))
    compounds = [index for index in everything if _is_compound(rows[index][1])]
    transparent = dict.fromkeys(steps, Verdict(None, LABEL_CONFIDENCE))
    for word, verdict in _verdicts(rows, table, everything, plain).items():
        step, chance = verdict
        is_doubtful = step and step.kind != "inflection" and chance < MIN_CHANCE
        transparent[word] = Verdict(None, 1 - chance) if is_doubtful else verdict
    return Verdicts(
        transparent,
        {
            word: verdict
            for word, verdict in _verdicts(rows, table, compounds, given).items()
            if verdict.step and _is_compound(verdict.step)
        },
    )


def _is_compound(step: Step) -> bool:
    return step.kind == "root" or (step.kind == "prefix" and step.left in PARTICLES)


def _verdicts(
    rows: list[tuple[str, Step]],
    table: np.ndarray,
    chosen: range | list[int],
    given: Mapping[str, Step | None],
) -> dict[str, Verdict]:
    known = [
        index
        for index in chosen
        if rows[index][0] in given and _is_telling(rows[index][1], given[rows[index][0]])
    ]
    right = np.array([rows[index][1] == given[rows[index][0]] for index in known])
    trees = lightgbm.train(PARAMETERS, lightgbm.Dataset(table[known], right), TREES)
    best: dict[str, tuple[float, Step]] = {}
    for index, chance in zip(
        chosen, trees.predict(table[chosen], num_threads=1).tolist(), strict=True
    ):
        word, step = rows[index]
        best[word] = max((chance, step), best.get(word, (0.0, step)))
    verdicts = {
        word: Verdict(step, chance) if chance > 0.5 else Verdict(None, 1 - chance)
        for word, (chance, step) in best.items()
    }
    return verdicts | {word: Verdict(step, LABEL_CONFIDENCE) for word, step in given.items()}


def _is_telling(step: Step, label: Step | None) -> bool:
    """Tell whether a label settles a step. un+happily and unhappy+ly can both be right."""
    if label is None or step == label:
        return True
    if step.kind == label.kind:
        return step.kind == "root" or step.stems != label.stems or step.affix != label.affix
    outer, inner = sorted((step, label), key=lambda other: other.kind in ("prefix", "root"))
    return not (
        inner.kind in ("prefix", "root")
        and outer.kind in ("suffix", "inflection")
        and outer.left.startswith(inner.left)
        and len(outer.left) > len(inner.left) + 1
    )

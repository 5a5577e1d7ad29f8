"""Compare decomposers on one split, and judge whether one can replace another."""

from collections.abc import Sequence
from typing import Any

import attrs
from attrs import frozen

from unmorph.bench.bootstrap import paired_difference
from unmorph.bench.harness import Run
from unmorph.bench.tables import fraction
from unmorph.core.metrics import TALLIES, ratio

SIGNIFICANCE = 0.05
#: How far a metric other than the first may fall without blocking a replacement.
TOLERANCE = 0.01
RULE = (
    "A challenger can replace the incumbent if its decomposition accuracy is significantly higher "
    f"(paired bootstrap, p < {SIGNIFICANCE}), and no other metric is significantly lower by more "
    f"than {TOLERANCE}."
)
_DECIDING = "decomposition_accuracy"


@frozen
class Difference:
    """A challenger's metric minus the incumbent's."""

    value: float
    interval: tuple[float, float]
    p_value: float


@frozen
class Verdict:
    """Whether a challenger can replace the incumbent, under `RULE`."""

    incumbent: str
    challenger: str
    differences: dict[str, Difference]
    objections: tuple[str, ...]

    @property
    def can_replace(self) -> bool:
        """True when nothing speaks against it."""
        return not self.objections

    def __str__(self) -> str:
        if self.can_replace:
            return f"{self.challenger} can replace {self.incumbent}."
        return f"{self.challenger} cannot replace {self.incumbent}: {'; '.join(self.objections)}."

    def table(self) -> list[list[str]]:
        """Return the differences as rows of text, under a header."""
        return [
            [f"{self.challenger} minus {self.incumbent}", "difference", "95% interval", "p"]
        ] + [
            [
                name,
                f"{d.value:+.4f}",
                f"{d.interval[0]:+.4f} to {d.interval[1]:+.4f}",
                f"{d.p_value:.4f}",
            ]
            for name, d in self.differences.items()
        ]


@frozen
class Answers:
    """What each system made of one word."""

    word: str
    kind: str
    gold: tuple[str, ...]
    predicted: tuple[tuple[str, ...], ...]

    @property
    def disagree(self) -> bool:
        """True unless every system gave the same answer."""
        return len(set(self.predicted)) > 1


class Comparison:
    """Named runs on the same items. The first is the incumbent, and the rest challenge it."""

    def __init__(self, names: Sequence[str], runs: Sequence[Run]) -> None:
        self.names, self.runs = names, runs
        self._predicted = [[each["morphemes"] for each in run.scores.predictions] for run in runs]
        self.verdicts = [self._judge(challenger) for challenger in range(1, len(runs))]
        #: The words that any system got wrong.
        self.errors = [
            Answers(gold.word, gold.kind, gold.morphemes, tuple(predicted))
            for gold, *predicted in zip(runs[0].items, *self._predicted, strict=True)
            if set(predicted) != {gold.morphemes}
        ]
        self.disagreements = [answers for answers in self.errors if answers.disagree]

    def _judge(self, challenger: int) -> Verdict:
        differences = {}
        for name, tally in TALLIES.items():
            old, new = (
                list(map(tally, self.runs[0].items, self._predicted[system]))
                for system in (0, challenger)
            )
            if tested := paired_difference(old, new):
                differences[name] = Difference((ratio(new) or 0) - (ratio(old) or 0), *tested)
        objections = [
            f"{name} is lower by {-difference.value:.4f}"
            for name, difference in differences.items()
            if difference.value < -TOLERANCE and difference.p_value < SIGNIFICANCE
        ]
        deciding = differences[_DECIDING]
        if not objections and (deciding.value <= 0 or deciding.p_value >= SIGNIFICANCE):
            objections.append(f"{_DECIDING} is not significantly higher")
        return Verdict(self.names[0], self.names[challenger], differences, tuple(objections))

    def table(self) -> list[list[str]]:
        """Return the runs' figures side by side, under a header."""
        columns = [_figures(run) for run in self.runs]
        return [["", *self.names]] + [[row, *(each[row] for each in columns)] for row in columns[0]]

    def summary(self) -> dict[str, Any]:
        """Return the figures and the verdicts, fit for JSON."""
        return {
            "systems": [
                {"name": name, **run.summary()}
                for name, run in zip(self.names, self.runs, strict=True)
            ],
            "rule": RULE,
            "verdicts": [attrs.asdict(v) | {"can_replace": v.can_replace} for v in self.verdicts],
            "disagreements": [attrs.asdict(answers) for answers in self.disagreements],
        }


def _figures(run: Run) -> dict[str, str]:
    scores = run.scores
    return {
        **{name: fraction(value) for name, value in scores.metrics.items()},
        **{f"kind: {kind}": fraction(each["accuracy"]) for kind, each in scores.by_kind.items()},
        **{name: fraction(value) for name, value in scores.details.items()},
        **{name: f"{value:,.0f}" for name, value in scores.speed.items()},
        "model_megabytes": "n/a" if run.model_bytes is None else f"{run.model_bytes / 1e6:.1f}",
    }

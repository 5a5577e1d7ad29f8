"""Run experiments in order, keeping each change only if it raises accuracy on dev."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs
from attrs import field, frozen
from attrs.validators import instance_of

from unmorph.bench import harness
from unmorph.bench.dataset import Dataset
from unmorph.bench.tables import fraction
from unmorph.bench.training import train
from unmorph.core.atomic import replacing
from unmorph.core.errors import ConfigError
from unmorph.core.formats.settings import read_toml, structure
from unmorph.core.manifest import MANIFEST_FILE

BUNDLED_EXPERIMENTS = Path(__file__).with_name("experiment_configs")


@frozen
class Experiment:
    """A change of settings to try. The first of a series is its baseline."""

    name: str
    backend: str
    hypothesis: str = ""
    settings: dict[str, Any] = field(factory=dict, validator=instance_of(dict))


@frozen
class Outcome:
    """An experiment's dev metrics under its full settings. The first metric decides."""

    name: str
    settings: Mapping[str, Any]
    metrics: Mapping[str, float | None]
    verdict: str


def read_experiments(folder: Path) -> list[Experiment]:
    """Read a folder's TOML files in the order of their names."""
    if not (paths := sorted(folder.glob("*.toml"))):
        raise ConfigError(f"{folder} holds no experiments (.toml files)")
    return [
        structure(Experiment, {"name": path.stem, **read_toml(path)}, f"key in {path.name}")
        for path in paths
    ]


@frozen
class Series:
    """Where and on what a series runs. Whatever is already finished in `out` is not run again."""

    dataset: Dataset
    out: Path
    #: Settings for every run, such as a reduced number of epochs.
    budget: Mapping[str, Any]
    report: Callable[[str], None]
    limit: int | None = None

    def run(self, experiments: Sequence[Experiment], seeds: int) -> list[Outcome]:
        """Try each experiment on top of those kept, and repeat the baseline with other seeds."""
        first, *changes = experiments
        best = self._attempt(
            first.name, first.backend, {**first.settings, **self.budget}, "baseline"
        )
        outcomes = [best]
        for offset in range(1, seeds):
            seed = best.settings.get("seed", 0) + offset
            settings = {**best.settings, "seed": seed}
            outcomes.append(
                self._attempt(f"{first.name}-seed-{seed}", first.backend, settings, "repeat")
            )
        for change in changes:
            settings = {**best.settings, **change.settings}
            outcome = self._attempt(change.name, change.backend, settings, "discarded")
            if _deciding(outcome) > _deciding(best):
                best = outcome = attrs.evolve(outcome, verdict="kept")
            outcomes.append(outcome)
        self._write("results.md", results_table(outcomes) + "\n")
        kept = "".join(f"{key} = {json.dumps(value)}\n" for key, value in best.settings.items())
        self._write("kept.toml", kept)
        return outcomes

    def _attempt(
        self, name: str, backend: str, settings: Mapping[str, Any], verdict: str
    ) -> Outcome:
        plan = {"backend": backend, "dataset": self.dataset.name, "limit": self.limit, **settings}
        record, model = self.out / f"{name}.json", self.out / name
        saved = json.loads(record.read_bytes()) if record.exists() else {"plan": plan}
        if saved["plan"] != plan:
            raise ConfigError(f"{record} was run with other settings. Choose another --out.")
        if "dev" not in saved:
            self.report(f"== {name}")
            self._write(record.name, json.dumps(saved, indent=1))
            if not (model / MANIFEST_FILE).exists():
                train(backend, self.dataset, model, settings, self.report, self.limit)
            system = harness.System(backend, model)
            saved["dev"] = harness.run(system, self.dataset, "dev", self.limit).summary()
            self._write(record.name, json.dumps(saved, indent=1))
        return Outcome(name, settings, saved["dev"]["metrics"], verdict)

    def _write(self, name: str, text: str) -> None:
        with replacing(self.out / name) as scratch:
            scratch.write_text(text, encoding="utf-8")


def _deciding(outcome: Outcome) -> float:
    return next(iter(outcome.metrics.values())) or 0.0


def results_table(outcomes: Sequence[Outcome]) -> str:
    """Write the outcomes as a Markdown table."""
    header = ["experiment", *outcomes[0].metrics, "verdict"]
    rows = [[each.name, *map(fraction, each.metrics.values()), each.verdict] for each in outcomes]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))

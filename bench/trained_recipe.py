"""The commonest recipe: a backend trained on a data set, with settings from a file."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TypeAlias

import attrs

from unmorph.bench.dataset import Dataset
from unmorph.bench.datasets import get_dataset
from unmorph.bench.fetch import fetch
from unmorph.bench.recipe import Recipe, RecipeJob
from unmorph.bench.training import train
from unmorph.core.formats.settings import read_toml
from unmorph.core.resources import TrainingResources

#: Holds, while a recipe trains, the resources that it gives in place of the data set's own.
Preparation: TypeAlias = Callable[[Dataset, RecipeJob], AbstractContextManager[TrainingResources]]


def trained_recipe(
    backend: str, dataset: str, settings_file: Path, prepare: Preparation | None = None
) -> Recipe:
    """Describe a bundled model. The settings file is named for its language, as `en.toml`."""
    lang = settings_file.stem

    def build(job: RecipeJob) -> None:
        source = get_dataset(dataset)
        if not source.bundled:
            fetch(source, job.report)
        settings = read_toml(settings_file) | dict(job.settings)
        with prepare(source, job) if prepare else nullcontext(source.resources()) as resources:
            prepared = attrs.evolve(source, resources=lambda: resources)
            train(backend, prepared, job.out, settings, job.report, job.limit)

    summary = f"{backend} trained on {dataset}"
    return Recipe(
        f"{backend}-{lang}", summary, f"backends/{backend}/models/{lang}", build, trains=True
    )

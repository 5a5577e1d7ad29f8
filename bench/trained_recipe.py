"""The commonest recipe: a backend trained on a data set, with settings from a file."""

from pathlib import Path

from unmorph.bench.datasets import get_dataset
from unmorph.bench.fetch import fetch
from unmorph.bench.recipe import Recipe, RecipeJob
from unmorph.bench.training import train
from unmorph.core.formats.settings import read_toml


def trained_recipe(backend: str, dataset: str, settings_file: Path) -> Recipe:
    """Describe a bundled model. The settings file is named for its language, as `en.toml`."""
    lang = settings_file.stem

    def build(job: RecipeJob) -> None:
        source = get_dataset(dataset)
        if not source.bundled:
            fetch(source, job.report)
        settings = read_toml(settings_file) | dict(job.settings)
        train(backend, source, job.out, settings, job.report, job.limit)

    summary = f"{backend} trained on {dataset}"
    return Recipe(
        f"{backend}-{lang}", summary, f"backends/{backend}/models/{lang}", build, trains=True
    )

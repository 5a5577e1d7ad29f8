"""The copy of `morphynet-en` that ships in the package."""

from unmorph.bench.datasets import get_dataset
from unmorph.bench.datasets.morphynet import store
from unmorph.bench.fetch import fetch
from unmorph.bench.recipe import Recipe, RecipeJob

NAME = "morphynet-en"


def _build(job: RecipeJob) -> None:
    dataset = get_dataset(NAME)
    fetch(dataset, job.report)
    store.write_built(job.out / store.BUNDLED.name, *(file.require(NAME) for file in dataset.files))


RECIPES = (
    Recipe(NAME, "the data set, from MorphyNet's two tables", "bench/datasets/morphynet", _build),
)
